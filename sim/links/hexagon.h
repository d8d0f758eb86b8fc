/* Where tiles lie. A tile's face 0 points along its heading, and the others follow clockwise. */
#pragma once

#include "world/device.h"

#define TILE_PITCH_M 0.04 /* between the middles of two that touch */
#define TILE_FACES 6
#define NO_FACE (-1)

/* On the table's grid: q counts to the right, and r up and to the right. */
typedef struct {
    int32_t q, r;
} cell_t;

/* `side` counts clockwise from the right. */
cell_t cell_beside(cell_t cell, int side);
place_t cell_place(cell_t cell);
cell_t cell_nearest(place_t place);
/* The cell of that number, counting outwards from { 0, 0 } ring by ring. */
cell_t cell_of_spiral(uint32_t number);

static inline gint64 cell_key(cell_t cell) {
    return (gint64)cell.q * 0x9E3779B1 + cell.r;
}

/* The face of the first that could talk to one of the second, or NO_FACE. */
int face_towards(place_t from, place_t to);
