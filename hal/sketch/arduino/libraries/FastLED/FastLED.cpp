#define SKETCH_WITHOUT_STD
#include "FastLED.h"

#define BOARD_MILLIWATTS 125U

CFastLED FastLED;

CLEDController &CLEDController::setCorrection(const CRGB &correction) {
    FastLED.setCorrection(correction);
    return *this;
}

CLEDController &CLEDController::setDither(uint8_t mode) {
    FastLED.setDither(mode);
    return *this;
}

void CLEDController::send(const CRGB *colors, bool isOneColor, uint8_t brightness) const {
    sketch_point();
    fastled_show(pin, (const uint8_t *)colors, count, isOneColor,
                 temperature.scale8(brightness).raw);
}

CLEDController &CFastLED::add(CLEDController *strip, uint8_t pin, CRGB *leds, int number) {
    CLEDController **end = &strips;
    while (*end != nullptr && *end != strip) {
        end = &(*end)->next;
    }
    *end = strip;
    strip->pin = pin;
    return strip->setLeds(leds, number);
}

int CFastLED::count() const {
    int number = 0;
    for (const CLEDController *strip = strips; strip != nullptr; strip = strip->next) {
        number++;
    }
    return number;
}

CLEDController &CFastLED::operator[](int index) const {
    if (strips == nullptr) {
        SKETCH_FAIL("FastLED has no strip before addLeds()");
    }
    CLEDController *strip = strips;
    while (strip != nullptr && index-- > 0) {
        strip = strip->next;
    }
    return strip != nullptr ? *strip : *strips;
}

uint8_t CFastLED::withinPower(const CRGB *color, uint8_t scale) const {
    uint32_t milliwatts = BOARD_MILLIWATTS;
    for (const CLEDController *strip = strips; strip != nullptr; strip = strip->next) {
        milliwatts += color != nullptr
                          ? fastled_milliwatts(color->raw, 1) * strip->count
                          : fastled_milliwatts((const uint8_t *)strip->pixels, strip->count);
    }
    bool isTooMuch = milliwatts * scale / 256 > mostMilliwatts;
    return isTooMuch ? (uint8_t)(mostMilliwatts * 256 / milliwatts) : scale;
}

void CFastLED::send(const CRGB *color, uint8_t scale) {
    if (strips == nullptr) {
        SKETCH_NOTE("FastLED shows nothing before addLeds()");
    }
    uint32_t passedUs = hal_micros() - shownUs;
    sketch_busy_us(shownUs != 0 && passedUs < leastFrameUs ? leastFrameUs - passedUs : 0);
    shownUs = hal_micros();
    scale = mostMilliwatts != 0 ? withinPower(color, scale) : scale;
    for (const CLEDController *strip = strips; strip != nullptr; strip = strip->next) {
        strip->send(color != nullptr ? color : strip->pixels, color != nullptr, scale);
    }
}

void CFastLED::clear(bool shows) {
    for (CLEDController *strip = strips; strip != nullptr; strip = strip->next) {
        strip->clearLedData();
    }
    if (shows) {
        show();
    }
}

void CFastLED::delay(unsigned long ms) {
    uint32_t startMs = hal_millis();
    do {
        ::delay(1);
        show();
    } while (hal_millis() - startMs < ms);
}

void CFastLED::setCorrection(const CRGB &correction) {
    if (correction != CRGB(UncorrectedColor)) {
        SKETCH_NOTE("the strip's colours are true here, so setCorrection() is left out");
    }
}

void CFastLED::setTemperature(const CRGB &color) {
    for (CLEDController *strip = strips; strip != nullptr; strip = strip->next) {
        strip->setTemperature(color);
    }
}

void CFastLED::setDither(uint8_t mode) {
    if (mode != DISABLE_DITHER) {
        SKETCH_NOTE("FastLED does not dither here");
    }
}
