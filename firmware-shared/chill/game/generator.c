#include "generator.h"

#include "noise.h"
#include "route.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CLUTTER = 12,     /* tries at a clump in a room */
    ELBOW_ROOM = 2,   /* tiles from a door or the start that no clump takes */
    SAFE_DISTANCE = 5 /* and no enemy */
};

/* A level as text, so that it passes the checks that a person's does. */
typedef struct {
    uint32_t dice;
    spot_t rooms;
    char rows[LEVEL_LARGEST_SIDE][LEVEL_LARGEST_SIDE + 1];
} draft_t;

static int32_t roll_inside(draft_t *draft, int32_t room) {
    return room * ROOM_STRIDE + 1 + noise_roll(&draft->dice, ROOM_STRIDE - 1);
}

static bool is_free(const draft_t *draft, spot_t room, spot_t at, int32_t distance) {
    for (int32_t y = room.y * ROOM_STRIDE; y <= (room.y + 1) * ROOM_STRIDE; y++) {
        for (int32_t x = room.x * ROOM_STRIDE; x <= (room.x + 1) * ROOM_STRIDE; x++) {
            if ((draft->rows[y][x] == TILE_DOOR || draft->rows[y][x] == TILE_START) &&
                abs(x - at.x) + abs(y - at.y) <= distance) {
                return false;
            }
        }
    }
    return draft->rows[at.y][at.x] == TILE_SNOW;
}

/* Clumps that touch make corridors, in which nobody gets past an enemy. */
static bool stands_apart(const draft_t *draft, spot_t at, spot_t own) {
    for (int32_t i = 0; i < 9; i++) {
        spot_t near = {at.x + i % 3 - 1, at.y + i / 3 - 1};
        if (near.x % ROOM_STRIDE != 0 && near.y % ROOM_STRIDE != 0 &&
            (near.x != own.x || near.y != own.y) && level_blocks(draft->rows[near.y][near.x])) {
            return false;
        }
    }
    return true;
}

/* Puts a clump of up to `size` on a free place, if it finds one. */
static void put(draft_t *draft, spot_t room, char tile, int32_t size, int32_t distance) {
    spot_t at;
    int tries = 40;
    do {
        at.x = roll_inside(draft, room.x);
        at.y = roll_inside(draft, room.y);
    } while (!is_free(draft, room, at, distance) && --tries > 0);
    spot_t way = SIDES[noise_roll(&draft->dice, 4)];
    for (; size > 0 && is_free(draft, room, at, distance) &&
           (!level_blocks(tile) || stands_apart(draft, at, (spot_t){at.x - way.x, at.y - way.y}));
         size--) {
        draft->rows[at.y][at.x] = tile;
        at = (spot_t){at.x + way.x, at.y + way.y};
    }
}

static void build_walls(draft_t *draft) {
    memset(draft->rows, '\n', sizeof draft->rows);
    for (int32_t y = 0; y <= draft->rooms.y * ROOM_STRIDE; y++) {
        for (int32_t x = 0; x <= draft->rooms.x * ROOM_STRIDE; x++) {
            draft->rows[y][x] =
                x % ROOM_STRIDE == 0 || y % ROOM_STRIDE == 0 ? TILE_WALL : TILE_SNOW;
        }
    }
}

/* A door to the left or upwards from each room joins them all. */
static void add_door(draft_t *draft, spot_t room) {
    spot_t corner = {room.x * ROOM_STRIDE, room.y * ROOM_STRIDE};
    if (room.x > 0 && (room.y == 0 || noise_roll(&draft->dice, 2) == 0)) {
        draft->rows[roll_inside(draft, room.y)][corner.x] = TILE_DOOR;
    } else if (room.y > 0) {
        draft->rows[corner.y][roll_inside(draft, room.x)] = TILE_DOOR;
    } else {
        put(draft, room, TILE_START, 1, ELBOW_ROOM);
    }
}

static void furnish(draft_t *draft, spot_t room, int32_t clutter) {
    static const char CLUMPS[] = {TILE_TREE, TILE_TREE, TILE_WATER, TILE_WALL};
    if (room.x == draft->rooms.x - 1 && room.y == draft->rooms.y - 1) {
        put(draft, room, TILE_EXIT, 1, SAFE_DISTANCE);
    }
    for (int32_t i = 0; i < clutter; i++) {
        char tile = CLUMPS[noise_roll(&draft->dice, sizeof CLUMPS)];
        put(draft, room, tile, tile == TILE_TREE ? 1 : 2 + noise_roll(&draft->dice, 2), ELBOW_ROOM);
    }
    put(draft, room, TILE_COIN, 3, 1);
    put(draft, room, TILE_COIN, 1, 1);
    if (clutter > 0) {
        put(draft, room, TILE_WANDERER, 1, SAFE_DISTANCE);
    }
    if (clutter > 0 && room.x + room.y > 0) {
        put(draft, room, noise_roll(&draft->dice, 3) > 0 ? TILE_FOLLOWER : TILE_WANDERER, 1,
            SAFE_DISTANCE);
    }
}

static bool try_draft(draft_t *draft, int32_t clutter, level_t *level) {
    int32_t rooms = draft->rooms.x * draft->rooms.y;
    build_walls(draft);
    for (int32_t i = 0; i < rooms; i++) {
        add_door(draft, (spot_t){i % draft->rooms.x, i / draft->rooms.x});
    }
    for (int32_t i = 0; i < rooms; i++) {
        furnish(draft, (spot_t){i % draft->rooms.x, i / draft->rooms.x}, clutter);
    }
    mistake_t mistake;
    route_t route;
    return level_read(level, (const char *)draft->rows, sizeof draft->rows, &mistake) &&
           route_find(level, &route);
}

void generator_make(level_t *level, uint32_t seed) {
    static const spot_t SIZES[] = {{2, 1}, {3, 1}, {1, 3}, {2, 2}, {2, 2}, {3, 2}};
    draft_t draft = {.dice = noise_hash(seed, 1)};
    draft.rooms = SIZES[noise_roll(&draft.dice, sizeof SIZES / sizeof SIZES[0])];
    /* Drafts get emptier, down to bare rooms, so this ends. */
    for (int32_t failures = 0; !try_draft(&draft, CLUTTER - failures / 8, level);) {
        failures++;
    }
    level->light = (light_t)noise_roll(&draft.dice, LIGHT_COUNT);
    (void)snprintf(level->name, sizeof level->name, "Land %lu", (unsigned long)seed);
}
