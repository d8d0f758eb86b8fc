/* Sprites, read from drawings in text. */
#ifndef CHILL_SPRITE_H
#define CHILL_SPRITE_H

#include "lines.h"

enum {
    SPRITE_SIDE = 16,
    SPRITE_MOST_FRAMES = 4
};

typedef enum {
    SPRITE_SNOW,
    SPRITE_WALL,
    SPRITE_TREE,
    SPRITE_WATER,
    SPRITE_DOOR,
    SPRITE_PENGUIN,
    SPRITE_IGLOO,
    SPRITE_COIN,
    SPRITE_FOX,
    SPRITE_WISP,
    SPRITE_SPARKLE,
    SPRITE_COUNT
} sprite_t;

typedef struct {
    uint32_t frames;
    uint8_t rgba[SPRITE_MOST_FRAMES][SPRITE_SIDE][SPRITE_SIDE][4];
} sheet_t;

/* Colours as "k: #rrggbb" or "k: #rrggbbaa", then the frames side by side with space between. */
bool sprite_read(sheet_t *sheet, const char *text, uint32_t size, mistake_t *mistake);

#endif
