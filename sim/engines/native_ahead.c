/* Among many devices each has left the processor's nearest cache by its next turn, and in a crowd
 * the second too. It is fetched in steps, each of which follows the pointers that the one before
 * has brought. */
#include "native_turn.h"

#include "base/memory.h"
#include "links/radio.h"

#define MANY 64U
#define CROWD 1500U
#define TURNS_A_STEP ((size_t)3)
#define STEPS (2 + RADIO_FETCH_STEPS)

static inline const device_t *device_ahead(const turn_lane_t *lane, size_t others) {
    return OWNER_OF(lane_ahead(lane, others)->alarm, const device_t, alarm);
}

static inline void fetch_lines(const void *memory, size_t count) {
    for (size_t i = 0; i < count; i++) {
        memory_fetch((const char *)memory + i * CACHE_LINE_BYTES);
    }
}

static inline void fetch_belongings(const device_t *device) {
    fetch_lines(device->runner, 2);
    fetch_lines(device->radio, RADIO_NODE_LINES);
    if (device->parts != NULL) {
        fetch_lines(device->parts, 2);
    }
}

G_GNUC_NO_INLINE INLINES_ALL static void look_far_ahead(const turn_lane_t *lane, ring_t ring) {
    fetch_lines(device_ahead(lane, TURNS_A_STEP * STEPS), 3);
    fetch_belongings(device_ahead(lane, TURNS_A_STEP * (STEPS - 1)));
    const device_t *device = device_ahead(lane, TURNS_A_STEP * RADIO_FETCH_STEPS);
    const runner_t *runner = device->runner;
    if (device->alarm.ring == ring && runner->frames != NULL) {
        fetch_lines(runner->frames, 3);
    }
#pragma GCC unroll 4
    for (size_t step = 0; step < RADIO_FETCH_STEPS; step++) {
        radio_fetch(device_ahead(lane, TURNS_A_STEP * (RADIO_FETCH_STEPS - step))->radio, step);
    }
}

void native_look_ahead(const turn_lane_t *lane, size_t devices, ring_t ring) {
    if (devices < MANY) {
        return;
    }
    if (UNLIKELY(devices >= CROWD && lane_count(lane) > TURNS_A_STEP * STEPS)) {
        look_far_ahead(lane, ring);
    } else if (LIKELY(lane_count(lane) > 1)) {
        fetch_lines(device_ahead(lane, 1), 2);
        fetch_belongings(device_ahead(lane, 0));
    }
}
