/* Infrared between two emulated Unos. An LED on a pin of each shines on a receiver module at a pin
 * of the other, which is low while a carrier of about 38 kHz comes. */
#pragma once

#include "virtual_chip.h"

/* From now on the two keep the same time. A process has at most one such pair. */
void virtual_light_join(virtual_chip_t *const unos[2], uint8_t emitter_pin, uint8_t receiver_pin);
