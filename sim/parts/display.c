#include "display.h"

#include <hal/hal.h>
#include <string.h>

/* A byte on I2C takes nine clocks, and a row begins with some commands. An LCD behind an expander
 * takes about a dozen bytes a letter. */
#define I2C_BYTE_CLOCKS 9U
#define OLED_COMMAND_BYTES 8U
#define LCD_LETTER_US 1100U
#define MOST_ROW_BYTES (1 + UINT8_MAX + DISPLAY_CAPTION_BYTES)

uint32_t display_row_us(display_desc_t desc, uint32_t khz) {
    return desc.look == DISPLAY_OLED
               ? (desc.width + OLED_COMMAND_BYTES) * I2C_BYTE_CLOCKS * 1000 / khz
               : desc.columns * LCD_LETTER_US;
}

static void publish(display_t *display) {
    display->has_news = false;
    part_publish(&display->part, EVENT_OUTPUT, display->state,
                 display_row_offset(display->desc, display->desc.rows));
}

static void go_blank(part_t *part) {
    display_t *display = (display_t *)part;
    memset(display->state + sizeof display->desc, 0,
           (size_t)display->desc.rows * display_row_bytes(display->desc));
    display->key_count = 0;
    publish(display);
}

display_t *display_add(device_t *device, const char *name, display_desc_t desc, uint32_t row_us) {
    display_t *display = part_add(device, sizeof *display, PART_DISPLAY, name, NO_PIN);
    display->part.lose_power = go_blank;
    display->desc = desc;
    display->row_us = row_us;
    display->state =
        memcpy(world_alloc(device->world, display_row_offset(desc, desc.rows)), &desc, sizeof desc);
    publish(display);
    return display;
}

static bool replace_row(display_t *display, uint8_t row, const uint8_t *bytes) {
    if (row >= display->desc.rows) {
        return false;
    }
    uint8_t *shown = display->state + display_row_offset(display->desc, row);
    if (memcmp(shown, bytes, display_row_bytes(display->desc)) != 0) {
        memcpy(shown, bytes, display_row_bytes(display->desc));
        publish(display);
    }
    return true;
}

bool display_print(display_t *display, uint8_t row, const char *text, uint8_t style) {
    uint8_t bytes[MOST_ROW_BYTES] = {style % (2 * HAL_STYLE_INVERSE)};
    for (unsigned i = 0; i < display->desc.columns && text[i] != '\0'; i++) {
        bytes[1 + i] = g_ascii_isprint(text[i]) ? (uint8_t)text[i] : '?';
    }
    return replace_row(display, row, bytes);
}

bool display_draw(display_t *display, uint8_t row, const uint8_t *columns, uint8_t count) {
    uint8_t bytes[MOST_ROW_BYTES] = {DISPLAY_BITS};
    if (count > 0) {
        memcpy(bytes + 1, columns, MIN(count, display->desc.width));
    }
    return display_look(display->desc) == DISPLAY_OLED && replace_row(display, row, bytes);
}

static void make_room_for_captions(display_t *display) {
    display_desc_t old = display->desc;
    const uint8_t *old_state = display->state;
    display_desc_t *desc = &display->desc;
    desc->width = old.width != 0 ? old.width : (uint8_t)(old.columns * DISPLAY_LETTER_PIXELS);
    desc->look |= DISPLAY_CAPTIONED;
    display->state = world_alloc(display->part.device->world, display_row_offset(*desc, old.rows));
    memcpy(display->state, desc, sizeof *desc);
    for (uint32_t row = 0; row < old.rows; row++) {
        memcpy(display->state + display_row_offset(*desc, row),
               old_state + display_row_offset(old, row), display_row_bytes(old));
    }
}

/* Makes it a row of pixels, and returns the first. NULL if there can be none. */
static uint8_t *pixels_of(display_t *display, uint8_t row) {
    if (row >= display->desc.rows || display->desc.look == DISPLAY_TERMINAL) {
        return NULL;
    }
    if (display->desc.look == display_look(display->desc)) {
        make_room_for_captions(display);
    }
    uint8_t *bytes = display->state + display_row_offset(display->desc, row);
    if (bytes[0] != DISPLAY_BITS) {
        memset(bytes, 0, display_row_bytes(display->desc));
        bytes[0] = DISPLAY_BITS;
        display->has_news = true;
    }
    return bytes + 1;
}

static void change(display_t *display, uint8_t *shown, const void *bytes, size_t size) {
    display->has_news |= memcmp(shown, bytes, size) != 0;
    memcpy(shown, bytes, size);
}

void display_place(display_t *display, uint8_t row, uint8_t x, const uint8_t *columns,
                   uint8_t count) {
    uint8_t *pixels = pixels_of(display, row);
    if (pixels != NULL && x < display->desc.width) {
        change(display, pixels + x, columns, MIN(count, (size_t)display->desc.width - x));
    }
    if (display->has_news) {
        publish(display);
    }
}

void display_caption(display_t *display, uint8_t row, const char *text) {
    char letters[DISPLAY_CAPTION_BYTES] = {0};
    uint8_t *pixels = pixels_of(display, row);
    if (pixels != NULL) {
        memcpy(letters, text, strnlen(text, sizeof letters));
        change(display, pixels + display->desc.width, letters, sizeof letters);
    }
}

void display_press_key(display_t *display, uint8_t key) {
    device_t *device = display->part.device;
    if (device_is_running(device) && key != 0 && display->key_count < DISPLAY_MOST_KEYS) {
        display->keys[display->key_count++] = key;
        device->pin_changed = true;
        device_wake(device, HAL_WAKE_PIN, device->world->now_us);
    }
}

uint8_t display_take_key(display_t *display) {
    uint8_t key = display->key_count > 0 ? display->keys[0] : 0;
    if (key != 0) {
        memmove(display->keys, display->keys + 1, --display->key_count);
    }
    return key;
}

void display_append_row(const uint8_t *state, uint32_t row, GString *out) {
    display_desc_t desc;
    memcpy(&desc, state, sizeof desc);
    const char *letters = (const char *)state + display_row_offset(desc, row) + 1;
    size_t room = desc.columns;
    if ((uint8_t)letters[-1] == DISPLAY_BITS) {
        room = desc.look != display_look(desc) ? DISPLAY_CAPTION_BYTES : 0;
        letters += desc.width;
    }
    size_t length = strnlen(letters, room);
    while (length > 0 && letters[length - 1] == ' ') {
        length--;
    }
    for (size_t i = 0; i < length; i++) {
        g_string_append_c(out, g_ascii_isprint(letters[i]) ? letters[i] : '?');
    }
}
