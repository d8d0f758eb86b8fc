/* A level in play. An entity is a number; what it does follows from the components that it has. */
#ifndef CHILL_PLAY_H
#define CHILL_PLAY_H

#include "level.h"
#include "sprite.h"

enum {
    TICK_MS = 16,
    TILE_UNITS = 256, /* places are in these, from the level's top left corner */
    PLAYER = 0,       /* its entity */
    PLAYER_SPEED = 18 /* units a tick */
};

/* Components, beside the place and the look that all have. */
enum {
    IS_STEERED = 1,
    FOLLOWS = 2,
    WANDERS = 4,
    KILLS = 8,
    IS_COIN = 16,
    IS_EXIT = 32,
    FADES = 64
};

/* What a tick brought. */
enum {
    GOT_COIN = 1,
    GOT_CAUGHT = 2,
    GOT_OUT = 4,
    GOT_THROUGH_DOOR = 8
};

#define FADE_TICKS 24

typedef struct {
    spot_t at, home;
    spot_t room; /* its column and row */
} body_t;

typedef struct {
    sprite_t sprite;
    bool faces_left, is_walking;
    uint8_t faded; /* ticks */
} figure_t;

typedef struct {
    const level_t *level;
    uint32_t ticks; /* in this room */
    int32_t coins, all_coins;
    int32_t count;
    uint8_t has[LEVEL_MOST_THINGS]; /* 0 once it is gone */
    uint8_t speeds[LEVEL_MOST_THINGS];
    body_t bodies[LEVEL_MOST_THINGS];
    figure_t figures[LEVEL_MOST_THINGS];
} play_t;

void play_begin(play_t *play, const level_t *level);
/* The player walks towards `goal`. Only its room is alive. Returns GOT_ bits. */
unsigned play_tick(play_t *play, spot_t goal);

/* The top left corner of the player's room. */
spot_t play_corner(const play_t *play);
bool play_is_near(spot_t a, spot_t b, int32_t reach);

static inline spot_t play_tile_of(spot_t at) {
    return (spot_t){at.x / TILE_UNITS, at.y / TILE_UNITS};
}

static inline spot_t play_middle_of(spot_t tile) {
    return (spot_t){tile.x * TILE_UNITS + TILE_UNITS / 2, tile.y * TILE_UNITS + TILE_UNITS / 2};
}

#endif
