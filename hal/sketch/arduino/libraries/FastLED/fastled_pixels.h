/* CRGB and CHSV. */
#ifndef SKETCH_FASTLED_PIXELS_H
#define SKETCH_FASTLED_PIXELS_H

#include "fastled_colors.h"
#include "fastled_names.h"

enum HSVHue {
    HUE_RED = 0,
    HUE_ORANGE = 32,
    HUE_YELLOW = 64,
    HUE_GREEN = 96,
    HUE_AQUA = 128,
    HUE_BLUE = 160,
    HUE_PURPLE = 192,
    HUE_PINK = 224
};

// clang-format off
struct CHSV {
    union {
        struct {
            union { uint8_t h, hue; };
            union { uint8_t s, sat, saturation; };
            union { uint8_t v, val, value; };
        };
        uint8_t raw[3];
    };

    CHSV() = default;
    constexpr CHSV(uint8_t itsHue, uint8_t itsSaturation, uint8_t itsValue)
        : raw{itsHue, itsSaturation, itsValue} {}
    CHSV &setHSV(uint8_t itsHue, uint8_t itsSaturation, uint8_t itsValue) {
        return *this = CHSV(itsHue, itsSaturation, itsValue);
    }
};

/* Sets each channel to an expression of `mine` and `i`. */
#define FASTLED_EACH(expression) {                                                                 \
        for (int i = 0; i < 3; i++) {                                                              \
            uint8_t mine = raw[i];                                                                 \
            raw[i] = (uint8_t)(expression);                                                        \
        }                                                                                          \
        return *this;                                                                              \
    }

struct CRGB : FastLedColorNames {
    union {
        struct {
            union { uint8_t r, red; };
            union { uint8_t g, green; };
            union { uint8_t b, blue; };
        };
        uint8_t raw[3];
    };

    CRGB() = default;
    constexpr CRGB(uint8_t itsRed, uint8_t itsGreen, uint8_t itsBlue)
        : raw{itsRed, itsGreen, itsBlue} {}
    constexpr CRGB(uint32_t code)
        : raw{(uint8_t)(code >> 16), (uint8_t)(code >> 8), (uint8_t)code} {}
    constexpr CRGB(HTMLColorCode code) : CRGB((uint32_t)code) {}
    CRGB(const CHSV &hsv) { fastled_rainbow(hsv.h, hsv.s, hsv.v, raw); }

    uint8_t &operator[](uint8_t channel) { return raw[channel]; }
    const uint8_t &operator[](uint8_t channel) const { return raw[channel]; }
    explicit operator bool() const { return (r | g | b) != 0; }
    explicit operator uint32_t() const {
        return UINT32_C(0xFF000000) | (uint32_t)r << 16 | (uint32_t)g << 8 | b;
    }
    CRGB &setRGB(uint8_t itsRed, uint8_t itsGreen, uint8_t itsBlue) {
        return *this = CRGB(itsRed, itsGreen, itsBlue);
    }
    CRGB &setHSV(uint8_t hue, uint8_t saturation, uint8_t value) {
        return *this = CHSV(hue, saturation, value);
    }
    CRGB &setHue(uint8_t hue) { return setHSV(hue, 255, 255); }
    CRGB &setColorCode(uint32_t code) { return *this = CRGB(code); }

    CRGB &operator+=(const CRGB &other) FASTLED_EACH(qadd8(mine, other.raw[i]))
    CRGB &operator-=(const CRGB &other) FASTLED_EACH(qsub8(mine, other.raw[i]))
    CRGB &operator|=(const CRGB &other) FASTLED_EACH(mine > other.raw[i] ? mine : other.raw[i])
    CRGB &operator&=(const CRGB &other) FASTLED_EACH(mine < other.raw[i] ? mine : other.raw[i])
    CRGB &operator*=(uint8_t by) FASTLED_EACH(qmul8(mine, by))
    CRGB &operator/=(uint8_t by) FASTLED_EACH(mine / by)
    CRGB &operator>>=(uint8_t by) FASTLED_EACH(mine >> by)
    CRGB &nscale8(uint8_t by) FASTLED_EACH(::scale8(mine, by))
    CRGB &nscale8(const CRGB &by) FASTLED_EACH(::scale8(mine, by.raw[i]))
    CRGB &nscale8_video(uint8_t by) FASTLED_EACH(scale8_video(mine, by))
    CRGB &operator%=(uint8_t by) { return nscale8_video(by); }
    CRGB &operator|=(uint8_t least) { return *this |= CRGB(least, least, least); }
    CRGB &operator&=(uint8_t most) { return *this &= CRGB(most, most, most); }
    CRGB &addToRGB(uint8_t more) { return *this += CRGB(more, more, more); }
    CRGB &subtractFromRGB(uint8_t less) { return *this -= CRGB(less, less, less); }
    CRGB &fadeToBlackBy(uint8_t by) { return nscale8((uint8_t)(255 - by)); }
    CRGB &fadeLightBy(uint8_t by) { return nscale8_video(255 - by); }
    CRGB scale8(uint8_t by) const { return CRGB(*this).nscale8(by); }
    CRGB operator-() const { return CRGB(255, 255, 255) -= *this; }
    CRGB lerp8(const CRGB &to, fract8 share) const {
        return CRGB(lerp8by8(r, to.r, share), lerp8by8(g, to.g, share), lerp8by8(b, to.b, share));
    }
    uint8_t getAverageLight() const { return ::scale8(r, 85) + ::scale8(g, 85) + ::scale8(b, 85); }
    uint8_t getLuma() const { return ::scale8(r, 54) + ::scale8(g, 183) + ::scale8(b, 18); }
};

inline CRGB operator+(CRGB a, const CRGB &b) { return a += b; }
inline CRGB operator-(CRGB a, const CRGB &b) { return a -= b; }
inline CRGB operator|(CRGB a, const CRGB &b) { return a |= b; }
inline CRGB operator&(CRGB a, const CRGB &b) { return a &= b; }
inline CRGB operator*(CRGB a, uint8_t by) { return a *= by; }
inline CRGB operator/(CRGB a, uint8_t by) { return a /= by; }
inline CRGB operator%(CRGB a, uint8_t by) { return a %= by; }
inline bool operator==(const CRGB &a, const CRGB &b) { return memcmp(a.raw, b.raw, 3) == 0; }
inline bool operator!=(const CRGB &a, const CRGB &b) { return !(a == b); }
inline void hsv2rgb_rainbow(const CHSV &hsv, CRGB &rgb) { rgb = hsv; }
// clang-format on

static_assert(sizeof(CRGB) == 3, "an array of pixels is sent as it is");

#endif
