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

static inline const device_t *device_ahead(const agenda_t *agenda, size_t others) {
    return OWNER_OF(agenda_turn_ahead(agenda, others), const device_t, alarm);
}

static inline void fetch_lines(const void *memory, size_t count) {
    for (size_t i = 0; i < count; i++) {
        memory_fetch((const char *)memory + i * CACHE_LINE_BYTES);
    }
}

static inline void fetch_belongings(const device_t *device) {
    fetch_lines(device->runner, 2);
    fetch_lines(device->radio, 5);
    if (device->parts != NULL) {
        fetch_lines(device->parts, 2);
    }
}

G_GNUC_NO_INLINE INLINES_ALL static void look_far_ahead(const agenda_t *agenda,
                                                        void (*ring)(alarm_t *)) {
    fetch_lines(device_ahead(agenda, TURNS_A_STEP * STEPS), 3);
    fetch_belongings(device_ahead(agenda, TURNS_A_STEP * (STEPS - 1)));
    const device_t *device = device_ahead(agenda, TURNS_A_STEP * RADIO_FETCH_STEPS);
    if (device->alarm.ring == ring && ((const runner_t *)device->runner)->position != NULL) {
        memory_fetch(((const runner_t *)device->runner)->frames);
    }
#pragma GCC unroll 4
    for (size_t step = 0; step < RADIO_FETCH_STEPS; step++) {
        radio_fetch(device_ahead(agenda, TURNS_A_STEP * (RADIO_FETCH_STEPS - step))->radio, step);
    }
}

void native_look_ahead(const agenda_t *agenda, void (*ring)(alarm_t *)) {
    size_t count = agenda_turn_count(agenda);
    if (count < MANY) {
        return;
    }
    if (UNLIKELY(count >= CROWD)) {
        look_far_ahead(agenda, ring);
        return;
    }
    fetch_lines(device_ahead(agenda, 1), 2);
    fetch_belongings(device_ahead(agenda, 0));
}
