/* One frame of infrared, from the edges of a receiver's output.
 * An interrupt calls ir_capture_edge(); the caller of any other keeps that interrupt away. */
#ifndef HEXBENCH_IR_CAPTURE_H
#define HEXBENCH_IR_CAPTURE_H

#include "../Hexbench.h"

#define IR_CAPTURE_GAP_US 8000U /* a longer space ends a frame */
#define IR_CAPTURE_TICK_US 50U
#define IR_CAPTURE_LONGEST_US (255U * IR_CAPTURE_TICK_US)

enum {
    IR_CAPTURE_WAITING,
    IR_CAPTURE_RECEIVING,
    IR_CAPTURE_HOLDING
};

typedef struct {
    uint32_t edge_us;
    bool is_lit;
    uint8_t stage, count;
    uint8_t ticks[(HEXBENCH_IR_LENGTHS - 1) | 1]; /* odd, so that a cut frame ends in a mark */
} ir_capture_t;

static inline void ir_capture_start(ir_capture_t *capture, uint32_t now_us) {
    capture->edge_us = now_us - IR_CAPTURE_GAP_US - 1;
}

/* Always inlined, because an ESP8266's interrupt must not call into the flash. */
__attribute__((always_inline)) static inline void ir_capture_edge(ir_capture_t *capture,
                                                                  bool is_lit, uint32_t now_us) {
    if (is_lit == capture->is_lit) {
        return;
    }
    uint32_t passed_us = now_us - capture->edge_us;
    uint16_t length_us =
        passed_us < IR_CAPTURE_LONGEST_US ? (uint16_t)passed_us : IR_CAPTURE_LONGEST_US;
    bool ends_gap = is_lit && length_us > IR_CAPTURE_GAP_US;
    capture->edge_us = now_us;
    capture->is_lit = is_lit;
    if (ends_gap && capture->stage == IR_CAPTURE_WAITING) {
        capture->stage = IR_CAPTURE_RECEIVING;
        capture->count = 0;
    } else if (ends_gap) {
        capture->stage = IR_CAPTURE_HOLDING;
    } else if (capture->stage == IR_CAPTURE_RECEIVING && capture->count < sizeof capture->ticks) {
        capture->ticks[capture->count++] =
            (uint8_t)((length_us + IR_CAPTURE_TICK_US / 2) / IR_CAPTURE_TICK_US);
    }
}

static inline bool ir_capture_is_busy(const ir_capture_t *capture, uint32_t now_us) {
    return capture->is_lit || now_us - capture->edge_us <= IR_CAPTURE_GAP_US;
}

/* While this is true, the interrupt leaves `count` and `ticks` alone. */
static inline bool ir_capture_has_frame(ir_capture_t *capture, uint32_t now_us) {
    if (capture->stage == IR_CAPTURE_RECEIVING && !ir_capture_is_busy(capture, now_us)) {
        capture->stage = IR_CAPTURE_HOLDING;
    }
    return capture->stage == IR_CAPTURE_HOLDING;
}

#endif
