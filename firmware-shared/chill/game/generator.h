/* New levels. Each has been played to its exit before it is given out. */
#ifndef CHILL_GENERATOR_H
#define CHILL_GENERATOR_H

#include "level.h"

void generator_make(level_t *level, uint32_t seed);

#endif
