#include "neopixel.h"

#include <Arduino.h>

#define BYTE_US 10U /* at 800 kHz */
#define HUE_STEPS (6 * 255)

/* Channels count as a colour's bytes do. */
enum {
    BLUE,
    GREEN,
    RED,
    WHITE
};

static uint8_t place_of(const neopixel_t *strip, uint8_t channel) {
    return strip->type >> 2 * channel & 3;
}

static uint8_t channels_of(const neopixel_t *strip) {
    return place_of(strip, WHITE) == place_of(strip, RED) ? 3 : 4;
}

static uint8_t *pixel_at(const neopixel_t *strip, uint16_t index) {
    return strip->bytes + (size_t)index * channels_of(strip);
}

void neopixel_resize(neopixel_t *strip, uint16_t count) {
    free(strip->bytes);
    bool fits = count > 0 && count <= SIZE_MAX / channels_of(strip);
    strip->bytes = fits ? calloc(count, channels_of(strip)) : NULL;
    strip->count = strip->bytes != NULL ? count : 0;
}

void neopixel_copy(neopixel_t *to, const neopixel_t *from) {
    free(to->bytes);
    *to = *from;
    to->bytes = NULL;
    neopixel_resize(to, from->count);
    if (to->bytes != NULL) {
        memcpy(to->bytes, from->bytes, (size_t)to->count * channels_of(to));
    }
}

void neopixel_set_type(neopixel_t *strip, uint16_t type) {
    uint8_t channels = channels_of(strip);
    strip->type = type;
    if (channels != channels_of(strip)) {
        neopixel_resize(strip, strip->count);
    }
}

void neopixel_fill(neopixel_t *strip, uint32_t color, uint16_t first, uint16_t count) {
    uint8_t pixel[4] = {0};
    uint8_t channels = channels_of(strip);
    for (uint8_t channel = 0; channel < channels; channel++, color >>= 8) {
        pixel[place_of(strip, channel)] = color_scale((uint8_t)color, strip->brightness);
    }
    for (; count > 0 && first < strip->count; count--) {
        memcpy(pixel_at(strip, first++), pixel, channels);
    }
}

uint32_t neopixel_get(const neopixel_t *strip, uint16_t index) {
    uint32_t color = 0;
    for (uint8_t channel = channels_of(strip); index < strip->count && channel-- > 0;) {
        unsigned level =
            pixel_at(strip, index)[place_of(strip, channel)] * 256U / (strip->brightness + 1U);
        color = color << 8 | min(level, 255U);
    }
    return color;
}

void neopixel_dim(neopixel_t *strip, uint8_t brightness) {
    for (size_t i = 0;
         brightness != strip->brightness && i < (size_t)strip->count * channels_of(strip); i++) {
        unsigned level = strip->bytes[i] * (brightness + 1U) / (strip->brightness + 1U);
        strip->bytes[i] = (uint8_t)min(level, 255U);
    }
    strip->brightness = brightness;
}

/* `rgb` may be the strip's own bytes. White adds to all three. */
static void to_rgb(const neopixel_t *strip, uint8_t *rgb) {
    uint8_t channels = channels_of(strip);
    for (uint16_t i = 0; i < strip->count; i++) {
        uint8_t pixel[4] = {0};
        memcpy(pixel, pixel_at(strip, i), channels);
        uint8_t white = channels > WHITE ? pixel[place_of(strip, WHITE)] : 0;
        for (uint8_t channel = RED + 1; channel-- > 0;) {
            *rgb++ = (uint8_t)min(pixel[place_of(strip, channel)] + white, 255);
        }
    }
}

static void back_from_rgb(const neopixel_t *strip) {
    for (uint16_t i = 0; i < strip->count; i++) {
        uint8_t rgb[3];
        uint8_t *pixel = pixel_at(strip, i);
        memcpy(rgb, pixel, sizeof rgb);
        for (uint8_t channel = 0; channel < (uint8_t)WHITE; channel++) {
            pixel[place_of(strip, channel)] = rgb[RED - channel];
        }
    }
}

void neopixel_show(neopixel_t *strip) {
    sketch_point();
    if (!strip->has_begun || strip->pin < 0 || strip->count == 0) {
        SKETCH_NOTE(
            "a NeoPixel strip shows nothing without begin(), a pin, and memory for its pixels");
        return;
    }
    /* An Uno has no room for a copy, so three channels are sorted in place. */
    bool has_white = channels_of(strip) > WHITE;
    uint8_t *rgb = has_white ? strip_new_frame(strip->count) : strip->bytes;
    to_rgb(strip, rgb);
    strip_show((uint8_t)strip->pin, rgb, strip->count);
    if (has_white) {
        free(rgb);
    } else {
        back_from_rgb(strip);
    }
    unsigned further_bytes = channels_of(strip) * ((strip->type & NEO_KHZ400) != 0 ? 2U : 1U) - 3;
    sketch_busy_us((uint32_t)strip->count * further_bytes * BYTE_US);
}

uint32_t neopixel_hsv(uint16_t hue, uint8_t saturation, uint8_t value) {
    int step = (int)(((uint32_t)hue * HUE_STEPS + 0x8000U) >> 16);
    uint32_t color = 0;
    for (int third = 3; third > 0; third--) {
        int height = abs((step + third * (HUE_STEPS / 3)) % HUE_STEPS - HUE_STEPS / 2) - 255;
        uint8_t pure = (uint8_t)constrain(height, 0, 255);
        color = color << 8 |
                color_scale((uint8_t)(color_scale(pure, saturation) + 255 - saturation), value);
    }
    return color;
}

uint32_t neopixel_gamma(uint32_t color) {
    uint32_t result = 0;
    for (uint8_t shift = 0; shift < 32; shift += 8) {
        result |= (uint32_t)color_gamma((uint8_t)(color >> shift)) << shift;
    }
    return result;
}
