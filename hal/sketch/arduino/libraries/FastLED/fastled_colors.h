/* The work behind FastLED's colours. A pixel is three bytes: red, green and blue. */
#ifndef SKETCH_FASTLED_COLORS_H
#define SKETCH_FASTLED_COLORS_H

#include "fastled_math.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FASTLED_PALETTE_SIZE 16U

/* FastLED's rainbow, which gives orange and yellow more room than the spectrum does. */
void fastled_rainbow(uint8_t hue, uint8_t saturation, uint8_t value, uint8_t *rgb);
void fastled_heat(uint8_t heat, uint8_t *rgb);
void fastled_blur(uint8_t *pixels, uint16_t count, fract8 amount);
/* From stops in PROGMEM, each a place and a pixel; the last place is 255. */
void fastled_load_gradient(uint8_t *palette, const uint8_t *stops);
void fastled_approach(uint8_t *palette, const uint8_t *target, uint8_t most_changes);
/* At full brightness. */
uint32_t fastled_milliwatts(const uint8_t *pixels, uint16_t count);
/* `scales` has one for each channel. */
void fastled_show(uint8_t pin, const uint8_t *pixels, uint16_t count, bool is_one_color,
                  const uint8_t *scales);

#ifdef __cplusplus
}
#endif

#endif
