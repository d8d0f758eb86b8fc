#include "walk.h"

#include "play.h"

#include <stdlib.h>

enum {
    HALF_WIDTH = 84,
    CLOSE_ENOUGH = 28 /* more than a hundredth of a room, so that a sonar's noise moves nobody */
};

static bool is_open(const walker_t *walker, spot_t at) {
    char tile = level_tile(walker->level, play_tile_of(at));
    return !level_blocks(tile) && (walker->uses_doors || tile != TILE_DOOR);
}

static bool has_room(const walker_t *walker, spot_t at) {
    return is_open(walker, (spot_t){at.x - HALF_WIDTH, at.y - HALF_WIDTH}) &&
           is_open(walker, (spot_t){at.x + HALF_WIDTH, at.y - HALF_WIDTH}) &&
           is_open(walker, (spot_t){at.x - HALF_WIDTH, at.y + HALF_WIDTH}) &&
           is_open(walker, (spot_t){at.x + HALF_WIDTH, at.y + HALF_WIDTH});
}

/* Rounded up, by Newton's method from above. */
static int32_t length_of(spot_t way) {
    int32_t square = way.x * way.x + way.y * way.y;
    int32_t length = abs(way.x) + abs(way.y);
    while (length * length > square) {
        length = (length + square / length) / 2;
    }
    return length + (length * length < square);
}

static int32_t sign_of(int32_t number) {
    return (number > 0) - (number < 0);
}

/* Where only its shoulder is in the way, it steps aside instead. */
static spot_t slip(const walker_t *walker, spot_t at, spot_t step) {
    bool goes_across = abs(step.x) >= abs(step.y);
    spot_t ahead = {goes_across ? step.x : 0, goes_across ? 0 : step.y};
    if (has_room(walker, (spot_t){at.x + ahead.x, at.y + ahead.y}) ||
        !is_open(walker, (spot_t){at.x + sign_of(ahead.x) * TILE_UNITS,
                                  at.y + sign_of(ahead.y) * TILE_UNITS})) {
        return step;
    }
    spot_t middle = play_middle_of(play_tile_of(at));
    return goes_across ? (spot_t){0, sign_of(middle.y - at.y) * walker->speed}
                       : (spot_t){sign_of(middle.x - at.x) * walker->speed, 0};
}

spot_t walk_towards(const walker_t *walker, spot_t at, spot_t goal) {
    spot_t way = {goal.x - at.x, goal.y - at.y};
    int32_t length = length_of(way);
    if (length <= CLOSE_ENOUGH) {
        return at;
    }
    spot_t step =
        slip(walker, at, (spot_t){way.x * walker->speed / length, way.y * walker->speed / length});
    at.x += has_room(walker, (spot_t){at.x + step.x, at.y}) ? step.x : 0;
    at.y += has_room(walker, (spot_t){at.x, at.y + step.y}) ? step.y : 0;
    return at;
}
