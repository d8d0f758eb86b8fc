/* One step among the walls. */
#ifndef CHILL_WALK_H
#define CHILL_WALK_H

#include "level.h"

typedef struct {
    const level_t *level;
    int32_t speed;
    bool uses_doors;
} walker_t;

/* At most `speed` from `at`. It slides along walls, and slips round their corners. */
spot_t walk_towards(const walker_t *walker, spot_t at, spot_t goal);

#endif
