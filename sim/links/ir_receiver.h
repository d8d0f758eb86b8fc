/* Between the infrared link and its receivers. */
#pragma once

#include "infrared.h"

typedef struct {
    uint64_t start_us, end_us;
    uint32_t origin, number;
    bool is_held_back; /* until its sender's next one has come */
    ir_frame_t frame;
} ir_beam_t;

static inline void ir_beam_start_at(ir_beam_t *beam, uint64_t start_us) {
    beam->start_us = start_us;
    beam->end_us = start_us + ir_frame_length_us(&beam->frame);
}

struct ir_receiver {
    part_t part;
    ir_aim_t aim;
    carrier_t *carrier;
    GArray *beams;  /* of ir_beam_t, by their start */
    GArray *blinds; /* when its interrupts were off */
    alarm_t alarm;  /* IR_GAP_US after the first beams that hang together */
    uint64_t listens_from_us;
    ir_beam_t held; /* no lengths if there is none; from NO_DEVICE if it is garbled */
};

void ir_receiver_init(ir_receiver_t *receiver, carrier_t *carrier);
void ir_receiver_release(ir_receiver_t *receiver);
void ir_receiver_light(ir_receiver_t *receiver, const ir_beam_t *beam);
