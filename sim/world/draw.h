/* Random draws without state: each is a function of (seed, source, counter), so adding a draw in
 * one place never shifts those in another. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Digests depend on these numbers: add at the end. */
typedef enum {
    DRAW_FIRMWARE = 1,
    DRAW_SCENARIO,
    DRAW_SENSOR,
    DRAW_RADIO,
    DRAW_MESH,
    DRAW_FAULT_RULE,
    DRAW_TILE,
    DRAW_TILE_CLOCK,
    DRAW_LAYOUT,
    DRAW_LINK,
    DRAW_INPUT,
    DRAW_HUNT,
} draw_source_t;

static inline uint64_t high_product(uint64_t a, uint64_t b) {
    __extension__ typedef unsigned __int128 wide_t;
    return (uint64_t)((wide_t)a * b >> 64);
}

/* The SplitMix64 output function, at position `counter` of the sequence that `key` starts. */
static inline uint64_t draw(uint64_t key, uint64_t counter) {
    uint64_t bits = key + (counter + 1) * UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

/* The key of one member of a source, such as one device's sensor. */
static inline uint64_t draw_key(uint64_t seed, draw_source_t source, uint64_t member) {
    return draw(draw(draw(0, seed), source), member);
}

/* A draw for a pair of keys, each of them a draw itself. It costs a third of draw(). */
static inline uint64_t draw_pair(uint64_t key, uint64_t other_key) {
    return key * other_key ^ high_product(key, other_key);
}

/* A probability in 2^-32 steps, so that 1 is certain. */
typedef uint64_t chance_t;
#define CHANCE_CERTAIN (UINT64_C(1) << 32)

static inline chance_t chance_of(double probability) {
    return (chance_t)(probability * (double)CHANCE_CERTAIN);
}

/* Uses the low half of `bits`. */
static inline bool draw_happens(uint64_t bits, chance_t chance) {
    return (uint32_t)bits < chance;
}

/* From 0 to `choices` less 1. Uses the high half of `bits`, unless there are more choices. */
static inline uint64_t draw_below(uint64_t bits, uint64_t choices) {
    return high_product(bits, choices);
}

/* From `low` to `high`, both included. Uses the high half of `bits`, unless the span needs more. */
static inline uint64_t draw_between(uint64_t bits, uint64_t low, uint64_t high) {
    uint64_t choices = high - low + 1;
    return low + (choices == 0 ? bits : draw_below(bits, choices));
}
