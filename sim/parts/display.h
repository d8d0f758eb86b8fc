/* An OLED, a character LCD or a terminal. Its traced state is a display_desc_t, and then for each
 * row a byte of style and its letters, or DISPLAY_BITS and its columns of pixels, which a
 * caption may follow. */
#pragma once

#include "world/device.h"

#define DISPLAY_BITS 0xFFU
#define DISPLAY_LETTER_PIXELS 6U /* on an OLED; a row is 8 high */
#define DISPLAY_CAPTION_BYTES 40U
#define DISPLAY_MOST_KEYS 64U
#define DISPLAY_USUAL_KHZ 400U

enum {
    DISPLAY_OLED,
    DISPLAY_LCD,
    DISPLAY_TERMINAL,
    DISPLAY_CAPTIONED = 4 /* added to the look, from the first use of a caption on */
};

typedef struct {
    uint8_t look, columns, rows;
    uint8_t width; /* in pixels, or 0 if it shows only letters */
} display_desc_t;

typedef struct {
    part_t part;
    display_desc_t desc;
    uint32_t row_us; /* to draw */
    uint8_t *state;
    bool has_news;
    uint8_t keys[DISPLAY_MOST_KEYS];
    uint8_t key_count;
} display_t;

static inline uint8_t display_look(display_desc_t desc) {
    return desc.look & (uint8_t)~DISPLAY_CAPTIONED;
}

static inline uint32_t display_row_bytes(display_desc_t desc) {
    return 1U + MAX(desc.columns, desc.width) +
           (desc.look != display_look(desc) ? DISPLAY_CAPTION_BYTES : 0);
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
/* Both do nothing on a terminal, or outside the display. */
void display_place(display_t *display, uint8_t row, uint8_t x, const uint8_t *columns,
                   uint8_t count);
void display_caption(display_t *display, uint8_t row, const char *text);
/* A key that finds the queue full is lost. */
void display_press_key(display_t *display, uint8_t key);
uint8_t display_take_key(display_t *display);

/* From a traced state, without the spaces at its end. A row of pixels has its caption. */
void display_append_row(const uint8_t *state, uint32_t row, GString *out);
