/* The official library's packets: a value of six bits, or a datagram in its place. A face answers
 * each packet in the same pass, and otherwise probes now and then. Nothing is confirmed. */
#include "blinks.h"

#include <string.h>

#define VALUE_BITS 0x3FU
#define PARITY_BIT 0x80U
#define DATAGRAM_VALUE 42U

static bool is_odd(uint8_t bits) {
    bits ^= (uint8_t)(bits >> 4);
    bits ^= (uint8_t)(bits >> 2);
    return ((bits ^ bits >> 1) & 1) != 0;
}

static uint8_t checksum(const uint8_t *bytes, uint8_t size) {
    uint8_t sum = 0;
    while (size-- > 0) {
        sum = (uint8_t)(sum + *bytes++);
    }
    return (uint8_t)~sum;
}

bool blinks_hear(blinks_face_t *face, const uint8_t *packet, uint8_t size) {
    face->expiry_ms = blinks_now + EXPIRY_MS;
    if (!is_odd(packet[0])) {
        return false;
    }
    face->send_ms = 0;
    if ((packet[0] & KEEP_AWAKE_BIT) != 0) {
        blinks_keep_awake();
    }
    uint8_t value = packet[0] & VALUE_BITS;
    uint8_t length = (uint8_t)(size - 2);
    if (size == 1) {
        face->value_in = value;
    } else if (value == DATAGRAM_VALUE && length <= IR_DATAGRAM_LEN && face->in_size == 0 &&
               checksum(packet + 1, length) == packet[size - 1]) {
        memcpy(face->in, packet + 1, length);
        face->in_size = length;
    }
    return size == 2 && value == SLEEP_BYTE && packet[1] == SLEEP_BYTE;
}

static void speak_on(const blinks_face_t *face, uint8_t number) {
    uint8_t packet[PACKET_ROOM];
    uint8_t size = 1;
    uint8_t first = face->value_out;
    if (face->out_size != 0) {
        first = DATAGRAM_VALUE;
        memcpy(packet + 1, face->out, face->out_size);
        packet[1 + face->out_size] = checksum(face->out, face->out_size);
        size = (uint8_t)(face->out_size + 2);
    }
    first |= face->owes_keep_awake ? KEEP_AWAKE_BIT : 0;
    packet[0] = is_odd(first) ? first : first | PARITY_BIT;
    hal_face_send(number, packet, size);
}

uint8_t blinks_speak(void) {
    uint8_t spoken = 0;
    uint8_t bit = 1;
    for (uint8_t face = 0; face < HAL_FACE_COUNT; face++, bit = (uint8_t)(bit << 1)) {
        if (blinks_faces[face].send_ms <= blinks_now) {
            speak_on(&blinks_faces[face], face);
            spoken |= bit;
        }
    }
    return spoken;
}

void blinks_note_send(blinks_face_t *face, uint8_t number, bool was_sent) {
    if (was_sent) {
        face->send_ms = blinks_now + PROBE_MS + number;
        face->out_size = 0;
        face->owes_keep_awake = false;
    }
}

/* A value of 21 looks like the first byte of an order to sleep. */
bool blinks_wakes(const uint8_t *packet, uint8_t size) {
    return size > 0 && packet[0] != SLEEP_BYTE;
}
