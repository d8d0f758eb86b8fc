/* Colours of 16 bits: a spare one, then five each of red, green and blue. */
#include "blinks.h"

#define FULL 31U

static uint16_t pack(uint8_t red, uint8_t green, uint8_t blue) {
    return (uint16_t)(1U | (unsigned)red << 1 | (unsigned)green << 6 | (unsigned)blue << 11);
}

static uint8_t scale(uint8_t level, uint8_t brightness) {
    uint16_t product = (uint16_t)(level * brightness);
#ifdef BGA_CUSTOM_BLINKLIB
    return (uint8_t)((product + level) >> 8);
#else
    /* The same as dividing by 255, which an AVR is slow at. */
    return (uint8_t)((product + 1U + (product >> 8)) >> 8);
#endif
}

void blinks_set_color(uint16_t color, uint8_t face) {
    if (blinks_is_face(face)) {
        blinks_look.colors[face] = color & 0xFFFEU;
    }
}

void blinks_set_colors(uint16_t color) {
    for (uint8_t face = 0; face < HAL_FACE_COUNT; face++) {
        blinks_look.colors[face] = color & 0xFFFEU;
    }
}

uint16_t blinks_dim(uint16_t color, uint8_t brightness) {
    return pack(scale(color >> 1 & FULL, brightness), scale(color >> 6 & FULL, brightness),
                scale((uint8_t)(color >> 11), brightness));
}

/* Each channel gains a share of what it lacks, so none can carry into the next. */
uint16_t blinks_lighten(uint16_t color, uint8_t brightness) {
    return (uint16_t)((color & 0xFFFEU) + blinks_dim((uint16_t)~color, brightness));
}

uint16_t blinks_rgb(uint8_t red, uint8_t green, uint8_t blue) {
    return pack(red >> 3, green >> 3, blue >> 3);
}

static uint8_t share(uint8_t whole, uint8_t part) {
    return (uint8_t)((unsigned)whole * part >> 8);
}

uint16_t blinks_hsb(uint8_t hue, uint8_t saturation, uint8_t brightness) {
    if (saturation == 0) {
        return blinks_rgb(brightness, brightness, brightness);
    }
    uint8_t along = (uint8_t)(hue * 6U);
    uint8_t low = share(brightness, (uint8_t)~saturation);
    uint8_t falling = share(brightness, (uint8_t)~share(saturation, along));
    uint8_t rising = share(brightness, (uint8_t)~share(saturation, (uint8_t)~along));
    switch (hue * 6U >> 8) {
    case 0:
        return blinks_rgb(brightness, rising, low);
    case 1:
        return blinks_rgb(falling, brightness, low);
    case 2:
        return blinks_rgb(low, brightness, rising);
    case 3:
        return blinks_rgb(low, falling, brightness);
    case 4:
        return blinks_rgb(rising, low, brightness);
    default:
        return blinks_rgb(brightness, low, falling);
    }
}
