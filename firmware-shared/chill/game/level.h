/* A level: a grid of rooms that share their walls, read from a drawing in text. */
#ifndef CHILL_LEVEL_H
#define CHILL_LEVEL_H

#include "lines.h"

enum {
    ROOM_STRIDE = 10,
    ROOM_SIDE = ROOM_STRIDE + 1,
    LEVEL_MOST_ROOMS = 4, /* each way */
    LEVEL_LARGEST_SIDE = LEVEL_MOST_ROOMS * ROOM_STRIDE + 1,
    LEVEL_MOST_THINGS = 200,
    LEVEL_NAME_LETTERS = 24,
    LEVEL_NAME_BYTES = 48,
    LEVEL_NO_WAY = UINT16_MAX
};

enum {
    TILE_SNOW = '.',
    TILE_WALL = '#',
    TILE_TREE = 'T',
    TILE_WATER = '~',
    TILE_DOOR = '+',
    /* Things, which stand on snow. */
    TILE_START = '@',
    TILE_EXIT = 'E',
    TILE_COIN = 'o',
    TILE_FOLLOWER = 'F',
    TILE_WANDERER = 'W'
};

typedef enum {
    LIGHT_DAY,
    LIGHT_DUSK,
    LIGHT_NIGHT,
    LIGHT_COUNT
} light_t;

extern const char *const LIGHT_NAMES[LIGHT_COUNT];

typedef struct {
    int32_t x, y;
} spot_t;

/* Right, down, left and up. */
extern const spot_t SIDES[4];

typedef struct {
    char name[LEVEL_NAME_BYTES + 1];
    light_t light;
    int32_t width, height;
    spot_t start, exit;
    char tiles[LEVEL_LARGEST_SIDE][LEVEL_LARGEST_SIDE];
} level_t;

typedef struct {
    uint16_t to[LEVEL_LARGEST_SIDE][LEVEL_LARGEST_SIDE];
} steps_t;

/* In a level that it accepts, the exit and every coin can be walked to. */
bool level_read(level_t *level, const char *text, uint32_t size, mistake_t *mistake);

/* All outside is wall. */
char level_tile(const level_t *level, spot_t tile);
bool level_blocks(char tile);
/* How far each tile is to walk, or LEVEL_NO_WAY. */
void level_count_steps(const level_t *level, spot_t from, steps_t *steps);

#endif
