/* What a sketch can ask of a face, in either flavour. One that does not exist has no neighbour. */
#include "blinks.h"

#include <shared/blinkbios_shared_functions.h>
#include <string.h>

blinks_face_t blinks_faces[HAL_FACE_COUNT];

blinks_value_t blinks_value_on(uint8_t face) {
    return blinks_is_face(face) ? blinks_faces[face].value_in : 0;
}

bool blinks_value_has_changed(uint8_t number) {
    if (!blinks_is_face(number)) {
        return false;
    }
    blinks_face_t *face = &blinks_faces[number];
    bool has_changed = face->value_in != face->value_seen;
    face->value_seen = face->value_in;
    return has_changed;
}

bool blinks_has_expired(uint8_t face) {
    return !blinks_is_face(face) || blinks_now > blinks_faces[face].expiry_ms;
}

bool blinks_is_alone(void) {
    for (const blinks_face_t *face = blinks_faces; face < blinks_faces + HAL_FACE_COUNT; face++) {
        if (blinks_now <= face->expiry_ms) {
            return false;
        }
    }
    return true;
}

void blinks_set_value(blinks_value_t value, uint8_t face) {
#ifndef BGA_CUSTOM_BLINKLIB
    value = value < 63 ? value : 63;
#endif
    if (blinks_is_face(face)) {
        blinks_faces[face].value_out = value;
        blinks_look.values[face] = (uint8_t)value;
    }
}

void blinks_set_values(blinks_value_t value) {
    for (uint8_t face = 0; face < HAL_FACE_COUNT; face++) {
        blinks_set_value(value, face);
    }
}

bool blinks_send_datagram(const void *data, uint8_t size, uint8_t number) {
    if (!blinks_is_face(number) || size > IR_DATAGRAM_LEN) {
        return false;
    }
    blinks_face_t *face = &blinks_faces[number];
#ifdef BGA_CUSTOM_BLINKLIB
    if (face->out_size != 0) {
        return false;
    }
    face->out_number = (uint8_t)((face->out_number + 1) % 8);
#endif
    memcpy(face->out, data, size);
    face->out_size = size;
    return true;
}

uint8_t blinks_datagram_size(uint8_t face) {
    return blinks_is_face(face) ? blinks_faces[face].in_size : 0;
}

const uint8_t *blinks_datagram(uint8_t face) {
    return blinks_faces[blinks_is_face(face) ? face : 0].in;
}

void blinks_mark_read(uint8_t face) {
    if (blinks_is_face(face)) {
        blinks_faces[face].in_size = 0;
    }
}

bool blinks_is_pending(uint8_t face) {
    return blinks_is_face(face) && blinks_faces[face].out_size != 0;
}

void blinks_cancel_pending(uint8_t face) {
    if (blinks_is_face(face)) {
        blinks_faces[face].out_size = 0;
    }
}

uint8_t blinks_send_packet(uint8_t face, const uint8_t *data, uint8_t len) {
    hal_face_send(face, data, len);
    blinks_finish_frame();
    return face < HAL_FACE_COUNT && (blinks_read_tile().sent >> face & 1) != 0;
}
