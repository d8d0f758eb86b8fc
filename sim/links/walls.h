/* The walls of the floor, and the ways that light takes between them. Devices cast no shadow. */
#pragma once

#include "world/device.h"

#define MOST_WALLS 4096U

typedef struct {
    double x, y;
} spot_m_t;

typedef struct {
    spot_m_t from, to;
    double reflects; /* the share of an emitter's range that is left for a way by this wall */
} wall_t;

/* One that was taken away has no length. */
static inline bool wall_stands(const wall_t *wall) {
    return wall->from.x != wall->to.x || wall->from.y != wall->to.y;
}

/* Where an emitter or a receiver looks. */
typedef struct {
    spot_m_t at, ahead; /* the second has length 1 */
    double least_cosine;
} gaze_t;

typedef enum {
    SIGHT_NONE, /* it is not aimed there */
    SIGHT_TOO_FAR,
    SIGHT_WALL,
    SIGHT_FACING_AWAY,
    SIGHT_CLEAR,
} sight_t;

/* `spread_deg` is from edge to edge. */
gaze_t gaze_of(place_t place, double turn_deg, double spread_deg);
/* Each takes an array of wall_t. */
bool walls_block(const GArray *walls, spot_m_t from, spot_m_t to);
/* Where the way ends: at the first wall, or else at `to`. */
spot_m_t walls_stop(const GArray *walls, spot_m_t from, spot_m_t to);
/* The best of the straight way and those by one reflection. */
sight_t walls_sight(const GArray *walls, const gaze_t *emitter, double range_m,
                    const gaze_t *receiver, bool may_be_straight);
