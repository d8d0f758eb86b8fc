/* A packet as text, which is all that painlessMesh carries: a mark, then the sender's id, the
 * receiver's and the payload in base64url, none of which JSON must escape. C99, no heap. */
#ifndef HEXBENCH_MESH_TEXT_H
#define HEXBENCH_MESH_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define MESH_LARGEST_PACKET 4400U
#define MESH_TEXT_MARK '~'
#define MESH_TEXT_HEAD 8U
#define MESH_TEXT_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

typedef struct {
    uint32_t from, to; /* `to` is 0 for a broadcast */
    const uint8_t *data;
    uint16_t size;
} mesh_packet_t;

/* With the closing NUL. */
static inline size_t mesh_text_size(uint16_t size) {
    return 1 + (((size_t)size + MESH_TEXT_HEAD) * 8 + 5) / 6 + 1;
}

static inline void mesh_text_write(const mesh_packet_t *packet, char *text) {
    uint64_t head = (uint64_t)packet->to << 32 | packet->from;
    uint32_t bits = 0;
    uint8_t held = 0;
    *text++ = MESH_TEXT_MARK;
    for (uint32_t i = 0; i < MESH_TEXT_HEAD + packet->size; i++, head >>= 8) {
        bits = bits << 8 | (i < MESH_TEXT_HEAD ? (uint8_t)head : packet->data[i - MESH_TEXT_HEAD]);
        for (held += 8; held >= 6; held -= 6) {
            *text++ = MESH_TEXT_DIGITS[bits >> (held - 6) & 63];
        }
    }
    if (held > 0) {
        *text++ = MESH_TEXT_DIGITS[bits << (6 - held) & 63];
    }
    *text = '\0';
}

/* Overwrites the text, into which the packet then points. False if it is something else. */
static inline bool mesh_text_read(char *text, mesh_packet_t *packet) {
    static const char DIGITS[] = MESH_TEXT_DIGITS;
    uint8_t *bytes = (uint8_t *)text;
    uint32_t bits = 0;
    uint16_t count = 0;
    uint8_t held = 0;
    if (*text++ != MESH_TEXT_MARK) {
        return false;
    }
    for (; *text != '\0'; text++) {
        const char *digit = strchr(DIGITS, *text);
        if (digit == NULL || count == MESH_TEXT_HEAD + MESH_LARGEST_PACKET) {
            return false;
        }
        bits = bits << 6 | (uint32_t)(digit - DIGITS);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[count++] = (uint8_t)(bits >> held);
        }
    }
    if (count <= MESH_TEXT_HEAD) {
        return false;
    }
    uint64_t head = 0;
    for (uint8_t i = MESH_TEXT_HEAD; i > 0; i--) {
        head = head << 8 | bytes[i - 1];
    }
    packet->from = (uint32_t)head;
    packet->to = (uint32_t)(head >> 32);
    packet->data = bytes + MESH_TEXT_HEAD;
    packet->size = (uint16_t)(count - MESH_TEXT_HEAD);
    return packet->from != 0;
}

#endif
