/* A light on one pin. Its traced state is one byte, 1 while it is on; and while it is dimmed, a
 * second with its level. */
#pragma once

#include "world/device.h"

#define LED_FULL 255U

typedef struct {
    part_t part;
    uint8_t on, level;
} led_t;

led_t *led_add(device_t *device, const char *name, uint8_t pin);
void led_set(led_t *led, bool on);
void led_dim(led_t *led, uint8_t level);
