#define SKETCH_WITHOUT_STD
#include "fastled_effects.h"

#define RAINBOW_SATURATION 240

void fill_solid(CRGB *leds, int count, const CRGB &color) {
    for (int i = 0; i < count; i++) {
        leds[i] = color;
    }
}

void fill_rainbow(CRGB *leds, int count, uint8_t hue, uint8_t step) {
    for (int i = 0; i < count; i++, hue += step) {
        leds[i] = CHSV(hue, RAINBOW_SATURATION, 255);
    }
}

void fill_rainbow_circular(CRGB *leds, int count, uint8_t hue, bool isReversed) {
    for (int i = 0; i < count; i++) {
        int32_t turned = (int32_t)i * 256 / count;
        fill_rainbow(leds + i, 1, (uint8_t)(isReversed ? hue - turned : hue + turned));
    }
}

/* The level at `place`, of one that starts at `first` and has changed by `change` at `last`. */
static uint8_t levelAt(int32_t place, uint16_t first, uint16_t last, int start, int change) {
    return (uint8_t)(first == last ? start
                                   : start + change * (place - first) / ((int32_t)last - first));
}

void fill_gradient_RGB(CRGB *leds, uint16_t first, CRGB from, uint16_t last, CRGB to) {
    for (int32_t i = first < last ? first : last; i <= first || i <= last; i++) {
        for (uint8_t channel = 0; channel < 3; channel++) {
            leds[i][channel] = levelAt(i, first, last, from[channel], to[channel] - from[channel]);
        }
    }
}

static void fillThrough(CRGB *leds, uint16_t count, const CRGB *colors, unsigned spans) {
    for (unsigned span = 0; span < spans && count > 0; span++) {
        uint32_t last = span + 1 < spans ? (uint32_t)count * (span + 1) / spans : count - 1U;
        fill_gradient_RGB(leds, (uint16_t)((uint32_t)count * span / spans), colors[span],
                          (uint16_t)last, colors[span + 1]);
    }
}

void fill_gradient_RGB(CRGB *leds, uint16_t count, const CRGB &a, const CRGB &b) {
    const CRGB colors[] = {a, b};
    fillThrough(leds, count, colors, 1);
}

void fill_gradient_RGB(CRGB *leds, uint16_t count, const CRGB &a, const CRGB &b, const CRGB &c) {
    const CRGB colors[] = {a, b, c};
    fillThrough(leds, count, colors, 2);
}

void fill_gradient_RGB(CRGB *leds, uint16_t count, const CRGB &a, const CRGB &b, const CRGB &c,
                       const CRGB &d) {
    const CRGB colors[] = {a, b, c, d};
    fillThrough(leds, count, colors, 3);
}

void fill_gradient(CRGB *leds, uint16_t first, CHSV from, uint16_t last, CHSV to,
                   TGradientDirectionCode way) {
    /* Black and white have no hue of their own. */
    to.h = to.s == 0 || to.v == 0 ? from.h : to.h;
    from.h = from.s == 0 || from.v == 0 ? to.h : from.h;
    int turn = (uint8_t)(to.h - from.h);
    bool goesBack = way == BACKWARD_HUES || way == (turn > 127 ? SHORTEST_HUES : LONGEST_HUES);
    turn -= goesBack && turn != 0 ? 256 : 0;
    for (int32_t i = first < last ? first : last; i <= first || i <= last; i++) {
        leds[i] = CHSV(levelAt(i, first, last, from.h, turn),
                       levelAt(i, first, last, from.s, to.s - from.s),
                       levelAt(i, first, last, from.v, to.v - from.v));
    }
}

void fill_gradient(CRGB *leds, uint16_t count, const CHSV &from, const CHSV &to,
                   TGradientDirectionCode way) {
    if (count > 0) {
        fill_gradient(leds, 0, from, count - 1, to, way);
    }
}

void nscale8(CRGB *leds, uint16_t count, uint8_t by) {
    while (count-- > 0) {
        leds++->nscale8(by);
    }
}

void nscale8_video(CRGB *leds, uint16_t count, uint8_t by) {
    while (count-- > 0) {
        leds++->nscale8_video(by);
    }
}

CRGB blend(const CRGB &from, const CRGB &to, fract8 share) {
    return {blend8(from.r, to.r, share), blend8(from.g, to.g, share), blend8(from.b, to.b, share)};
}

/* ---- Palettes. All but the rainbows are our own choice of such colours. */

// clang-format off
const TProgmemRGBPalette16 RainbowColors_p PROGMEM = {
    0xFF0000, 0xD52A00, 0xAB5500, 0xAB7F00, 0xABAA00, 0x56D400, 0x00FF00, 0x00D52A,
    0x00AB55, 0x0056AA, 0x0000FF, 0x2A00D5, 0x5500AB, 0x7F0080, 0xAA0055, 0xD4002B};
const TProgmemRGBPalette16 RainbowStripeColors_p PROGMEM = {
    0xFF0000, 0, 0xAB5500, 0, 0xABAA00, 0, 0x00FF00, 0,
    0x00AB55, 0, 0x0000FF, 0, 0x5500AB, 0, 0xAA0055, 0};
const TProgmemRGBPalette16 PartyColors_p PROGMEM = {
    0x5000B0, 0x800080, 0xB00050, 0xE00020, 0xF01000, 0xC04000, 0xB07000, 0xB0B000,
    0xB06000, 0xE02000, 0xF00010, 0xC00040, 0x900070, 0x6000A0, 0x3000D0, 0x0000F0};
const TProgmemRGBPalette16 HeatColors_p PROGMEM = {
    0x000000, 0x340000, 0x680000, 0x9C0000, 0xD00000, 0xFF0000, 0xFF3400, 0xFF6800,
    0xFF9C00, 0xFFD000, 0xFFFF00, 0xFFFF34, 0xFFFF68, 0xFFFF9C, 0xFFFFD0, 0xFFFFFF};
const TProgmemRGBPalette16 LavaColors_p PROGMEM = {
    0x000000, 0x600000, 0x100000, 0x700000, 0x880000, 0x780000, 0x900000, 0xA00000,
    0xC00000, 0xFF0000, 0xFF9000, 0xFFF0E0, 0xFFA000, 0xFF1000, 0x900000, 0x200000};
const TProgmemRGBPalette16 OceanColors_p PROGMEM = {
    0x101870, 0x000890, 0x102080, 0x000080, 0x0010A0, 0x0020D0, 0x208860, 0x008888,
    0x50A0A8, 0x0030FF, 0x0090A0, 0x6090F0, 0x80FFD8, 0x209070, 0x00F0FF, 0x80D0FF};
const TProgmemRGBPalette16 ForestColors_p PROGMEM = {
    0x006000, 0x006808, 0x506830, 0x005800, 0x008000, 0x209020, 0x709020, 0x008810,
    0x309058, 0x60D0A0, 0x30D030, 0xA0D030, 0x90F090, 0x80F800, 0x60C890, 0x208820};
const TProgmemRGBPalette16 CloudColors_p PROGMEM = {
    0x0000FF, 0x0000A0, 0x000090, 0x000088, 0x000088, 0x000090, 0x000098, 0x0000B0,
    0x0010FF, 0x0000A0, 0x80C8F0, 0x90D0F0, 0xB0D8E8, 0xFFFFFF, 0xB0D8E8, 0x80C8F0};
// clang-format on

CRGBPalette16::CRGBPalette16(const TProgmemRGBPalette16 &codes) {
    for (unsigned i = 0; i < FASTLED_PALETTE_SIZE; i++) {
        entries[i] = CRGB((uint32_t)pgm_read_dword(&codes[i]));
    }
}

CRGB ColorFromPalette(const CRGBPalette16 &palette, uint8_t index, uint8_t brightness,
                      TBlendType blending) {
    index = blending == LINEARBLEND_NOWRAP ? scale8(index, 240) : index;
    const CRGB &next = palette.entries[(index / 16 + 1) % FASTLED_PALETTE_SIZE];
    return blend(palette.entries[index / 16], next, blending == NOBLEND ? 0 : index % 16 * 16)
        .nscale8(brightness);
}

void fill_palette(CRGB *leds, uint16_t count, uint8_t index, uint8_t step,
                  const CRGBPalette16 &palette, uint8_t brightness, TBlendType blending) {
    for (uint16_t i = 0; i < count; i++, index += step) {
        leds[i] = ColorFromPalette(palette, index, brightness, blending);
    }
}
