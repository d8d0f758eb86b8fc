/* The noise of one sensor, keyed by its device and its place there. */
#pragma once

#include "world/device.h"

typedef struct {
    uint64_t key, draws;
} sensor_noise_t;

static inline sensor_noise_t sensor_noise_of(const part_t *part) {
    uint64_t member = (uint64_t)part->device->index << 16 | part->number;
    return (sensor_noise_t){.key = draw_key(part->device->world->seed, DRAW_SENSOR, member)};
}

/* From -peak to peak, most often near 0. */
static inline int32_t sensor_noise_next(sensor_noise_t *noise, uint16_t peak) {
    uint64_t bits = draw(noise->key, noise->draws++);
    return (int32_t)draw_between(bits, 0, peak) - (int32_t)draw_between(bits << 32, 0, peak);
}
