/* One byte over infrared, with NEC's timing: a header, the byte, its complement and a last mark. */
#ifndef IR_CODE_H
#define IR_CODE_H

#include <hal/hal.h>

#define IR_EMITTER_PIN 3U
#define IR_RECEIVER_PIN 4U
#define IR_BITS 16
#define IR_LENGTHS ((uint8_t)(2 * IR_BITS + 3))
#define IR_BEACON 0xFFU /* any other byte is a shot's number */

static inline uint16_t ir_length_us(uint8_t byte, uint8_t place) {
    uint16_t bits = (uint16_t)(byte | (uint16_t)(byte ^ 0xFFU) << 8);
    if (place < 2) {
        return place == 0 ? 9000 : 4500;
    }
    return place % 2 == 1 && (bits >> (place / 2 - 1) & 1) != 0 ? 1690 : 560;
}

/* Blocks for 41 ms. */
static inline void ir_send(uint8_t byte) {
    uint16_t lengths_us[IR_LENGTHS];
    for (uint8_t place = 0; place < IR_LENGTHS; place++) {
        lengths_us[place] = ir_length_us(byte, place);
    }
    hal_ir_send(IR_EMITTER_PIN, lengths_us, IR_LENGTHS);
}

/* False unless a frame has come with each length right to a quarter. */
static inline bool ir_receive(uint8_t *byte) {
    uint16_t lengths_us[IR_LENGTHS + 1];
    if (hal_ir_receive(IR_RECEIVER_PIN, lengths_us, IR_LENGTHS + 1) != IR_LENGTHS) {
        return false;
    }
    *byte = 0;
    for (uint8_t bit = 0; bit < 8; bit++) {
        *byte = (uint8_t)(*byte | (lengths_us[3 + 2 * bit] > 1100) << bit);
    }
    for (uint8_t place = 0; place < IR_LENGTHS; place++) {
        uint16_t right_us = ir_length_us(*byte, place);
        if (lengths_us[place] < right_us - right_us / 4 ||
            lengths_us[place] > right_us + right_us / 4) {
            return false;
        }
    }
    return true;
}

#endif
