#include "play.h"

#include "noise.h"
#include "walk.h"

#include <string.h>

enum {
    ENEMY_REACH = 140,
    PRIZE_REACH = 150,
    WANDER_UNITS = 4 * TILE_UNITS, /* from its home, at the noise's peak */
    WANDER_PACE = 6                /* through the noise, in a tick */
};

static const struct {
    char tile;
    uint8_t has, speed;
    sprite_t sprite;
} RECIPES[] = {
    {TILE_START, IS_STEERED, PLAYER_SPEED, SPRITE_PENGUIN},
    {TILE_EXIT, IS_EXIT, 0, SPRITE_IGLOO},
    {TILE_COIN, IS_COIN, 0, SPRITE_COIN},
    {TILE_WANDERER, WANDERS | KILLS, 8, SPRITE_WISP},
    {TILE_FOLLOWER, FOLLOWS | KILLS, 6, SPRITE_FOX},
};

static void add_entity(play_t *play, size_t recipe, spot_t tile) {
    int32_t entity = play->count++;
    spot_t at = play_middle_of(tile);
    play->has[entity] = RECIPES[recipe].has;
    play->speeds[entity] = RECIPES[recipe].speed;
    play->bodies[entity] = (body_t){at, at, {tile.x / ROOM_STRIDE, tile.y / ROOM_STRIDE}};
    play->figures[entity].sprite = RECIPES[recipe].sprite;
    play->all_coins += RECIPES[recipe].has == IS_COIN;
}

void play_begin(play_t *play, const level_t *level) {
    memset(play, 0, sizeof *play);
    play->level = level;
    for (size_t recipe = 0; recipe < sizeof RECIPES / sizeof RECIPES[0]; recipe++) {
        for (spot_t tile = {0, 0}; tile.y < level->height; tile.y++) {
            for (tile.x = 0; tile.x < level->width; tile.x++) {
                if (level->tiles[tile.y][tile.x] == RECIPES[recipe].tile) {
                    add_entity(play, recipe, tile);
                }
            }
        }
    }
}

spot_t play_corner(const play_t *play) {
    spot_t room = play->bodies[PLAYER].room;
    return (spot_t){room.x * ROOM_STRIDE * TILE_UNITS, room.y * ROOM_STRIDE * TILE_UNITS};
}

bool play_is_near(spot_t a, spot_t b, int32_t reach) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) < reach * reach;
}

static bool is_alive_with(const play_t *play, int32_t entity, unsigned components) {
    spot_t room = play->bodies[PLAYER].room;
    return (play->has[entity] & components) != 0 && play->bodies[entity].room.x == room.x &&
           play->bodies[entity].room.y == room.y;
}

/* ---- The systems */

static spot_t wander(const play_t *play, spot_t home) {
    uint32_t along = play->ticks * WANDER_PACE;
    /* Each has two lanes of the noise, between the lattice's rows. */
    uint32_t lane = (uint32_t)(home.y * LEVEL_LARGEST_SIDE + home.x) * 16 + NOISE_ONE / 2;
    return (spot_t){home.x + noise_perlin(along, lane) * WANDER_UNITS / NOISE_ONE,
                    home.y + noise_perlin(along + NOISE_ONE / 2, lane + 2 * NOISE_ONE) *
                                 WANDER_UNITS / NOISE_ONE};
}

static void move(play_t *play, spot_t goal) {
    for (int32_t entity = 0; entity < play->count; entity++) {
        if (!is_alive_with(play, entity, IS_STEERED | FOLLOWS | WANDERS)) {
            continue;
        }
        body_t *body = &play->bodies[entity];
        figure_t *figure = &play->figures[entity];
        unsigned has = play->has[entity];
        const walker_t walker = {play->level, play->speeds[entity], (has & IS_STEERED) != 0};
        spot_t to = walk_towards(&walker, body->at,
                                 (has & FOLLOWS) != 0   ? play->bodies[PLAYER].at
                                 : (has & WANDERS) != 0 ? wander(play, body->home)
                                                        : goal);
        figure->is_walking = to.x != body->at.x || to.y != body->at.y;
        if (to.x > body->at.x + 1 || to.x < body->at.x - 1) {
            figure->faces_left = to.x < body->at.x;
        }
        body->at = to;
    }
}

static void fade(play_t *play) {
    for (int32_t entity = 0; entity < play->count; entity++) {
        if ((play->has[entity] & FADES) != 0 && ++play->figures[entity].faded == FADE_TICKS) {
            play->has[entity] = 0;
        }
    }
}

static unsigned touch(play_t *play) {
    unsigned got = 0;
    for (int32_t entity = 0; entity < play->count; entity++) {
        unsigned has = play->has[entity];
        if (!is_alive_with(play, entity, KILLS | IS_COIN | IS_EXIT) ||
            !play_is_near(play->bodies[PLAYER].at, play->bodies[entity].at,
                          (has & KILLS) != 0 ? ENEMY_REACH : PRIZE_REACH)) {
            continue;
        }
        if ((has & IS_COIN) != 0) {
            play->has[entity] = FADES;
            play->figures[entity].sprite = SPRITE_SPARKLE;
            play->coins++;
            got |= GOT_COIN;
        }
        got |= ((has & KILLS) != 0 ? GOT_CAUGHT : 0U) | ((has & IS_EXIT) != 0 ? GOT_OUT : 0U);
    }
    return (got & GOT_OUT) != 0 ? got & ~(unsigned)GOT_CAUGHT : got;
}

/* The enemies that are left behind go home, so that none waits at the door. */
static unsigned pass_door(play_t *play) {
    body_t *player = &play->bodies[PLAYER];
    spot_t tile = play_tile_of(player->at);
    if (level_tile(play->level, tile) != TILE_DOOR) {
        return 0;
    }
    spot_t way = {(tile.x - player->room.x * ROOM_STRIDE - ROOM_STRIDE / 2) / (ROOM_STRIDE / 2),
                  (tile.y - player->room.y * ROOM_STRIDE - ROOM_STRIDE / 2) / (ROOM_STRIDE / 2)};
    player->room = (spot_t){player->room.x + way.x, player->room.y + way.y};
    player->at = play_middle_of((spot_t){tile.x + way.x, tile.y + way.y});
    for (int32_t entity = PLAYER + 1; entity < play->count; entity++) {
        play->bodies[entity].at = play->bodies[entity].home;
        play->has[entity] &= (uint8_t)~FADES;
    }
    play->ticks = 0;
    return GOT_THROUGH_DOOR;
}

unsigned play_tick(play_t *play, spot_t goal) {
    play->ticks++;
    move(play, goal);
    fade(play);
    unsigned got = touch(play);
    return (got & (GOT_CAUGHT | GOT_OUT)) != 0 ? got : got | pass_door(play);
}
