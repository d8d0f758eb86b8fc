#include "pixels.h"

#include <string.h>

static size_t bytes_of(uint16_t count) {
    return (size_t)count * 3;
}

static void publish(pixels_t *pixels) {
    part_publish(&pixels->part, EVENT_OUTPUT, pixels->rgb, (uint32_t)bytes_of(pixels->count));
}

static void go_dark(part_t *part) {
    pixels_t *pixels = (pixels_t *)part;
    memset(pixels->rgb, 0, bytes_of(pixels->count));
    publish(pixels);
}

G_GNUC_NO_INLINE static void lengthen(pixels_t *pixels, uint16_t count) {
    if (count > pixels->capacity) {
        pixels->capacity = (uint16_t)CLAMP(2 * pixels->capacity, count, UINT16_MAX);
        uint8_t *rgb = world_alloc(pixels->part.device->world, bytes_of(pixels->capacity));
        if (pixels->count > 0) {
            memcpy(rgb, pixels->rgb, bytes_of(pixels->count));
        }
        pixels->rgb = rgb;
    }
    pixels->count = count;
    publish(pixels);
}

pixels_t *pixels_add(device_t *device, const char *name, uint8_t pin, uint16_t count) {
    g_assert(count > 0);
    pixels_t *pixels = part_add(device, sizeof *pixels, PART_PIXELS, name, pin);
    pixels->part.lose_power = go_dark;
    lengthen(pixels, count);
    return pixels;
}

static inline uint64_t word_difference(const uint8_t *a, const uint8_t *b) {
    uint64_t words[2];
    memcpy(&words[0], a, sizeof words[0]);
    memcpy(&words[1], b, sizeof words[1]);
    return words[0] ^ words[1];
}

/* For a short strip the call to memcmp() would be most of the cost. */
static inline bool differs(const uint8_t *a, const uint8_t *b, size_t size) {
    uint64_t difference = 0;
    if (size < sizeof difference) {
#pragma GCC unroll 1
        for (size_t at = 0; at < size; at++) {
            difference |= a[at] ^ b[at];
        }
        return difference != 0;
    }
    size_t last = size - sizeof difference;
    difference = word_difference(a + last, b + last);
    for (size_t at = 0; at < last && LIKELY(difference == 0); at += sizeof difference) {
        difference = word_difference(a + at, b + at);
    }
    return difference != 0;
}

bool pixels_are(const pixels_t *pixels, const uint8_t *rgb, uint16_t count) {
    return LIKELY(count <= pixels->count) && !differs(pixels->rgb, rgb, bytes_of(count));
}

void pixels_show(pixels_t *pixels, const uint8_t *rgb, uint16_t count) {
    if (UNLIKELY(count > pixels->count)) {
        if (pixels->part.declared) {
            count = pixels->count;
        } else {
            lengthen(pixels, count);
        }
    }
    if (differs(pixels->rgb, rgb, bytes_of(count))) {
        memcpy(pixels->rgb, rgb, bytes_of(count));
        publish(pixels);
    }
}
