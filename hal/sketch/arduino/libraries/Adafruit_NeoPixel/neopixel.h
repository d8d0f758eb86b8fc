/* A strip's pixels, kept dimmed and in the order of the wire, as getPixels() shows them. */
#ifndef SKETCH_NEOPIXEL_H
#define SKETCH_NEOPIXEL_H

#include "neopixel_types.h"

#include <sketch_colors.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint8_t *bytes;
    uint16_t count, type;
    int16_t pin;
    uint8_t brightness;
    bool has_begun;
} neopixel_t;

/* All go dark. With no memory for them, there are none. */
void neopixel_resize(neopixel_t *strip, uint16_t count);
void neopixel_copy(neopixel_t *to, const neopixel_t *from);
void neopixel_set_type(neopixel_t *strip, uint16_t type);
/* A colour is 0xWWRRGGBB. Pixels past the end are left out. */
void neopixel_fill(neopixel_t *strip, uint32_t color, uint16_t first, uint16_t count);
uint32_t neopixel_get(const neopixel_t *strip, uint16_t index);
/* Rescales what is stored, which loses detail. */
void neopixel_dim(neopixel_t *strip, uint8_t brightness);
void neopixel_show(neopixel_t *strip);
uint32_t neopixel_hsv(uint16_t hue, uint8_t saturation, uint8_t value);
uint32_t neopixel_gamma(uint32_t color);

#ifdef __cplusplus
}
#endif

#endif
