#include "noise.h"

uint32_t noise_hash(uint32_t a, uint32_t b) {
    uint32_t bits = a * 0x9E3779B1U + b * 0x85EBCA77U + 0x27D4EB2FU;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 12) * 0x297A2D39U;
    return bits ^ bits >> 15;
}

int32_t noise_roll(uint32_t *dice, int32_t sides) {
    *dice += 0x6D2B79F5U;
    return (int32_t)(noise_hash(*dice, 0) % (uint32_t)sides);
}

/* 6t^5 - 15t^4 + 10t^3 */
static int32_t fade(int64_t t) {
    const int64_t one = NOISE_ONE;
    return (int32_t)(t * t * t * (t * (6 * t - 15 * one) + 10 * one * one) /
                     (one * one * one * one));
}

static int32_t mix(int32_t from, int32_t to, int32_t share) {
    return from + (to - from) * share / NOISE_ONE;
}

/* Each corner of the lattice has a gradient along one of the diagonals. */
static int32_t slope(uint32_t corner_x, uint32_t corner_y, int32_t x, int32_t y) {
    uint32_t bits = noise_hash(corner_x, corner_y);
    return ((bits & 1) != 0 ? x : -x) + ((bits & 2) != 0 ? y : -y);
}

int32_t noise_perlin(uint32_t x, uint32_t y) {
    uint32_t left = x / NOISE_ONE;
    uint32_t top = y / NOISE_ONE;
    int32_t across = (int32_t)(x % NOISE_ONE);
    int32_t down = (int32_t)(y % NOISE_ONE);
    int32_t edges[2];
    for (uint32_t i = 0; i < 2; i++) {
        int32_t offset = down - (int32_t)i * NOISE_ONE;
        edges[i] = mix(slope(left, top + i, across, offset),
                       slope(left + 1, top + i, across - NOISE_ONE, offset), fade(across));
    }
    return mix(edges[0], edges[1], fade(down));
}
