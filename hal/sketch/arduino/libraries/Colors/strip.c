#include "sketch_colors.h"

#include <stdlib.h>

#define LATCH_US 300U

static uint8_t latest_pin = HAL_PIN_COUNT;
static uint32_t shown_us;

static uint32_t latch_left_us(uint8_t pin) {
    uint32_t passed_us = hal_micros() - shown_us;
    return pin == latest_pin && passed_us < LATCH_US ? LATCH_US - passed_us : 0;
}

bool strip_has_latched(uint8_t pin) {
    sketch_point();
    return latch_left_us(pin) == 0;
}

void strip_show(uint8_t pin, const uint8_t *rgb, uint16_t count) {
    uint32_t left_us = latch_left_us(pin);
    if (left_us > 0) {
        hal_delay_us(left_us);
    }
    hal_pixels_show(pin, rgb, count);
    latest_pin = pin;
    shown_us = hal_micros();
}

uint8_t *strip_new_frame(uint16_t count) {
    uint8_t *frame = malloc(count > 0 ? (size_t)count * 3 : 1);
    if (frame == NULL) {
        SKETCH_FAIL("hexbench has no memory left for its copy of the strip; try --on native");
    }
    return frame;
}
