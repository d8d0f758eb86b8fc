/* Boards' own emitters and receivers, whose frames are paired by the bits that they carry. */
#pragma once

#include "pairing.h"

/* Makes the world's infrared real, unless it is so already. */
void real_infrared_start(world_t *world);

/* These need that. `clock_us` is the board's own, at the end of the call. `count` is from 1 to
 * IR_MOST_LENGTHS, and the lengths may lie at any address. */
void real_infrared_note_send(const part_t *emitter, uint32_t clock_us, const void *lengths_us,
                             uint8_t count);
void real_infrared_note_receive(const part_t *receiver, uint32_t clock_us, const void *lengths_us,
                                uint8_t count);
