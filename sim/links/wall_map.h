/* Finds the walls near a place, in time that depends on their number and not on all the floor's. */
#pragma once

#include "walls.h"

typedef struct wall_map wall_map_t;

/* It reads `walls`, an array of wall_t, and does not own it. */
wall_map_t *wall_map_new(const GArray *walls);
void wall_map_free(wall_map_t *map);
/* After a wall was added or changed. */
void wall_map_forget(wall_map_t *map);
/* At least the walls that touch the box with those two corners, each once. The array is reused by
 * the next call. */
const GArray *wall_map_find(wall_map_t *map, spot_m_t corner, spot_m_t opposite);
