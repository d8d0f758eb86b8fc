#include "screen.h"

#include "base/text.h"

#include <string.h>

#define BEFORE_TEXT offsetof(hal_shape_t, text)

static void begin_frame(screen_t *screen) {
    screen->next.size = sizeof(screen_desc_t);
    screen->next_shapes = 0;
}

static void go_black(part_t *part) {
    begin_frame((screen_t *)part);
    screen_show((screen_t *)part);
}

screen_t *screen_add(device_t *device, const char *name, screen_desc_t desc) {
    size_t room = sizeof desc + SCREEN_MOST_SHAPES * sizeof(hal_shape_t);
    screen_t *screen = part_add(device, sizeof *screen, PART_SCREEN, name, NO_PIN);
    screen->part.lose_power = go_black;
    screen->shown.bytes = memcpy(world_alloc(device->world, room), &desc, sizeof desc);
    screen->next.bytes = memcpy(world_alloc(device->world, room), &desc, sizeof desc);
    go_black(&screen->part);
    screen->frames = 0;
    return screen;
}

void screen_load(screen_t *screen, uint8_t sprite, const uint8_t *rgba, uint32_t size) {
    const device_t *device = screen->part.device;
    TRACE(&device->world->trace, EVENT_SPRITE, .time_us = device->now_us, .device = device->index,
          .number = sprite, .data = rgba, .size = size);
}

bool screen_draw(screen_t *screen, const void *shape) {
    if (screen->next_shapes == SCREEN_MOST_SHAPES) {
        return false;
    }
    size_t size =
        BEFORE_TEXT + strnlen((const char *)shape + BEFORE_TEXT, HAL_SHAPE_TEXT_BYTES - 1);
    memcpy(screen->next.bytes + screen->next.size, shape, size);
    screen->next.size += (uint32_t)size;
    screen->next.bytes[screen->next.size++] = 0;
    screen->next_shapes++;
    return true;
}

void screen_show(screen_t *screen) {
    screen_frame_t old = screen->shown;
    screen->frames++;
    if (old.size != screen->next.size || memcmp(old.bytes, screen->next.bytes, old.size) != 0) {
        screen->shown = screen->next;
        screen->next = old;
        part_publish(&screen->part, EVENT_OUTPUT, screen->shown.bytes, screen->shown.size);
    }
    begin_frame(screen);
}

bool screen_next_shape(const uint8_t *state, uint32_t size, uint32_t *offset, hal_shape_t *shape) {
    *offset = MAX(*offset, (uint32_t)sizeof(screen_desc_t));
    if (*offset + BEFORE_TEXT >= size) {
        return false;
    }
    size_t length = strnlen((const char *)state + *offset + BEFORE_TEXT,
                            MIN(size - *offset - BEFORE_TEXT, HAL_SHAPE_TEXT_BYTES - 1));
    memcpy(shape, state + *offset, BEFORE_TEXT + length);
    shape->text[length] = '\0';
    *offset += (uint32_t)(BEFORE_TEXT + length + 1);
    return true;
}

void screen_append_texts(const uint8_t *state, uint32_t size, const char *between, GString *out) {
    hal_shape_t shape;
    gsize start = out->len;
    for (uint32_t offset = 0; screen_next_shape(state, size, &offset, &shape);) {
        if (shape.sprite == 0 && shape.text[0] != '\0') {
            text_append_line(g_string_append(out, out->len > start ? between : ""), shape.text,
                             strlen(shape.text));
        }
    }
}
