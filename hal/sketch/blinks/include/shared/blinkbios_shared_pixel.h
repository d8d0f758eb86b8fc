#ifndef BLINKS_SHARED_PIXEL_H
#define BLINKS_SHARED_PIXEL_H

#include <stdint.h>

#define PIXEL_COUNT 6
#define PIXELCOLOR_PRIMARY_FULL 31
#define PIXELCOLOR_PRIMARY_HALF 15
#define PIXEL_COLOR_FULL_RED blinks_color_of(31, 0, 0)
#define PIXEL_COLOR_HALF_RED blinks_color_of(15, 0, 0)
#define PIXEL_COLOR_FULL_GREEN blinks_color_of(0, 31, 0)
#define PIXEL_COLOR_HALF_GREEN blinks_color_of(0, 15, 0)
#define PIXEL_COLOR_FULL_BLUE blinks_color_of(0, 0, 31)
#define PIXEL_COLOR_OFF blinks_color_of(0, 0, 0)

/* Packed, so that it needs no alignment, as on the tile. */
union __attribute__((packed)) pixelColor_t {
    struct __attribute__((packed)) {
        uint16_t reserved : 1;
        uint16_t r : 5;
        uint16_t g : 5;
        uint16_t b : 5;
    };
    uint16_t as_uint16;

#ifndef BGA_CUSTOM_BLINKLIB
    pixelColor_t() = default;
    constexpr pixelColor_t(uint8_t red, uint8_t green, uint8_t blue, uint8_t spare = 0)
        : as_uint16((uint16_t)((spare & 1U) | (red & 31U) << 1 | (green & 31U) << 6 |
                               (blue & 31U) << 11)) {
    }
#endif
};

__attribute__((always_inline)) constexpr pixelColor_t blinks_color_of(uint8_t red, uint8_t green,
                                                                      uint8_t blue) {
#ifdef BGA_CUSTOM_BLINKLIB
    return {{1, (uint16_t)(red & 31U), (uint16_t)(green & 31U), (uint16_t)(blue & 31U)}};
#else
    return {red, green, blue, 1};
#endif
}

#endif
