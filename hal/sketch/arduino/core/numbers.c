/* random() and map(). */
#include "inside.h"

#include <Arduino.h>

#define MODULUS INT32_C(2147483647)
#define MULTIPLIER INT32_C(16807)

/* An ESP draws from its hardware until it is seeded; an Uno gives the same numbers each time. */
#ifdef ARDUINO_ARCH_AVR
static uint32_t seed = 1;
#else
static uint32_t seed;
#endif

void randomSeed(unsigned long value) {
    seed = value != 0 ? value : seed;
}

/* Park and Miller's generator, which avr-libc has too, by Schrage's method. */
uint32_t sketch_random(void) {
    if (seed == 0) {
        return hal_random() >> 1;
    }
    int32_t next = MULTIPLIER * ((int32_t)seed % (MODULUS / MULTIPLIER)) -
                   MODULUS % MULTIPLIER * ((int32_t)seed / (MODULUS / MULTIPLIER));
    seed = (uint32_t)(next <= 0 ? next + MODULUS : next);
    return seed;
}

long map(long value, long from_low, long from_high, long to_low, long to_high) {
    if (from_high == from_low) {
        SKETCH_NOTE("map() was given an empty range");
        return -1;
    }
    return (value - from_low) * (to_high - to_low) / (from_high - from_low) + to_low;
}
