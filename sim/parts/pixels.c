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

/* The wide loads of memcmp() stall on bytes that firmware has only just stored. */
static inline bool differs(const uint8_t *a, const uint8_t *b, size_t size) {
    size_t at = 0;
    for (; at + sizeof(uint64_t) <= size; at += sizeof(uint64_t)) {
        if (word_difference(a + at, b + at) != 0) {
            return true;
        }
    }
#pragma GCC unroll 1
    for (; at < size; at++) {
        if (a[at] != b[at]) {
            return true;
        }
    }
    return false;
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

void pixels_show_unwatched(pixels_t *pixels, const uint8_t *rgb) {
    memcpy(pixels->rgb, rgb, bytes_of(pixels->count));
}
