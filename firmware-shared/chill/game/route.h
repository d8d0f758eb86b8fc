/* A way to the exit, past the enemies, found by playing the level. */
#ifndef CHILL_ROUTE_H
#define CHILL_ROUTE_H

#include "play.h"

enum {
    ROUTE_LONGEST = 400,
    ROUTE_LEG_TICKS = 15 /* or until a door is passed */
};

typedef struct {
    int32_t count;
    spot_t goals[ROUTE_LONGEST];
} route_t;

/* True proves that the level can be finished. False proves nothing. */
bool route_find(const level_t *level, route_t *route);

#endif
