#include "walls.h"

#include "nearby.h"

#include <math.h>

/* What lies on a cone's edge is inside it, whichever way its sines were rounded. */
#define COSINE_SLACK 1e-9
/* Nor does light slip through the joint of two walls. */
#define JOINT_SLACK 1e-9

static spot_m_t way(spot_m_t from, spot_m_t to) {
    return (spot_m_t){to.x - from.x, to.y - from.y};
}

static double dot(spot_m_t a, spot_m_t b) {
    return a.x * b.x + a.y * b.y;
}

static double cross(spot_m_t a, spot_m_t b) {
    return a.x * b.y - a.y * b.x;
}

static spot_m_t along(spot_m_t from, spot_m_t step, double times) {
    return (spot_m_t){from.x + step.x * times, from.y + step.y * times};
}

static double distance(spot_m_t from, spot_m_t to) {
    return sqrt(dot(way(from, to), way(from, to)));
}

gaze_t gaze_of(place_t place, double turn_deg, double spread_deg) {
    if (spread_deg >= 360) {
        return (gaze_t){{place.x_m, place.y_m}, {1, 0}, -1 - COSINE_SLACK};
    }
    double angle = (place.heading_deg + turn_deg) * G_PI / 180;
    return (gaze_t){{place.x_m, place.y_m},
                    {cos(angle), sin(angle)},
                    cos(spread_deg * G_PI / 360) - COSINE_SLACK};
}

static bool looks_at(const gaze_t *gaze, spot_m_t spot) {
    return dot(gaze->ahead, way(gaze->at, spot)) >= gaze->least_cosine * distance(gaze->at, spot);
}

/* The share of the way at which it meets the wall, or 0 if it does not. */
static double meeting(const wall_t *wall, spot_m_t from, spot_m_t to) {
    spot_m_t side = way(wall->from, wall->to);
    double turn = cross(way(from, to), side);
    if (turn == 0) {
        return 0;
    }
    double share = cross(way(from, wall->from), side) / turn;
    double on_wall = cross(way(from, wall->from), way(from, to)) / turn;
    return share > 0 && share <= 1 && on_wall >= -JOINT_SLACK && on_wall <= 1 + JOINT_SLACK ? share
                                                                                            : 0;
}

bool walls_block(const GArray *walls, spot_m_t from, spot_m_t to) {
    for (guint i = 0; i < walls->len; i++) {
        if (meeting(&g_array_index(walls, wall_t, i), from, to) != 0) {
            return true;
        }
    }
    return false;
}

spot_m_t walls_stop(const GArray *walls, spot_m_t from, spot_m_t to) {
    double least = 1;
    for (guint i = 0; i < walls->len; i++) {
        double share = meeting(&g_array_index(walls, wall_t, i), from, to);
        least = share != 0 ? MIN(least, share) : least;
    }
    return along(from, way(from, to), least);
}

/* Of the way along the wall's line to the point nearest the spot. */
static double foot_share(const wall_t *wall, spot_m_t spot) {
    spot_m_t side = way(wall->from, wall->to);
    return dot(side, side) > 0 ? dot(way(wall->from, spot), side) / dot(side, side) : 0;
}

/* It stops just short, or a mirror made of two walls would be dark at their joint. */
static bool reaches_wall(const GArray *walls, spot_m_t from, spot_m_t bounce) {
    return !walls_block(walls, from, along(from, way(from, bounce), 1 - 1000 * JOINT_SLACK));
}

static bool reflects_to(const GArray *walls, const wall_t *wall, const gaze_t *emitter,
                        double range_m, const gaze_t *receiver) {
    spot_m_t foot = along(wall->from, way(wall->from, wall->to), foot_share(wall, receiver->at));
    spot_m_t image = along(receiver->at, way(receiver->at, foot), 2);
    if (distance(emitter->at, image) > range_m * wall->reflects + RANGE_SLACK_M ||
        !looks_at(emitter, image)) {
        return false;
    }
    double share = meeting(wall, emitter->at, image);
    spot_m_t bounce = along(emitter->at, way(emitter->at, image), share);
    return share != 0 && looks_at(receiver, bounce) && reaches_wall(walls, emitter->at, bounce) &&
           reaches_wall(walls, receiver->at, bounce);
}

static sight_t straight_sight(const GArray *walls, const gaze_t *emitter, double range_m,
                              const gaze_t *receiver) {
    if (!looks_at(emitter, receiver->at)) {
        return SIGHT_NONE;
    }
    if (distance(emitter->at, receiver->at) > range_m + RANGE_SLACK_M) {
        return SIGHT_TOO_FAR;
    }
    if (walls_block(walls, emitter->at, receiver->at)) {
        return SIGHT_WALL;
    }
    return looks_at(receiver, emitter->at) ? SIGHT_CLEAR : SIGHT_FACING_AWAY;
}

sight_t walls_sight(const GArray *walls, const gaze_t *emitter, double range_m,
                    const gaze_t *receiver, bool may_be_straight) {
    sight_t sight =
        may_be_straight ? straight_sight(walls, emitter, range_m, receiver) : SIGHT_NONE;
    for (guint i = 0; i < walls->len && sight != SIGHT_CLEAR; i++) {
        const wall_t *wall = &g_array_index(walls, wall_t, i);
        sight = wall->reflects > 0 && reflects_to(walls, wall, emitter, range_m, receiver)
                    ? SIGHT_CLEAR
                    : sight;
    }
    return sight;
}
