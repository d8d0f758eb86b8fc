/* Lua functions that run side by side in virtual time. One runs at a time, until it waits. */
#pragma once

#include "conditions.h"

#define FOR_EVER UINT64_MAX

typedef enum {
    AWAIT_TRUE,  /* until the condition holds */
    AWAIT_FALSE, /* while it does */
} await_t;

struct player {
    scenario_t *scenario;
    lua_State *thread;
    int thread_reference;
    uint64_t life; /* changes when it ends, since the struct is used again */
    int arguments; /* on its stack for the next resume */
    alarm_t alarm;
    uint64_t deadline_us;
    condition_t condition;
    bool is_awaiting, is_owed;
    bool is_key; /* a check that fails in it only ends it */
    await_t await;
    GQueue joiners;
    actor_t *controlled; /* whose key it runs, or NULL */
    void (*after_control)(scenario_t *scenario, actor_t *controlled);
    player_t *next_spare;
};

/* Takes a function and its arguments from the stack. It runs before time goes on. */
player_t *player_start(lua_State *lua, int arguments);
/* Just after it was started. */
void player_hold_back(player_t *player, uint64_t until_us);
/* Runs the first player that is ready, until it waits or ends. */
void players_run_next(scenario_t *scenario);
/* Judges conditions and runs players until all of them wait. */
void players_settle(scenario_t *scenario);
void players_release(scenario_t *scenario);

/* From a C function that Lua called, as its return value. Waits on the function on top of the
 * stack. `then` finds two more values there: whether the wait ended early, and the condition's
 * value. */
int player_await(lua_State *lua, const char *what, await_t await, uint64_t duration_us,
                 lua_KFunction then);
