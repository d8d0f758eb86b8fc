/* In a large world a device has left the cache by its next turn. It is fetched in steps, each of
 * which follows the pointers that the one before has brought. */
#include "native_turn.h"

#include "base/memory.h"
#include "links/radio.h"

#define TURNS_A_STEP ((size_t)3)
#define STEPS (2 + RADIO_FETCH_STEPS)

static void fetch(const device_t *device, size_t step) {
    if (step == 1) {
        memory_fetch(device->runner);
        memory_fetch(device->radio);
        memory_fetch((const char *)device->radio + CACHE_LINE_BYTES);
    } else {
        radio_fetch(device->radio, step - 2);
    }
    if (step == 1 && device->parts != NULL) {
        memory_fetch(device->parts);
        memory_fetch((const char *)device->parts + CACHE_LINE_BYTES);
    }
    if (step == 2) {
        memory_fetch(((const runner_t *)device->runner)->ram);
        memory_fetch(((const runner_t *)device->runner)->frames);
    }
}

INLINES_ALL void native_look_ahead(const agenda_t *agenda, void (*turn)(alarm_t *),
                                   void (*other)(alarm_t *)) {
    if (agenda_turn_count(agenda) <= TURNS_A_STEP * STEPS) {
        return;
    }
    const char *memory = (const char *)agenda_turn_ahead(agenda, TURNS_A_STEP * STEPS);
    for (size_t offset = 0; offset < offsetof(device_t, pins); offset += CACHE_LINE_BYTES) {
        memory_fetch(memory + offset);
    }
#pragma GCC unroll 4
    for (size_t step = 1; step < STEPS; step++) {
        const alarm_t *alarm = agenda_turn_ahead(agenda, TURNS_A_STEP * (STEPS - step));
        if (alarm->ring == turn || alarm->ring == other) {
            fetch(OWNER_OF(alarm, const device_t, alarm), step);
        }
    }
}
