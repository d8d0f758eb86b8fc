/* Finds the devices within range of one, in time that depends on their number and not on the size
 * of the world. */
#pragma once

#include "world/device.h"

typedef struct nearby nearby_t;

nearby_t *nearby_new(const world_t *world);
void nearby_free(nearby_t *nearby);
/* After a device moved or was added. */
void nearby_follow(nearby_t *nearby, const device_t *device);
/* The same for any number of them; the next search then sorts them all. */
void nearby_forget(nearby_t *nearby);
/* The other devices in range, in the world's order. The array is reused by the next call. */
const GPtrArray *nearby_find(nearby_t *nearby, const device_t *centre, double range_m);

static inline double distance_squared(const device_t *a, const device_t *b) {
    double dx = a->place.x_m - b->place.x_m;
    double dy = a->place.y_m - b->place.y_m;
    return dx * dx + dy * dy;
}

/* A grid with spacing equal to the range is in range, whichever way its sines were rounded. */
#define RANGE_SLACK_M 1e-6

static inline bool is_in_range(const device_t *a, const device_t *b, double range_m) {
    return distance_squared(a, b) <= (range_m + RANGE_SLACK_M) * (range_m + RANGE_SLACK_M);
}
