/* The one dark theme. Lengths are in points, which a canvas scales to pixels. */
#pragma once

#include "view/look.h"

#define RGB(hex) ((color_t){(hex) >> 16 & 0xFF, (hex) >> 8 & 0xFF, (hex)&0xFF, 255})

#define COLOR_DESK RGB(0x0a0b10)
#define COLOR_WINDOW RGB(0x13151d)
#define COLOR_WELL RGB(0x0d0f15)
#define COLOR_PANEL RGB(0x1b1e29)
#define COLOR_RAISED RGB(0x272c3b)
#define COLOR_EDGE RGB(0x323950)
#define COLOR_TEXT RGB(0xe6e9f0)
#define COLOR_DIM RGB(0x929ab0)
#define COLOR_FAINT RGB(0x626a82)
#define COLOR_ACCENT RGB(0x7aa2ff)
#define COLOR_GOOD RGB(0x5fd68b)
#define COLOR_WARNING RGB(0xffc857)
#define COLOR_BAD RGB(0xff6b7a)
#define COLOR_WHITE RGB(0xffffff)

#define MARGIN 16.0F
#define CORNER 10.0F
#define HEADER_HEIGHT 52.0F
#define FOOTER_HEIGHT 32.0F
#define LINE_HEIGHT 18.0F

static inline color_t faded(color_t color, float opacity) {
    color.a = (uint8_t)((float)color.a * opacity);
    return color;
}

static inline color_t blend(color_t from, color_t to, float share) {
    return (color_t){(uint8_t)((float)from.r + (float)(to.r - from.r) * share),
                     (uint8_t)((float)from.g + (float)(to.g - from.g) * share),
                     (uint8_t)((float)from.b + (float)(to.b - from.b) * share), from.a};
}
