/* The arena of a world that is all tiles. */
#pragma once

#include "pane.h"

/* ---- tile_shape.c. `radius` reaches a corner. Text comes last, since each one costs a batch. */

void tile_draw_halo(pane_t *pane, const view_device_t *device, point_t centre, float radius);
void tile_draw(pane_t *pane, const view_device_t *device, point_t centre, float radius);
void tile_draw_letters(pane_t *pane, const view_device_t *device, point_t centre, float radius);
void tile_draw_outline(pane_t *pane, const view_device_t *device, point_t centre, float radius,
                       color_t color);
/* In its own window. */
void tile_draw_large(pane_t *pane, const view_device_t *device, box_t box);

/* ---- table.c */

void table_draw(pane_t *pane, box_t box);
void table_draw_tools(pane_t *pane, box_t box);

/* ---- table_hands.c */

/* Each returns whether the table has dealt with it. */
bool table_act(pane_t *pane, spot_t spot);
bool table_key(pane_t *pane, const char *key);
/* With `held` set to what the mouse has gone down on. */
void table_press(pane_t *pane, int clicks);
void table_drag(pane_t *pane, point_t moved);
void table_release(pane_t *pane);
/* Each frame: a mouse that rests on a tile holds its button. */
void table_tick(pane_t *pane);
