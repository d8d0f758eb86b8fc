#include "brush.h"

#include "shelf.h"

#include <hal/hal.h>
#include <stdarg.h>
#include <stdio.h>

spot_t brush_pixel_of(spot_t at) {
    /* Kept above 0, where division rounds all places the same way. */
    const int32_t tiles = LEVEL_LARGEST_SIDE;
    return (spot_t){(at.x + tiles * TILE_UNITS) * TILE_PIXELS / TILE_UNITS - tiles * TILE_PIXELS,
                    (at.y + tiles * TILE_UNITS) * TILE_PIXELS / TILE_UNITS - tiles * TILE_PIXELS +
                        BAR_PIXELS};
}

static hal_shape_t shape_of(int32_t x, int32_t y, int32_t width, int32_t height, uint32_t colour) {
    return (hal_shape_t){.x = (int16_t)x,
                         .y = (int16_t)y,
                         .width = (int16_t)width,
                         .height = (int16_t)height,
                         .rgba = {(uint8_t)(colour >> 24), (uint8_t)(colour >> 16),
                                  (uint8_t)(colour >> 8), (uint8_t)colour}};
}

void brush_box(int32_t x, int32_t y, int32_t width, int32_t height, uint32_t colour) {
    hal_shape_t shape = shape_of(x, y, width, height, colour);
    hal_screen_draw(&shape);
}

void brush_pill(spot_t middle, int32_t width, int32_t height, uint32_t colour) {
    hal_shape_t shape =
        shape_of(middle.x - width / 2, middle.y - height / 2, width, height, colour);
    shape.flags = HAL_SHAPE_ROUND;
    hal_screen_draw(&shape);
}

void brush_sprite(sprite_t sprite, uint32_t frame, spot_t middle, int32_t side, bool is_mirrored,
                  uint32_t tint) {
    hal_shape_t shape = shape_of(middle.x - side / 2, middle.y - side / 2, side, side, tint);
    shape.sprite = shelf_frame(sprite, frame);
    shape.flags = is_mirrored ? HAL_SHAPE_MIRRORED : 0;
    hal_screen_draw(&shape);
}

static void write_text(spot_t at, int32_t height, uint32_t colour, uint8_t flags,
                       const char *format, va_list arguments) {
    hal_shape_t shape = shape_of(at.x, at.y - height / 2, 0, height, colour);
    shape.flags = flags;
    (void)vsnprintf(shape.text, sizeof shape.text, format, arguments);
    hal_screen_draw(&shape);
}

void brush_text(spot_t middle, int32_t height, uint32_t colour, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_text(middle, height, colour, HAL_SHAPE_CENTRED, format, arguments);
    va_end(arguments);
}

void brush_label(spot_t left, int32_t height, uint32_t colour, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_text(left, height, colour, 0, format, arguments);
    va_end(arguments);
}
