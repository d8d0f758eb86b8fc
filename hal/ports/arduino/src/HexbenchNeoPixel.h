/* hal_pixels_show() on WS2812 strips, through the Adafruit NeoPixel library. */
#ifndef HEXBENCH_NEOPIXEL_H
#define HEXBENCH_NEOPIXEL_H

#include <Adafruit_NeoPixel.h>

#include "Hexbench.h"

#ifndef HEXBENCH_PIXEL_TYPE
#define HEXBENCH_PIXEL_TYPE (NEO_GRB + NEO_KHZ800)
#endif

// NOLINTBEGIN(misc-definitions-in-headers): a sketch chooses its drivers by including them
namespace hexbench_neopixel {

/* Made when firmware first shows something on its pin. */
struct Strip {
    Adafruit_NeoPixel pixels; // NOLINT(misc-non-private-member-variables-in-classes)
    Strip *next;              // NOLINT(misc-non-private-member-variables-in-classes)

    Strip(uint8_t pin, Strip *next) : pixels(0, pin, HEXBENCH_PIXEL_TYPE), next(next) {
        pixels.begin();
    }

    /* Gives NULL when memory has run out, where a core's own may stop the board or go on at 0. */
    static void *operator new(size_t size) noexcept {
        return malloc(size);
    }

    static void operator delete(void *strip) {
        free(strip);
    }
};

static Strip *strip_on(uint8_t pin) {
    static Strip *first;
    for (Strip *strip = first; strip != NULL; strip = strip->next) {
        if (strip->pixels.getPin() == pin) {
            return strip;
        }
    }
    Strip *strip = new Strip(pin, first);
    first = strip != NULL ? strip : first;
    return strip;
}

} // namespace hexbench_neopixel

bool hexbench_has_pixels(void) {
    return true;
}

void board_pixels_show(uint8_t pin, const uint8_t *rgb, uint16_t count) {
    /* The library counts a strip's bytes in 16 bits, and a pixel may have four. */
    const uint16_t MOST_PIXELS = 0xFFFFU / 4;
    pin = hexbench_usable_pin(pin);
    if (pin == HEXBENCH_NO_PIN || count == 0) {
        return;
    }
    hexbench_neopixel::Strip *strip = hexbench_neopixel::strip_on(pin);
    if (strip == NULL) {
        return;
    }
    count = count < MOST_PIXELS ? count : MOST_PIXELS;
    if (count > strip->pixels.numPixels()) {
        strip->pixels.updateLength(count);
    }
    for (uint16_t i = 0; i < count; i++, rgb += 3) {
        strip->pixels.setPixelColor(i, rgb[0], rgb[1], rgb[2]);
    }
    strip->pixels.show();
}
// NOLINTEND(misc-definitions-in-headers)

#endif
