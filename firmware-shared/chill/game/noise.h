/* Perlin noise and dice, in integers so that every machine agrees. */
#ifndef CHILL_NOISE_H
#define CHILL_NOISE_H

#include <stdint.h>

#define NOISE_ONE 1024 /* the lattice's spacing, and the bound of the result */

uint32_t noise_hash(uint32_t a, uint32_t b);
/* From 0 to `sides` - 1. */
int32_t noise_roll(uint32_t *dice, int32_t sides);
/* Smooth, from -NOISE_ONE to NOISE_ONE, and 0 at the lattice's points. */
int32_t noise_perlin(uint32_t x, uint32_t y);

#endif
