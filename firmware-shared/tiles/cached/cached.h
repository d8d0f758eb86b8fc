/* Spreads a mode by what is new on a face, so that the whole face value is free for the game. */
#ifndef TILES_CACHED_H
#define TILES_CACHED_H

#include <stdint.h>

typedef struct {
    uint8_t mode;
    uint8_t seen[6];
} cached_t;

static inline void cached_click(cached_t *tile) {
    tile->mode = (uint8_t)((tile->mode + 1) % 4);
}

static inline void cached_hear(cached_t *tile, uint8_t face, uint8_t value) {
    if (value != tile->seen[face]) {
        tile->seen[face] = value;
        tile->mode = value % 4;
    }
}

#endif
