/* What the libraries for LED strips share. */
#ifndef SKETCH_COLORS_H
#define SKETCH_COLORS_H

#include <sketch_core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* From -32767 to 32767, for a turn of 65536. */
int16_t color_sine(uint16_t angle);
uint8_t color_gamma(uint8_t level);

static inline uint8_t color_sine8(uint8_t angle) {
    return (uint8_t)((color_sine((uint16_t)(angle * 256U)) + INT32_C(32768)) >> 8);
}

/* 255 leaves the level as it is. */
static inline uint8_t color_scale(uint8_t level, uint8_t scale) {
    return (uint8_t)(level * (scale + 1U) >> 8);
}

/* Waits until the strip has latched its last frame, and sends this one. */
void strip_show(uint8_t pin, const uint8_t *rgb, uint16_t count);
bool strip_has_latched(uint8_t pin);
/* Room for a changed copy of a frame, to be freed. */
uint8_t *strip_new_frame(uint16_t count);

#ifdef __cplusplus
}
#endif

#endif
