/* Carries a face over a serial line whose ends keep only one byte. Each byte holds a symbol of six
 * bits, its alternating number, and the number of the latest that came, so any may be lost. */
#ifndef TILES_RELAY_H
#define TILES_RELAY_H

#include <stdbool.h>
#include <stdint.h>

#define RELAY_DATAGRAM_BYTES 16U
#define RELAY_NUMBER 0x80U
#define RELAY_CONFIRMS 0x40U

/* A symbol is one of these, above four bits. A byte goes as its high half, then its low. */
enum {
    RELAY_HIGH = 0x00,
    RELAY_VALUE = 0x10,
    RELAY_DATA = 0x20,
    RELAY_MARK = 0x30
};
enum {
    RELAY_BEGIN = RELAY_MARK,
    RELAY_END
};

typedef struct {
    uint8_t value, size;
    uint8_t datagram[RELAY_DATAGRAM_BYTES];
} relay_face_t;

typedef struct {
    relay_face_t out; /* the caller sets the value, and a datagram while the size is 0 */
    relay_face_t in;  /* the caller takes the datagram once there is a size, and clears that */
    uint8_t byte;     /* that is on its way */
    uint8_t step;     /* of the datagram that goes */
    uint8_t low;      /* the symbol that completes the byte under way, or 0 */
    uint8_t high, received;
    bool is_receiving, has_sent_value;
} relay_t;

static inline uint8_t relay_split(relay_t *relay, uint8_t kind, uint8_t byte) {
    relay->low = (uint8_t)(kind | (byte & 15));
    return (uint8_t)(RELAY_HIGH | byte >> 4);
}

/* The value goes whenever nothing else does, and between two datagrams. */
static inline uint8_t relay_next_symbol(relay_t *relay) {
    uint8_t low = relay->low;
    relay->low = 0;
    if (low != 0) {
        return low;
    }
    if (relay->out.size == 0 || !relay->has_sent_value) {
        relay->has_sent_value = true;
        return relay_split(relay, RELAY_VALUE, relay->out.value);
    }
    uint8_t step = relay->step++;
    if (step > relay->out.size) {
        relay->out.size = relay->step = 0;
        relay->has_sent_value = false;
        return RELAY_END;
    }
    return step == 0 ? (uint8_t)RELAY_BEGIN
                     : relay_split(relay, RELAY_DATA, relay->out.datagram[step - 1]);
}

static inline void relay_take_symbol(relay_t *relay, uint8_t symbol) {
    uint8_t byte = (uint8_t)(relay->high << 4 | (symbol & 15));
    uint8_t kind = symbol & RELAY_MARK;
    if (kind == RELAY_HIGH) {
        relay->high = symbol;
    } else if (kind == RELAY_VALUE) {
        relay->in.value = byte;
    } else if (kind == RELAY_DATA && relay->received < RELAY_DATAGRAM_BYTES) {
        relay->in.datagram[relay->received++] = byte;
    } else {
        relay->in.size = symbol == RELAY_END && relay->is_receiving ? relay->received : 0;
        relay->is_receiving = symbol == RELAY_BEGIN;
        relay->received = 0;
    }
}

/* Takes a byte from the line. `relay->byte` is then the one to send. */
static inline void relay_hear(relay_t *relay, uint8_t byte) {
    bool is_new = ((byte & RELAY_NUMBER) != 0) != ((relay->byte & RELAY_CONFIRMS) != 0);
    if (is_new && relay->in.size == 0) {
        relay_take_symbol(relay, byte & 0x3F);
        relay->byte ^= RELAY_CONFIRMS;
    }
    if (((byte & RELAY_CONFIRMS) != 0) == ((relay->byte & RELAY_NUMBER) != 0)) {
        relay->byte = (uint8_t)(((relay->byte & 0xC0) ^ RELAY_NUMBER) | relay_next_symbol(relay));
    }
}

#endif
