/* What the game looks like. */
#ifndef CHILL_PAINT_H
#define CHILL_PAINT_H

#include "scenes.h"

/* One whole frame. */
void paint_game(const game_t *game);

/* ---- Its layers (paint_room.c) */

void paint_room(const game_t *game);
void paint_bar(const game_t *game);

#endif
