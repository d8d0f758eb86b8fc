/* The screen of a game on a PC. Its traced state is a screen_desc_t, and then each hal_shape_t of
 * the frame up to the zero that ends its text. Sprites are events of their own. */
#pragma once

#include "world/device.h"

#include <hal/hal.h>

#define SCREEN_MOST_SHAPES 4096U
#define SCREEN_LARGEST_SIDE 64U /* of a sprite */

typedef struct {
    uint16_t width, height;
} screen_desc_t;

typedef struct {
    uint8_t *bytes;
    uint32_t size;
} screen_frame_t;

typedef struct {
    part_t part;
    screen_frame_t shown, next;
    uint32_t next_shapes;
    uint64_t frames;
} screen_t;

screen_t *screen_add(device_t *device, const char *name, screen_desc_t desc);
void screen_load(screen_t *screen, uint8_t sprite, const uint8_t *rgba, uint32_t size);
/* A hal_shape_t at any address. False if the frame is full. */
bool screen_draw(screen_t *screen, const void *shape);
void screen_show(screen_t *screen);

/* Goes through a traced state; `offset` starts at 0. False at its end. */
bool screen_next_shape(const uint8_t *state, uint32_t size, uint32_t *offset, hal_shape_t *shape);
/* Its texts, with `between` between them. */
void screen_append_texts(const uint8_t *state, uint32_t size, const char *between, GString *out);
