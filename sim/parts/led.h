/* Whatever hangs on an output pin. Its traced state is one byte: 1 while the pin is high. */
#pragma once

#include "world/device.h"

typedef struct {
    part_t part;
    uint8_t on;
} led_t;

led_t *led_add(device_t *device, const char *name, uint8_t pin);
void led_set(led_t *led, bool on);
