#ifndef SKETCH_ADAFRUIT_NEOPIXEL_H
#define SKETCH_ADAFRUIT_NEOPIXEL_H

#include "neopixel.h"

#include <Arduino.h>

typedef uint16_t neoPixelType;

class Adafruit_NeoPixel {
  public:
    Adafruit_NeoPixel(uint16_t count, int16_t pin = 6, neoPixelType type = NEO_GRB + NEO_KHZ800)
        : strip{nullptr, 0, type, pin, 255, false} {
        updateLength(count);
    }
    Adafruit_NeoPixel() : Adafruit_NeoPixel(0, -1) {
    }
    Adafruit_NeoPixel(const Adafruit_NeoPixel &other) : Adafruit_NeoPixel() {
        *this = other;
    }
    Adafruit_NeoPixel &operator=(const Adafruit_NeoPixel &other) {
        if (this != &other) {
            neopixel_copy(&strip, &other.strip);
        }
        return *this;
    }
    ~Adafruit_NeoPixel() {
        free(strip.bytes);
    }

    bool begin() {
        return strip.has_begun = true;
    }
    void show() {
        neopixel_show(&strip);
    }
    bool canShow() const {
        return strip_has_latched((uint8_t)strip.pin);
    }
    void setPin(int16_t pin) {
        strip.pin = pin;
    }
    int16_t getPin() const {
        return strip.pin;
    }
    void updateLength(uint16_t count) {
        neopixel_resize(&strip, count);
    }
    void updateType(neoPixelType type) {
        neopixel_set_type(&strip, type);
    }
    uint16_t numPixels() const {
        return strip.count;
    }
    uint8_t *getPixels() const {
        return strip.bytes;
    }

    void setPixelColor(uint16_t index, uint32_t color) {
        neopixel_fill(&strip, color, index, 1);
    }
    void setPixelColor(uint16_t index, uint8_t red, uint8_t green, uint8_t blue,
                       uint8_t white = 0) {
        setPixelColor(index, Color(red, green, blue, white));
    }
    uint32_t getPixelColor(uint16_t index) const {
        return neopixel_get(&strip, index);
    }
    void fill(uint32_t color = 0, uint16_t first = 0, uint16_t count = 0) {
        neopixel_fill(&strip, color, first, count != 0 ? count : strip.count);
    }
    void clear() {
        fill();
    }
    void rainbow(uint16_t firstHue = 0, int8_t turns = 1, uint8_t saturation = 255,
                 uint8_t value = 255, bool usesGamma = true) {
        for (uint16_t i = 0; i < strip.count; i++) {
            int32_t hue = firstHue + (int32_t)((int64_t)i * turns * 65536 / strip.count);
            uint32_t color = ColorHSV((uint16_t)hue, saturation, value);
            setPixelColor(i, usesGamma ? gamma32(color) : color);
        }
    }
    void setBrightness(uint8_t brightness) {
        neopixel_dim(&strip, brightness);
    }
    uint8_t getBrightness() const {
        return strip.brightness;
    }

    static constexpr uint32_t Color(uint8_t red, uint8_t green, uint8_t blue, uint8_t white = 0) {
        return (uint32_t)white << 24 | (uint32_t)red << 16 | (uint32_t)green << 8 | blue;
    }
    static uint32_t ColorHSV(uint16_t hue, uint8_t saturation = 255, uint8_t value = 255) {
        return neopixel_hsv(hue, saturation, value);
    }
    static uint8_t sine8(uint8_t angle) {
        return color_sine8(angle);
    }
    static uint8_t gamma8(uint8_t level) {
        return color_gamma(level);
    }
    static uint32_t gamma32(uint32_t color) {
        return neopixel_gamma(color);
    }

  private:
    neopixel_t strip;
};

#endif
