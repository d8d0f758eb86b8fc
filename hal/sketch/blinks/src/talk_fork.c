/* The fork's packets: a header, the whole value, and any datagram, which goes again in each packet
 * until a header confirms its number. A face answers one pass later. */
#include "blinks.h"

#include <string.h>

#define NORMAL_BIT 0x80U
#define NUMBER_BITS 7U
#define CONFIRMED_SHIFT 3
#define BEFORE_DATAGRAM (1 + sizeof(blinks_value_t))

#ifdef BGA_CUSTOM_BLINKLIB_ENABLE_CHECKSUM
#define CHECKSUM_BYTES 1U
#else
#define CHECKSUM_BYTES 0U
#endif

static uint8_t checksum(const uint8_t *bytes, uint8_t size) {
    uint8_t sum = 0;
    while (size-- > 0) {
        sum = (uint8_t)((sum >> 1 | sum << 7) + *bytes++);
    }
    return sum;
}

static bool is_pair_of(uint8_t code, const uint8_t *packet, uint8_t size) {
    return size == 2 && packet[0] == code && packet[1] == code;
}

bool blinks_hear(blinks_face_t *face, const uint8_t *packet, uint8_t size) {
    face->expiry_ms = blinks_now + EXPIRY_MS;
    uint8_t length = (uint8_t)(size - BEFORE_DATAGRAM - CHECKSUM_BYTES);
    if ((packet[0] & NORMAL_BIT) == 0 || length > IR_DATAGRAM_LEN ||
        (CHECKSUM_BYTES != 0 && checksum(packet, (uint8_t)(size - 1)) != packet[size - 1])) {
        return is_pair_of(SLEEP_BYTE, packet, size);
    }
    face->send_ms = blinks_now;
    if ((packet[0] & KEEP_AWAKE_BIT) != 0) {
        blinks_keep_awake();
    }
    memcpy(&face->value_in, packet + 1, sizeof face->value_in);
    if ((packet[0] >> CONFIRMED_SHIFT & NUMBER_BITS) == face->out_number) {
        face->out_size = 0;
    }
    uint8_t number = packet[0] & NUMBER_BITS;
    if (length > 0 && number != face->in_number && face->in_size == 0) {
        memcpy(face->in, packet + BEFORE_DATAGRAM, length);
        face->in_size = length;
        face->in_number = number;
    }
    return false;
}

static void speak_on(const blinks_face_t *face, uint8_t number) {
    uint8_t packet[PACKET_ROOM];
    packet[0] = (uint8_t)(NORMAL_BIT | (face->owes_keep_awake ? KEEP_AWAKE_BIT : 0) |
                          (unsigned)face->in_number << CONFIRMED_SHIFT | face->out_number);
    memcpy(packet + 1, &face->value_out, sizeof face->value_out);
    memcpy(packet + BEFORE_DATAGRAM, face->out, face->out_size);
    uint8_t size = (uint8_t)(BEFORE_DATAGRAM + face->out_size);
    if (CHECKSUM_BYTES != 0) {
        packet[size] = checksum(packet, size);
        size++;
    }
    hal_face_send(number, packet, size);
}

#ifdef BGA_CUSTOM_BLINKLIB_TRACK_FACE_CONNECTION
static void track_connections(void) {
    static uint8_t known;
    uint8_t connected = 0;
    for (uint8_t face = 0; face < HAL_FACE_COUNT; face++) {
        connected = (uint8_t)(connected << 1 | blinks_has_expired(face));
    }
    if (connected != known) {
        blinks_keep_awake();
    }
    known = connected;
}
#endif

uint8_t blinks_speak(void) {
#ifdef BGA_CUSTOM_BLINKLIB_TRACK_FACE_CONNECTION
    track_connections();
#endif
    uint8_t spoken = 0;
    uint8_t bit = 1;
    for (uint8_t face = 0; face < HAL_FACE_COUNT; face++, bit = (uint8_t)(bit << 1)) {
        if (blinks_faces[face].send_ms < blinks_now) {
            speak_on(&blinks_faces[face], face);
            spoken |= bit;
        }
    }
    return spoken;
}

void blinks_note_send(blinks_face_t *face, uint8_t number, bool was_sent) {
    face->send_ms = blinks_now + PROBE_MS + number;
    face->owes_keep_awake &= !was_sent;
}

bool blinks_wakes(const uint8_t *packet, uint8_t size) {
    return is_pair_of(WAKE_BYTE, packet, size);
}
