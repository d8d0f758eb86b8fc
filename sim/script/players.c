#include "players.h"

#include "args.h"

#include "base/duration.h"

#include <string.h>

#define PLAYER_TYPE "player"

typedef struct {
    player_t *player;
    uint64_t life;
} handle_t;

static void make_ready(player_t *player) {
    alarm_cancel(&player->alarm);
    g_queue_push_tail(&player->scenario->ready, player);
    world_interrupt(player->scenario->world);
}

static void set_alarm(player_t *player, uint64_t time_us) {
    if (time_us != FOR_EVER) {
        agenda_set(&player->scenario->world->agenda, &player->alarm, time_us, RANK_PLAYER);
    }
}

static void ring(alarm_t *alarm) {
    player_t *player = OWNER_OF(alarm, player_t, alarm);
    if (player->is_awaiting) {
        condition_mark(player->scenario, &player->condition);
    } else {
        make_ready(player);
    }
}

static void judge_wait(scenario_t *scenario, condition_t *condition) {
    player_t *player = OWNER_OF(condition, player_t, condition);
    uint64_t now_us = scenario->world->now_us;
    bool holds = condition_judge(scenario, condition) == VERDICT_TRUE;
    if (!holds) {
        lua_pushnil(scenario->lua);
    }
    bool ends_early = holds == (player->await == AWAIT_TRUE);
    if (!ends_early && now_us < player->deadline_us) {
        lua_pop(scenario->lua, 1);
        if (!alarm_is_set(&player->alarm)) {
            set_alarm(player, player->deadline_us);
        }
        return;
    }
    lua_pushboolean(player->thread, ends_early);
    lua_xmove(scenario->lua, player->thread, 1);
    player->arguments = 2;
    player->is_awaiting = false;
    scenario->awaiting--;
    condition_retire(scenario, condition);
    luaL_unref(scenario->lua, LUA_REGISTRYINDEX, condition->function);
    make_ready(player);
}

player_t *player_start(lua_State *lua, int arguments) {
    scenario_t *scenario = scenario_of(lua);
    lua_State *thread = lua_newthread(lua);
    /* Nothing could catch an error raised on a thread that is not running. */
    if (!lua_checkstack(thread, arguments + 1)) {
        raise_mistake(lua, "the scenario used more than its %d MB of memory", LUA_MEMORY_LIMIT_MB);
    }
    int reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_xmove(lua, thread, arguments + 1);
    player_t *player = scenario->spare_players;
    if (player != NULL) {
        scenario->spare_players = player->next_spare;
    } else {
        player = world_alloc(scenario->world, sizeof *player);
        *player = (player_t){.scenario = scenario,
                             .alarm.ring = ring,
                             .condition.on_change = judge_wait,
                             .condition.watches_clock = true};
        g_ptr_array_add(scenario->players, player);
    }
    player->thread = thread;
    player->thread_reference = reference;
    player->arguments = arguments;
    player->is_key = false;
    make_ready(player);
    return player;
}

void player_hold_back(player_t *player, uint64_t until_us) {
    if (until_us > player->scenario->world->now_us) {
        g_queue_remove(&player->scenario->ready, player);
        set_alarm(player, until_us);
    }
}

/* A check that another player has begun is seen through, not dropped. */
static void count_owed_checks(scenario_t *scenario) {
    scenario->owed_counted = true;
    for (guint i = 0; i < scenario->players->len && scenario->is_test; i++) {
        player_t *player = scenario->players->pdata[i];
        player->is_owed = player->is_awaiting && player->deadline_us != FOR_EVER;
        scenario->checks_owed += player->is_owed;
    }
}

static void end_player(player_t *player) {
    scenario_t *scenario = player->scenario;
    luaL_unref(scenario->lua, LUA_REGISTRYINDEX, player->thread_reference);
    player->life++;
    while (player->joiners.length > 0) {
        make_ready(g_queue_pop_head(&player->joiners));
    }
    scenario->is_paused |= player == scenario->performer;
    if (player == scenario->lead) {
        scenario->lead = NULL;
        scenario->lead_done = true;
    }
    actor_t *controlled = g_steal_pointer(&player->controlled);
    player->next_spare = scenario->spare_players;
    scenario->spare_players = player;
    if (controlled != NULL) {
        player->after_control(scenario, controlled);
    }
}

static bool is_failed_check(lua_State *thread) {
    const scenario_t *scenario = scenario_of(thread);
    return lua_type(thread, -1) == LUA_TSTRING && scenario->raised_status == STATUS_FAILED &&
           g_strcmp0(lua_tostring(thread, -1), scenario->raised) == 0;
}

/* A person may well press a key of a device that is off. */
static void give_up_key(player_t *player) {
    scenario_t *scenario = player->scenario;
    g_autofree char *line = g_strdup_printf("a key had no effect: %.*s",
                                            (int)strcspn(scenario->raised, "\n"), scenario->raised);
    TRACE(&scenario->world->trace, EVENT_NOTE, .time_us = scenario->world->now_us,
          .device = NO_DEVICE, .data = line, .size = (uint32_t)strlen(line));
    end_player(player);
}

void players_run_next(scenario_t *scenario) {
    player_t *player = g_queue_pop_head(&scenario->ready);
    int arguments = player->arguments;
    int results = 0;
    scenario->checks_owed -= player->is_owed;
    player->is_owed = false;
    player->arguments = 0;
    scenario->current = player;
    scenario->running = player->thread;
    int code = lua_resume(player->thread, scenario->lua, arguments, &results);
    scenario->running = NULL;
    scenario->current = NULL;
    if (code == LUA_OK) {
        end_player(player);
    } else if (code != LUA_YIELD && player->is_key && is_failed_check(player->thread)) {
        give_up_key(player);
    } else if (code != LUA_YIELD) {
        fail_from_error(player->thread, code);
    }
    conditions_mark_blind(scenario);
}

void players_settle(scenario_t *scenario) {
    while (!scenario->over) {
        if (conditions_judge_next(scenario)) {
            continue;
        }
        if (scenario->ready.length == 0) {
            if (scenario->lead_done && !scenario->owed_counted) {
                count_owed_checks(scenario);
            }
            scenario->over = scenario->lead_done && scenario->checks_owed == 0;
            return;
        }
        players_run_next(scenario);
    }
}

void players_release(scenario_t *scenario) {
    for (guint i = 0; i < scenario->players->len; i++) {
        player_t *player = scenario->players->pdata[i];
        condition_release(&player->condition);
        g_queue_clear(&player->joiners);
    }
    g_ptr_array_unref(scenario->players);
    g_queue_clear(&scenario->ready);
}

/* ---- Waiting */

wait_span_t scenario_last_wait(const scenario_t *scenario) {
    return scenario->lead_waits[scenario->lead_waits[0].start_us == scenario->world->now_us];
}

static player_t *begin_wait(lua_State *lua, const char *what, uint64_t duration_us) {
    scenario_t *scenario = scenario_of(lua);
    if (!scenario->loaded) {
        raise_mistake(lua, "%s takes time, so it belongs inside test(), play() or spawn()", what);
    }
    if (scenario->current == NULL || scenario->current->thread != lua || !lua_isyieldable(lua)) {
        raise_mistake(lua, "%s takes time, which a condition, rule or callback cannot", what);
    }
    player_t *player = scenario->current;
    player->deadline_us =
        duration_us == FOR_EVER ? FOR_EVER : scenario->world->now_us + duration_us;
    scenario->waits += duration_us == FOR_EVER && player == scenario->lead
                           ? LOOPING_TEST_WAITS
                           : player == scenario->lead;
    if (player == scenario->lead) {
        scenario->lead_waits[1] = scenario_last_wait(scenario);
        scenario->lead_waits[0] = (wait_span_t){scenario->world->now_us, duration_us, false};
    }
    return player;
}

int player_await(lua_State *lua, const char *what, await_t await, uint64_t duration_us,
                 lua_KFunction then) {
    player_t *player = begin_wait(lua, what, duration_us);
    player->condition.function = luaL_ref(lua, LUA_REGISTRYINDEX);
    player->await = await;
    player->scenario->lead_waits[0].is_check |=
        player == player->scenario->lead && await == AWAIT_TRUE;
    player->is_awaiting = true;
    player->scenario->awaiting++;
    if (player->condition.reads != NULL) {
        g_ptr_array_set_size(player->condition.reads, 0);
    }
    condition_mark(player->scenario, &player->condition);
    return lua_yieldk(lua, 0, 0, then);
}

static int wait(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    uint64_t duration_us = arg_duration(lua, 1, "the wait");
    duration_us +=
        (uint64_t)varying_amount(scenario, VARY_TIMING, ++scenario->plain_waits, NULL, duration_us);
    player_t *player = begin_wait(lua, "wait", duration_us);
    set_alarm(player, player->deadline_us);
    return lua_yield(lua, 0);
}

static int return_value(lua_State *lua, int status, lua_KContext context) {
    (void)lua;
    (void)status;
    (void)context;
    return 1;
}

static int wait_until(lua_State *lua) {
    arg_type(lua, 1, LUA_TFUNCTION, "the condition");
    uint64_t limit_us = lua_isnoneornil(lua, 2) ? FOR_EVER : arg_duration(lua, 2, "the limit");
    lua_settop(lua, 1);
    return player_await(lua, "wait_until", AWAIT_TRUE, limit_us, return_value);
}

static int now(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    if (scenario->judging != NULL && scenario->judging->watches_clock) {
        conditions_note_poll(scenario);
    }
    lua_pushnumber(lua, (double)scenario->world->now_us / (double)US_PER_S);
    return 1;
}

/* ---- Several players */

static int spawn(lua_State *lua) {
    arg_type(lua, 1, LUA_TFUNCTION, "the player");
    player_t *player = player_start(lua, lua_gettop(lua) - 1);
    *(handle_t *)lua_newuserdatauv(lua, sizeof(handle_t), 0) = (handle_t){player, player->life};
    luaL_setmetatable(lua, PLAYER_TYPE);
    return 1;
}

/* Waits for the handles on the stack from `position` on. */
static int join_from(lua_State *lua, int status, lua_KContext position) {
    (void)status;
    for (; position <= lua_gettop(lua); position++) {
        const handle_t *handle = lua_touserdata(lua, (int)position);
        if (handle->player->life == handle->life) {
            g_queue_push_tail(&handle->player->joiners, begin_wait(lua, "join", FOR_EVER));
            return lua_yieldk(lua, 0, position + 1, join_from);
        }
    }
    return 0;
}

static int join(lua_State *lua) {
    arg_self(lua, PLAYER_TYPE, "player:join()");
    lua_settop(lua, 1);
    return join_from(lua, LUA_OK, 1);
}

static int together(lua_State *lua) {
    for (int i = 1; i <= lua_gettop(lua); i++) {
        lua_pushcfunction(lua, spawn);
        lua_pushvalue(lua, i);
        lua_call(lua, 1, 1);
        lua_replace(lua, i);
    }
    return join_from(lua, LUA_OK, 1);
}

static int index_player(lua_State *lua) {
    return index_by_tables(lua, "field of a player", NO_FUNCTIONS, FUNCTIONS({"join", join}));
}

void players_open(lua_State *lua) {
    define_type(lua, PLAYER_TYPE, FUNCTIONS({"__index", index_player}));
    lua_register(lua, "wait", wait);
    lua_register(lua, "wait_until", wait_until);
    lua_register(lua, "now", now);
    lua_register(lua, "spawn", spawn);
    lua_register(lua, "together", together);
}
