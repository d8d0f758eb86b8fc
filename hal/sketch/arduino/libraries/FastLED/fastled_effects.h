/* Filling, fading, blending and palettes. */
#ifndef SKETCH_FASTLED_EFFECTS_H
#define SKETCH_FASTLED_EFFECTS_H

#include "fastled_pixels.h"

enum TBlendType {
    NOBLEND,
    LINEARBLEND,
    LINEARBLEND_NOWRAP
};
enum TGradientDirectionCode {
    FORWARD_HUES,
    BACKWARD_HUES,
    SHORTEST_HUES,
    LONGEST_HUES
};

void fill_solid(CRGB *leds, int count, const CRGB &color);
void fill_rainbow(CRGB *leds, int count, uint8_t hue, uint8_t step = 5);
void fill_rainbow_circular(CRGB *leds, int count, uint8_t hue, bool isReversed = false);
void fill_gradient_RGB(CRGB *leds, uint16_t first, CRGB from, uint16_t last, CRGB to);
void fill_gradient_RGB(CRGB *leds, uint16_t count, const CRGB &a, const CRGB &b);
void fill_gradient_RGB(CRGB *leds, uint16_t count, const CRGB &a, const CRGB &b, const CRGB &c);
void fill_gradient_RGB(CRGB *leds, uint16_t count, const CRGB &a, const CRGB &b, const CRGB &c,
                       const CRGB &d);
void fill_gradient(CRGB *leds, uint16_t first, CHSV from, uint16_t last, CHSV to,
                   TGradientDirectionCode way = SHORTEST_HUES);
void fill_gradient(CRGB *leds, uint16_t count, const CHSV &from, const CHSV &to,
                   TGradientDirectionCode way = SHORTEST_HUES);
void nscale8(CRGB *leds, uint16_t count, uint8_t by);
void nscale8_video(CRGB *leds, uint16_t count, uint8_t by);
CRGB blend(const CRGB &from, const CRGB &to, fract8 share);

inline CRGB &nblend(CRGB &color, const CRGB &to, fract8 share) {
    return color = blend(color, to, share);
}

inline void fadeToBlackBy(CRGB *leds, uint16_t count, uint8_t by) {
    nscale8(leds, count, 255 - by);
}

inline void fadeLightBy(CRGB *leds, uint16_t count, uint8_t by) {
    nscale8_video(leds, count, 255 - by);
}

#define fade_raw fadeToBlackBy
#define fade_video fadeLightBy

inline void blur1d(CRGB *leds, uint16_t count, fract8 amount) {
    fastled_blur(leds->raw, count, amount);
}

inline CRGB HeatColor(uint8_t heat) {
    CRGB color;
    fastled_heat(heat, color.raw);
    return color;
}

/* ---- Palettes */

#define FL_PROGMEM PROGMEM
#define DECLARE_GRADIENT_PALETTE(name) extern const TProgmemRGBGradientPalette_byte name[] PROGMEM
#define DEFINE_GRADIENT_PALETTE(name) DECLARE_GRADIENT_PALETTE(name) =
#define TProgmemPalette16 TProgmemRGBPalette16

typedef uint32_t TProgmemRGBPalette16[FASTLED_PALETTE_SIZE];
typedef uint8_t TProgmemRGBGradientPalette_byte;
typedef const TProgmemRGBGradientPalette_byte *TProgmemRGBGradientPalettePtr;

class CRGBPalette16 {
  public:
    CRGBPalette16() = default;
    CRGBPalette16(const TProgmemRGBPalette16 &codes);
    CRGBPalette16(TProgmemRGBGradientPalettePtr stops) {
        fastled_load_gradient(entries->raw, stops);
    }
    CRGBPalette16(const CRGB &color) {
        fill_solid(entries, FASTLED_PALETTE_SIZE, color);
    }
    CRGBPalette16(const CRGB &a, const CRGB &b) {
        fill_gradient_RGB(entries, FASTLED_PALETTE_SIZE, a, b);
    }
    CRGBPalette16(const CRGB &a, const CRGB &b, const CRGB &c) {
        fill_gradient_RGB(entries, FASTLED_PALETTE_SIZE, a, b, c);
    }
    CRGBPalette16(const CRGB &a, const CRGB &b, const CRGB &c, const CRGB &d) {
        fill_gradient_RGB(entries, FASTLED_PALETTE_SIZE, a, b, c, d);
    }
    template <typename... Rest>
    CRGBPalette16(CRGB a, CRGB b, CRGB c, CRGB d, CRGB e, Rest... rest)
        : entries{a, b, c, d, e, CRGB(rest)...} {
        static_assert(5 + sizeof...(rest) == FASTLED_PALETTE_SIZE,
                      "a palette takes 1 to 4 colours, or 16");
    }

    operator CRGB *() {
        return entries;
    }
    operator const CRGB *() const {
        return entries;
    }
    bool operator==(const CRGBPalette16 &other) const {
        return memcmp(entries, other.entries, sizeof entries) == 0;
    }
    bool operator!=(const CRGBPalette16 &other) const {
        return !(*this == other);
    }

    CRGB entries[FASTLED_PALETTE_SIZE];
};

extern const TProgmemRGBPalette16 RainbowColors_p, RainbowStripeColors_p, PartyColors_p,
    HeatColors_p, LavaColors_p, OceanColors_p, ForestColors_p, CloudColors_p;

CRGB ColorFromPalette(const CRGBPalette16 &palette, uint8_t index, uint8_t brightness = 255,
                      TBlendType blending = LINEARBLEND);
void fill_palette(CRGB *leds, uint16_t count, uint8_t index, uint8_t step,
                  const CRGBPalette16 &palette, uint8_t brightness = 255,
                  TBlendType blending = LINEARBLEND);

inline void nblendPaletteTowardPalette(CRGBPalette16 &palette, const CRGBPalette16 &target,
                                       uint8_t mostChanges = 24) {
    fastled_approach(palette.entries->raw, target.entries->raw, mostChanges);
}

#endif
