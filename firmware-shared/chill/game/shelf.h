/* The files that come with the game: its levels and its sprites. */
#ifndef CHILL_SHELF_H
#define CHILL_SHELF_H

#include "level.h"
#include "sprite.h"

typedef struct {
    char file[24];
    mistake_t mistake; /* its line is 0 if the whole file is meant */
} trouble_t;

/* Those called level1.txt and so on, if there are any, or else the game's own. */
int32_t shelf_count_levels(void);
/* Levels count from 1. Both log their trouble. */
bool shelf_read_level(int32_t number, level_t *level, trouble_t *trouble);
bool shelf_load_sprites(trouble_t *trouble);

/* The screen's number for a frame, which may be any number. */
uint8_t shelf_frame(sprite_t sprite, uint32_t frame);

#endif
