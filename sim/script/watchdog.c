/* Stops a scenario that would never end. It goes by CPU time, so it stands outside the world. */
#include "script.h"

#include "base/duration.h"
#include "platform/traps.h"

#include <string.h>
#include <unistd.h>

enum {
    STUCK_TICKS = SCRIPT_WATCHDOG_SECONDS * TRAP_TICKS_PER_SECOND
};

#define STUCK_MESSAGE                                                                              \
    "the scenario ran for " G_STRINGIFY(SCRIPT_WATCHDOG_SECONDS) " s of CPU time without letting " \
                                                                 "time pass: an endless loop?"

static scenario_t *volatile watched;
static volatile uint64_t seen_progress, stuck_ticks, test_ticks, timeout_ticks;

/* Stays hooked, so that a pcall() which swallows the error gets it again. */
static void break_loop(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    raise_mistake(lua, STUCK_MESSAGE);
}

/* A call into C that does not come back, such as a pattern match, cannot be interrupted. */
static void give_up(const scenario_t *scenario) {
    const char *words[] = {"hexbench: ", scenario->options.path, ": " STUCK_MESSAGE "\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (write(STDERR_FILENO, words[i], strlen(words[i])) < 0) {
            break;
        }
    }
    _exit(STATUS_BAD_INPUT);
}

static void watch_progress(scenario_t *scenario) {
    uint64_t progress = scenario->world->now_us + scenario->world->devices->len;
    lua_State *running = scenario->running;
    if (progress != seen_progress) {
        seen_progress = progress;
        stuck_ticks = 0;
    } else if (running != NULL && (stuck_ticks = stuck_ticks + 1) >= STUCK_TICKS) {
        lua_sethook(running, break_loop, LUA_MASKCOUNT, 1);
        if (stuck_ticks == (uint64_t)2 * STUCK_TICKS) {
            give_up(scenario);
        }
    }
}

static void on_tick(void *signal_context) {
    (void)signal_context;
    scenario_t *scenario = watched;
    if (scenario == NULL) {
        return;
    }
    watch_progress(scenario);
    if (!scenario->is_test) {
        return;
    }
    test_ticks = test_ticks + 1;
    /* One long wait ends by itself, however long it takes. */
    bool too_long = timeout_ticks > 0
                        ? test_ticks > timeout_ticks
                        : scenario->waits >= LOOPING_TEST_WAITS &&
                              test_ticks > (uint64_t)LOOPING_TEST_SECONDS * TRAP_TICKS_PER_SECOND;
    if (too_long) {
        scenario->timed_out = 1;
        world_interrupt(scenario->world);
    }
}

void watchdog_watch(scenario_t *scenario) {
    stuck_ticks = 0;
    watched = scenario;
    traps_catch_ticks(on_tick);
}

void watchdog_start_test(uint64_t timeout_us) {
    const uint64_t tick_us = US_PER_S / TRAP_TICKS_PER_SECOND;
    test_ticks = 0;
    timeout_ticks = (timeout_us + tick_us - 1) / tick_us;
}
