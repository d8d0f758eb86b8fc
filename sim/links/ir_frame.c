#include "ir_frame.h"

#include <glib.h>

enum {
    AFTER_HEADER = 2
};

/* Where the bits are, and what tells a one from a zero. */
typedef struct {
    unsigned first, count;
    uint32_t short_us, long_us;
} code_t;

static code_t span_from(const ir_frame_t *frame, unsigned first) {
    code_t code = {first, 0, UINT16_MAX, 0};
    for (unsigned i = first; i < frame->count; i += 2, code.count++) {
        code.short_us = MIN(code.short_us, frame->lengths_us[i]);
        code.long_us = MAX(code.long_us, frame->lengths_us[i]);
    }
    return code;
}

static bool varies(code_t code) {
    return 2 * code.long_us > 3 * code.short_us;
}

static code_t find_code(const ir_frame_t *frame) {
    code_t marks = span_from(frame, AFTER_HEADER);
    code_t spaces = span_from(frame, AFTER_HEADER + 1);
    if (varies(marks) || varies(spaces)) {
        return varies(spaces) ? spaces : marks;
    }
    /* All bits are the same, so the other half of each is the measure. */
    if (2 * marks.short_us > 3 * spaces.long_us) {
        marks.short_us = spaces.short_us;
        return marks;
    }
    bool are_ones = 2 * spaces.short_us > 3 * marks.long_us;
    spaces.long_us = are_ones ? spaces.long_us : 3 * spaces.short_us;
    spaces.short_us = are_ones ? marks.short_us : spaces.short_us;
    return spaces;
}

static bool is_one(const ir_frame_t *frame, code_t code, unsigned bit) {
    return 2U * frame->lengths_us[code.first + 2 * bit] > code.short_us + code.long_us;
}

uint64_t ir_frame_length_us(const ir_frame_t *frame) {
    uint64_t length_us = 0;
    for (unsigned i = 0; i < frame->count; i++) {
        length_us += frame->lengths_us[i];
    }
    return length_us;
}

ir_bits_t ir_frame_bits(const ir_frame_t *frame) {
    code_t code = find_code(frame);
    ir_bits_t bits = {.size = (uint8_t)MAX((code.count + 7) / 8, 1), .count = (uint8_t)code.count};
    for (unsigned bit = 0; bit < code.count; bit++) {
        bits.bytes[bit / 8] |= (uint8_t)(is_one(frame, code, bit) << bit % 8);
    }
    return bits;
}

void ir_frame_flip(ir_frame_t *frame, uint64_t bit) {
    code_t code = find_code(frame);
    if (code.count > 0) {
        unsigned place = (unsigned)(bit % code.count);
        frame->lengths_us[code.first + 2 * place] =
            (uint16_t)(is_one(frame, code, place) ? code.short_us : code.long_us);
    }
}
