/* Boards' own radios, whose packets are paired. */
#pragma once

#include "pairing.h"

typedef pairing_t real_radio_t;

/* The world owns it. */
real_radio_t *real_radio_add(world_t *world, radio_t *radio);
/* `clock_us` is the board's own. `to_id` is 0 for a broadcast; a refused packet has no size. */
void real_radio_note_send(real_radio_t *radio, const device_t *device, uint32_t clock_us,
                          uint32_t to_id, const void *data, uint16_t size);
void real_radio_note_receive(real_radio_t *radio, const device_t *device, uint32_t clock_us,
                             uint32_t from_id, const void *data, uint16_t size);
