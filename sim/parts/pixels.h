/* A WS2812 strip or ring. Its traced state is three bytes a pixel; it starts dark.
 * Left out: the latch time. */
#pragma once

#include "world/device.h"

typedef struct {
    part_t part;
    uint8_t *rgb;
    uint16_t count;
    uint16_t capacity;
} pixels_t;

/* A strip without a name is as long as the most that firmware has sent it. */
pixels_t *pixels_add(device_t *device, const char *name, uint8_t pin, uint16_t count);
void pixels_show(pixels_t *pixels, const uint8_t *rgb, uint16_t count);
/* Whether its first `count` pixels have these colours. */
bool pixels_are(const pixels_t *pixels, const uint8_t *rgb, uint16_t count);
