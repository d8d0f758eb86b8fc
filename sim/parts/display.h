/* An OLED, a character LCD or a terminal. Its traced state is a display_desc_t, and then for each
 * row a byte of style and its letters, or DISPLAY_BITS and its columns of pixels. */
#pragma once

#include "world/device.h"

#define DISPLAY_BITS 0xFFU
#define DISPLAY_LETTER_PIXELS 6U /* on an OLED; a row is 8 high */
#define DISPLAY_MOST_KEYS 64U
#define DISPLAY_USUAL_KHZ 400U

enum {
    DISPLAY_OLED,
    DISPLAY_LCD,
    DISPLAY_TERMINAL
};

typedef struct {
    uint8_t look, columns, rows;
    uint8_t width; /* in pixels, of an OLED; else 0 */
} display_desc_t;

typedef struct {
    part_t part;
    display_desc_t desc;
    uint32_t row_us; /* to draw */
    uint8_t *state;
    uint8_t keys[DISPLAY_MOST_KEYS];
    uint8_t key_count;
} display_t;

static inline uint32_t display_row_bytes(display_desc_t desc) {
    return 1U + MAX(desc.columns, desc.width);
}

static inline uint32_t display_row_offset(display_desc_t desc, uint32_t row) {
    return (uint32_t)sizeof desc + row * display_row_bytes(desc);
}

static inline display_desc_t display_oled(uint8_t width, uint8_t height) {
    return (display_desc_t){DISPLAY_OLED, (uint8_t)(width / DISPLAY_LETTER_PIXELS), height / 8,
                            width};
}

static inline display_desc_t display_lcd(uint8_t columns, uint8_t rows) {
    return (display_desc_t){DISPLAY_LCD, columns, rows, 0};
}

/* Of an OLED on a bus of that speed, or of an LCD. */
uint32_t display_row_us(display_desc_t desc, uint32_t khz);
display_t *display_add(device_t *device, const char *name, display_desc_t desc, uint32_t row_us);
/* Both return false if it has no such row. */
bool display_print(display_t *display, uint8_t row, const char *text, uint8_t style);
bool display_draw(display_t *display, uint8_t row, const uint8_t *columns, uint8_t count);
/* A key that finds the queue full is lost. */
void display_press_key(display_t *display, uint8_t key);
uint8_t display_take_key(display_t *display);

/* From a traced state, without the spaces at its end. A row of pixels has no text. */
void display_append_row(const uint8_t *state, uint32_t row, GString *out);
