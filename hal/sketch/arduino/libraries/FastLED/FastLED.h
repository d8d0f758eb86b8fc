/* A strip is taken to be of the chip and the order of colours that the sketch names. */
#ifndef SKETCH_FASTLED_H
#define SKETCH_FASTLED_H

#include "fastled_effects.h"

#define FASTLED_VERSION 3006000
#define FASTLED_USING_NAMESPACE
#define DISABLE_DITHER 0
#define BINARY_DITHER 1

// clang-format off
enum EOrder { RGB, RBG, GRB, GBR, BRG, BGR };
enum EClocklessChipsets {
    NEOPIXEL, WS2811, WS2812, WS2812B, WS2813, WS2815, SK6812, APA104, APA106, PL9823, TM1809,
    UCS1903
};
enum ESPIChipsets { APA102, DOTSTAR, SK9822, WS2801, LPD8806, P9813 };
enum LEDColorCorrection : uint32_t {
    TypicalLEDStrip = 0xFFB0F0, TypicalSMD5050 = 0xFFB0F0, TypicalPixelString = 0xFFE08C,
    Typical8mmPixel = 0xFFE08C, UncorrectedColor = 0xFFFFFF
};
enum ColorTemperature : uint32_t {
    Candle = 0xFF9329, Tungsten40W = 0xFFC58F, Tungsten100W = 0xFFD6AA, Halogen = 0xFFF1E0,
    HighNoonSun = 0xFFFFFB, DirectSunlight = 0xFFFFFF, OvercastSky = 0xC9E2FF,
    ClearBlueSky = 0x409CFF, UncorrectedTemperature = 0xFFFFFF
};
// clang-format on

class CLEDController {
  public:
    CLEDController &setCorrection(const CRGB &correction);
    CLEDController &setDither(uint8_t mode = BINARY_DITHER);
    CLEDController &setTemperature(const CRGB &color) {
        temperature = color;
        return *this;
    }
    CLEDController &setLeds(CRGB *first, int number) {
        pixels = first;
        count = (uint16_t)number;
        return *this;
    }
    void showLeds(uint8_t brightness = 255) {
        send(pixels, false, brightness);
    }
    void showColor(const CRGB &color, uint8_t brightness = 255) {
        send(&color, true, brightness);
    }
    void clearLedData() {
        fill_solid(pixels, count, CRGB::Black);
    }
    CRGB *leds() const {
        return pixels;
    }
    int size() const {
        return count;
    }
    CRGB &operator[](int index) const {
        return pixels[index];
    }

  private:
    friend class CFastLED;

    void send(const CRGB *colors, bool isOneColor, uint8_t brightness) const;

    CLEDController *next = nullptr;
    CRGB *pixels = nullptr;
    CRGB temperature = CRGB(255, 255, 255);
    uint16_t count = 0;
    uint8_t pin = 0;
};

class CFastLED {
  public:
    /* With a third argument, the second is where in the array this strip starts. */
    template <EClocklessChipsets, uint8_t PIN, EOrder = RGB>
    CLEDController &addLeds(CRGB *leds, int countOrFirst, int count = 0) {
        static CLEDController strip;
        return add(&strip, PIN, count > 0 ? leds + countOrFirst : leds,
                   count > 0 ? count : countOrFirst);
    }
    template <ESPIChipsets, uint8_t PIN, uint8_t CLOCK_PIN, EOrder ORDER = RGB>
    CLEDController &addLeds(CRGB *leds, int countOrFirst, int count = 0) {
        SKETCH_NOTE("a strip with a clock pin is timed as a WS2812 is");
        return addLeds<WS2812, PIN, ORDER>(leds, countOrFirst, count);
    }

    void show() {
        show(brightness);
    }
    void show(uint8_t scale) {
        send(nullptr, scale);
    }
    void showColor(const CRGB &color) {
        showColor(color, brightness);
    }
    void showColor(const CRGB &color, uint8_t scale) {
        send(&color, scale);
    }
    void clear(bool shows = false);
    void clearData() {
        clear();
    }
    /* Shows again and again meanwhile. */
    void delay(unsigned long ms);

    void setBrightness(uint8_t scale) {
        brightness = scale;
    }
    uint8_t getBrightness() const {
        return brightness;
    }
    void setCorrection(const CRGB &correction);
    void setTemperature(const CRGB &color);
    void setDither(uint8_t mode = BINARY_DITHER);
    void setMaxPowerInMilliWatts(uint32_t milliwatts) {
        mostMilliwatts = milliwatts;
    }
    void setMaxPowerInVoltsAndMilliamps(uint8_t volts, uint32_t milliamps) {
        mostMilliwatts = volts * milliamps;
    }
    void setMaxRefreshRate(uint16_t hz, bool = false) {
        leastFrameUs = hz > 0 ? UINT32_C(1000000) / hz : 0;
    }

    int count() const;
    /* The first, if there is no such strip. */
    CLEDController &operator[](int index) const;
    int size() const {
        return (*this)[0].size();
    }
    CRGB *leds() const {
        return (*this)[0].leds();
    }

  private:
    CLEDController &add(CLEDController *strip, uint8_t pin, CRGB *leds, int number);
    void send(const CRGB *color, uint8_t scale);
    uint8_t withinPower(const CRGB *color, uint8_t scale) const;

    CLEDController *strips = nullptr;
    uint32_t mostMilliwatts = 0, shownUs = 0;
    uint32_t leastFrameUs = 2500; /* a WS2812 takes at most 400 frames a second */
    uint8_t brightness = 255;
};

/* Newer versions have their types here too. */
namespace fl {
using ::CHSV;
using ::CRGB;
using ::CRGBPalette16;
} // namespace fl

extern CFastLED FastLED;
#define LEDS FastLED

inline void set_max_power_in_volts_and_milliamps(uint8_t volts, uint32_t milliamps) {
    FastLED.setMaxPowerInVoltsAndMilliamps(volts, milliamps);
}

#endif
