#include "fastled_math.h"

uint16_t rand16seed = 1337;

uint16_t fastled_random(void) {
    rand16seed = (uint16_t)(rand16seed * 2053U + 13849U);
    return rand16seed;
}

/* The lattice repeats every 256 steps, so that inoise8() has no seam where its place wraps. */
static uint16_t height_at(const uint32_t *place, uint8_t corner) {
    uint32_t hash = 1;
    for (int axis = 0; axis < 3; axis++) {
        hash =
            (hash + (uint8_t)((place[axis] >> 16) + (corner >> axis & 1))) * UINT32_C(0x9E3779B1);
        hash ^= hash >> 15;
    }
    return (uint16_t)hash;
}

uint16_t fastled_noise(uint32_t x, uint32_t y, uint32_t z) {
    const uint32_t place[] = {x, y, z};
    int32_t heights[8];
    for (uint8_t corner = 0; corner < 8; corner++) {
        heights[corner] = height_at(place, corner);
    }
    for (int axis = 2; axis >= 0; axis--) {
        int32_t share = (INT32_C(32767) - cos16((uint16_t)place[axis] / 2)) / 4;
        for (int low = 0; low < 1 << axis; low++) {
            heights[low] += (heights[low + (1 << axis)] - heights[low]) * share / 16384;
        }
    }
    return (uint16_t)heights[0];
}
