#include "route.h"

#include "noise.h"

#define TRIES 30

static unsigned walk_leg(play_t *play, spot_t goal) {
    const unsigned ends = GOT_CAUGHT | GOT_OUT | GOT_THROUGH_DOOR;
    unsigned got = 0;
    for (int tick = 0; tick < ROUTE_LEG_TICKS && (got & ends) == 0; tick++) {
        got = play_tick(play, goal);
    }
    return got;
}

/* Of standing still and the four steps, the one that survives and gets closest, give or take
 * `whim`. False if none survives. */
static bool choose_goal(const play_t *play, const steps_t *to_exit, int32_t whim, uint32_t *dice,
                        spot_t *goal) {
    spot_t here = play_tile_of(play->bodies[PLAYER].at);
    int32_t best = INT32_MAX;
    for (int side = 0; side <= 4; side++) {
        spot_t tile = side < 4 ? (spot_t){here.x + SIDES[side].x, here.y + SIDES[side].y} : here;
        int32_t cost = 4 * to_exit->to[tile.y][tile.x] + noise_roll(dice, whim);
        if (to_exit->to[tile.y][tile.x] == LEVEL_NO_WAY || cost >= best) {
            continue;
        }
        play_t trial = *play;
        if ((walk_leg(&trial, play_middle_of(tile)) & GOT_CAUGHT) == 0) {
            best = cost;
            *goal = play_middle_of(tile);
        }
    }
    return best != INT32_MAX;
}

bool route_find(const level_t *level, route_t *route) {
    steps_t to_exit;
    play_t play;
    uint32_t dice = 0;
    level_count_steps(level, level->exit, &to_exit);
    for (int32_t try = 0; try < TRIES; try++) {
        play_begin(&play, level);
        route->count = 0;
        while (route->count < ROUTE_LONGEST &&
               choose_goal(&play, &to_exit, 2 + try, &dice, &route->goals[route->count])) {
            if ((walk_leg(&play, route->goals[route->count++]) & GOT_OUT) != 0) {
                return true;
            }
        }
    }
    return false;
}
