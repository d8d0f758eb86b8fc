/* Shapes on the screen, in pixels. Colours are 0xRRGGBBAA. */
#ifndef CHILL_BRUSH_H
#define CHILL_BRUSH_H

#include "play.h"

enum {
    TILE_PIXELS = 48,
    BAR_PIXELS = 40, /* above the room */
    SCREEN_WIDTH = ROOM_SIDE * TILE_PIXELS,
    SCREEN_HEIGHT = SCREEN_WIDTH + BAR_PIXELS,
    SCREEN_MIDDLE = SCREEN_WIDTH / 2
};

#define WHITE 0xFFFFFFFFU
#define PALE 0xB9CBEAFFU
#define GOLD 0xFFD45EFFU
#define NAVY 0x16203AFFU

static inline uint32_t with_opacity(uint32_t colour, int32_t opacity) {
    return (colour & 0xFFFFFF00U) | (uint8_t)opacity;
}

/* Of a place that is measured from the room's corner. */
spot_t brush_pixel_of(spot_t at);

void brush_box(int32_t x, int32_t y, int32_t width, int32_t height, uint32_t colour);
void brush_pill(spot_t middle, int32_t width, int32_t height, uint32_t colour);
void brush_sprite(sprite_t sprite, uint32_t frame, spot_t middle, int32_t side, bool is_mirrored,
                  uint32_t tint);
/* About its middle; or starting at `left`. */
void brush_text(spot_t middle, int32_t height, uint32_t colour, const char *format, ...);
void brush_label(spot_t left, int32_t height, uint32_t colour, const char *format, ...);

#endif
