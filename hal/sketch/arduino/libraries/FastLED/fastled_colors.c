#include "fastled_colors.h"

#define HUE_SECTION 32U

void fastled_rainbow(uint8_t hue, uint8_t saturation, uint8_t value, uint8_t *rgb) {
    static const uint8_t ANCHORS[][3] PROGMEM = {
        {255, 0, 0}, {171, 85, 0}, {171, 170, 0}, {0, 255, 0}, {0, 171, 85},
        {0, 0, 255}, {85, 0, 171}, {170, 0, 85},  {255, 0, 0},
    };
    uint8_t white = dim8_video(255 - saturation);
    for (int channel = 0; channel < 3; channel++) {
        int from = pgm_read_byte(&ANCHORS[hue / HUE_SECTION][channel]);
        int to = pgm_read_byte(&ANCHORS[hue / HUE_SECTION + 1][channel]);
        uint8_t pure = (uint8_t)(from + (to - from) * (int)(hue % HUE_SECTION) / (int)HUE_SECTION);
        rgb[channel] = scale8(scale8(pure, 255 - white) + white, dim8_video(value));
    }
}

/* Red rises in the first third, then green, then blue. */
void fastled_heat(uint8_t heat, uint8_t *rgb) {
    int ramp = 4 * scale8_video(heat, 191);
    for (int channel = 0; channel < 3; channel++, ramp -= 256) {
        rgb[channel] = (uint8_t)constrain(ramp, 0, 255);
    }
}

void fastled_blur(uint8_t *pixels, uint16_t count, fract8 amount) {
    uint8_t carried[3] = {0};
    for (size_t at = 0; at < (size_t)count * 3; at++) {
        uint8_t spilled = scale8(pixels[at], amount / 2);
        pixels[at] = qadd8(scale8(pixels[at], 255 - amount), carried[at % 3]);
        carried[at % 3] = spilled;
        if (at >= 3) {
            pixels[at - 3] = qadd8(pixels[at - 3], spilled);
        }
    }
}

void fastled_load_gradient(uint8_t *palette, const uint8_t *stops) {
    uint8_t from[4];
    uint8_t to[4];
    memcpy_P(from, stops, sizeof from);
    memcpy(to, from, sizeof to);
    for (int place = 0; place <= 255; place += 255 / (FASTLED_PALETTE_SIZE - 1)) {
        while (to[0] < place) {
            memcpy(from, to, sizeof from);
            memcpy_P(to, stops += sizeof to, sizeof to);
        }
        int32_t left = to[0] > from[0] ? (to[0] - place) * INT32_C(256) / (to[0] - from[0]) : 0;
        for (int channel = 1; channel <= 3; channel++) {
            *palette++ = (uint8_t)(to[channel] + (from[channel] - to[channel]) * left / 256);
        }
    }
}

/* A channel rises by one, and falls by up to two. */
void fastled_approach(uint8_t *palette, const uint8_t *target, uint8_t most_changes) {
    for (unsigned at = 0; at < 3 * FASTLED_PALETTE_SIZE && most_changes > 0; at++) {
        int gap = target[at] - palette[at];
        palette[at] = (uint8_t)(palette[at] + constrain(gap, -2, 1));
        most_changes -= gap != 0;
    }
}

/* At 5 V, a WS2812 draws 16, 11 and 15 mA for its colours, and 1 mA when dark. */
uint32_t fastled_milliwatts(const uint8_t *pixels, uint16_t count) {
    uint32_t sum = 0;
    for (uint16_t i = 0; i < count; i++, pixels += 3) {
        sum += 16U * pixels[0] + 11U * pixels[1] + 15U * pixels[2] + 256U;
    }
    return sum * 5 / 256;
}

void fastled_show(uint8_t pin, const uint8_t *pixels, uint16_t count, bool is_one_color,
                  const uint8_t *scales) {
    if (!is_one_color && (scales[0] & scales[1] & scales[2]) == 255) {
        strip_show(pin, pixels, count);
        return;
    }
    uint8_t *frame = strip_new_frame(count);
    for (uint8_t *pixel = frame; pixel < frame + (size_t)count * 3;
         pixels += is_one_color ? 0 : 3) {
        for (int channel = 0; channel < 3; channel++) {
            *pixel++ = scale8(pixels[channel], scales[channel]);
        }
    }
    strip_show(pin, frame, count);
    free(frame);
}
