/* Boards' own radios. The world carries nothing: it hears what each board sent and received, pairs
 * the two, and traces the outcome. */
#pragma once

#include "radio.h"

typedef struct real_radio real_radio_t;

/* The world owns it. */
real_radio_t *real_radio_add(world_t *world, radio_t *radio);
/* `clock_us` is the board's own. `to_id` is 0 for a broadcast; a refused packet has no size. */
void real_radio_note_send(real_radio_t *radio, const device_t *device, uint32_t clock_us,
                          uint32_t to_id, const void *data, uint16_t size);
void real_radio_note_receive(real_radio_t *radio, const device_t *device, uint32_t clock_us,
                             uint32_t from_id, const void *data, uint16_t size);
/* Whether a packet has lately got from one to the other. */
bool real_radio_connects(const real_radio_t *radio, const device_t *from, const device_t *to);
/* Traces a note for each sender and receiver, with its loss and latency. */
void real_radio_sum_up(real_radio_t *radio);
