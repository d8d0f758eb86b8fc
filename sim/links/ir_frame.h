/* A frame of infrared, and the bits that it carries if it is coded as NEC's or Sony's are: a
 * header, and then a mark and a space for each bit, of which the longer is a one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define IR_MOST_LENGTHS 255U

typedef struct {
    uint16_t lengths_us[IR_MOST_LENGTHS]; /* from a mark to a mark */
    uint8_t count;
} ir_frame_t;

typedef struct {
    uint8_t bytes[IR_MOST_LENGTHS / 16 + 1]; /* low bit first */
    uint8_t size;                            /* at least 1 */
    uint8_t count;                           /* of bits */
} ir_bits_t;

uint64_t ir_frame_length_us(const ir_frame_t *frame);
ir_bits_t ir_frame_bits(const ir_frame_t *frame);
/* `bit` is taken modulo their number. */
void ir_frame_flip(ir_frame_t *frame, uint64_t bit);
