#include "actors.h"
#include "args.h"
#include "carriers.h"
#include "fault.h"
#include "players.h"

#include "base/duration.h"

static void hear_crash(scenario_t *scenario, const event_t *event) {
    status_t status = event->kind == EVENT_CRASH ? STATUS_FAILED : STATUS_BENCH;
    scenario->device_status = status_worst(scenario->device_status, status);
    if (scenario->is_test || scenario->options.stops_at_crash) {
        fail(scenario, status, "%s %s at %s: %.*s",
             world_device(scenario->world, event->device)->name,
             event->kind == EVENT_CRASH ? "crashed" : "was lost",
             duration_format(event->time_us).text, (int)event->size, (const char *)event->data);
    }
}

static void hear(listener_t *listener, const event_t *event) {
    scenario_t *scenario = OWNER_OF(listener, scenario_t, listener);
    if (event->kind == EVENT_CRASH || event->kind == EVENT_TROUBLE) {
        hear_crash(scenario, event);
        return;
    }
    if (event->kind == EVENT_LOG) {
        logs_hear(scenario, event);
    }
    conditions_hear(scenario, event);
}

static void free_source_text(void *source) {
    g_free(((source_t *)source)->text);
}

scenario_t *scenario_new(const scenario_options_t *options) {
    scenario_t *scenario = g_new(scenario_t, 1);
    *scenario = (scenario_t){
        .options = *options,
        .world = world_new(options->seed),
        .listener = {.mask =
                         EVENT_BIT(EVENT_LOG) | EVENT_BIT(EVENT_CRASH) | EVENT_BIT(EVENT_TROUBLE),
                     .hear = hear},
        .scratch = g_string_new(NULL),
        .raised_callers = g_string_new(NULL),
        .sources = g_ptr_array_new_with_free_func(free_source_text),
        .actors = g_ptr_array_new_with_free_func((GDestroyNotify)actor_release),
        .actors_by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .tests = g_array_new(FALSE, FALSE, sizeof(test_t)),
        .demo = LUA_NOREF,
        .base_tests = LUA_NOREF,
        .is_all_native = true,
        .timed_faults = g_ptr_array_new(),
        .misses = g_array_new(FALSE, FALSE, sizeof(miss_t)),
        .players = g_ptr_array_new(),
        .outsiders = g_ptr_array_new(),
        .outsider_facts = g_array_new(FALSE, FALSE, sizeof(outsider_t)),
        .unfinished_us = UINT64_MAX,
        .file_paths = g_ptr_array_new(),
        .rules = g_ptr_array_new(),
        .file_sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref),
    };
    trace_attach(&scenario->world->trace, &scenario->listener);
    scenario->lua = sandbox_new(scenario);
    void (*const openers[])(lua_State *) = {
        stable_order_open, sources_open, players_open, rules_open,    checks_open,  devices_open,
        actor_fields_open, parts_open,   drawing_open, link_open,     fault_open,   tiles_open,
        vars_open,         showing_open, bases_open,   controls_open, varying_open, globals_open,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(openers); i++) {
        openers[i](scenario->lua);
    }
    return scenario;
}

void scenario_free(scenario_t *scenario) {
    watchdog_watch(NULL);
    if (scenario->has_boards) {
        scenario->options.bridge->deadline_us = 0;
    }
    lua_close(scenario->lua);
    players_release(scenario);
    rules_release(scenario);
    clients_release(scenario);
    g_ptr_array_unref(scenario->file_sets);
    if (scenario->has_gateway) {
        gateway_leave_world(scenario->options.bridge->gateway);
    }
    g_ptr_array_unref(scenario->sources);
    g_ptr_array_unref(scenario->actors);
    g_hash_table_unref(scenario->actors_by_name);
    g_array_unref(scenario->tests);
    g_ptr_array_unref(scenario->timed_faults);
    g_clear_pointer(&scenario->chance_faults, g_ptr_array_unref);
    g_array_unref(scenario->misses);
    g_clear_pointer(&scenario->variations, g_array_unref);
    g_string_free(scenario->scratch, TRUE);
    g_free(scenario->raised);
    g_string_free(scenario->raised_callers, TRUE);
    g_free(scenario->outcome.message);
    world_free(scenario->world);
    g_ptr_array_unref(scenario->outsiders);
    g_array_unref(scenario->outsider_facts);
    g_ptr_array_unref(scenario->file_paths);
    g_free(scenario);
}

const scenario_options_t *scenario_given_options(const scenario_t *scenario) {
    return &scenario->options;
}

world_t *scenario_world(const scenario_t *scenario) {
    return scenario->world;
}

/* ---- Loading */

static int run_file(lua_State *lua) {
    sources_load(lua, lua_tostring(lua, 1), false);
    lua_call(lua, 0, 1);
    const scenario_t *scenario = scenario_of(lua);
    if (lua_istable(lua, -1) && scenario->actors->len == 0 && scenario->tests->len == 0 &&
        push_field(lua, -1, "firmware") && scenario->options.wants_devices) {
        raise_mistake(lua, "%s is a kind; a scenario uses it as device { kind = \"%s\" }",
                      lua_tostring(lua, 1), lua_tostring(lua, 1));
    }
    return 0;
}

static player_t *start_file(scenario_t *scenario, lua_CFunction function, const char *path) {
    lua_pushcfunction(scenario->lua, function);
    lua_pushstring(scenario->lua, path);
    return player_start(scenario->lua, 1);
}

bool scenario_load(scenario_t *scenario) {
    scenario->radio = radio_add(scenario->world);
    if (scenario->options.has_real_radio) {
        scenario->real_radio = real_radio_add(scenario->world, scenario->radio);
    }
    watchdog_watch(scenario);
    if (!scenario->options.defers_sockets) {
        scenario_open_sockets(scenario);
    }
    const char *path = scenario->options.path;
    start_file(scenario, scenario->options.count > 0 ? bases_add_bare : run_file, path);
    players_run_next(scenario);
    scenario->loaded = true;
    return !scenario->over;
}

uint32_t scenario_test_count(const scenario_t *scenario) {
    return scenario->tests->len;
}

const char *scenario_test_name(const scenario_t *scenario, uint32_t number) {
    return g_array_index(scenario->tests, test_t, number).name;
}

bool scenario_test_is_for_hunts(const scenario_t *scenario, uint32_t number) {
    return g_array_index(scenario->tests, test_t, number).is_for_hunts;
}

bool scenario_may_be_endless(const scenario_t *scenario) {
    return scenario->waits >= LOOPING_TEST_WAITS;
}

radio_profile_id_t scenario_radio_profile(const scenario_t *scenario) {
    return radio_settings(scenario->radio)->profile;
}

bool scenario_has_demo(const scenario_t *scenario) {
    return scenario->demo != LUA_NOREF;
}

bool scenario_is_live(const scenario_t *scenario) {
    return scenario->is_live;
}

bool scenario_is_all_native(const scenario_t *scenario) {
    return scenario->is_all_native;
}

const GArray *scenario_outsiders(const scenario_t *scenario) {
    return scenario->outsider_facts;
}

void scenario_list_files(const scenario_t *scenario, GPtrArray *paths) {
    for (guint i = 0; i < scenario->file_paths->len; i++) {
        g_ptr_array_add(paths, g_strdup(scenario->file_paths->pdata[i]));
    }
}

firmware_t *scenario_firmware_of(const scenario_t *scenario, const char *name,
                                 const device_t **device) {
    const actor_t *actor = g_hash_table_lookup(scenario->actors_by_name, name);
    *device = actor != NULL ? actor->device : NULL;
    return actor != NULL ? actor->firmware : NULL;
}

/* ---- Running */

static void start_lead(scenario_t *scenario, int function) {
    if (function != LUA_NOREF) {
        lua_rawgeti(scenario->lua, LUA_REGISTRYINDEX, function);
        scenario->lead = player_start(scenario->lua, 0);
        player_hold_back(scenario->lead,
                         scenario->latest_boot_us +
                             (uint64_t)varying_amount(scenario, VARY_TIMING, 0, NULL, 0));
    }

    const char *list =
        scenario->options.fault_list != NULL ? scenario->options.fault_list : scenario->base_faults;
    if (list != NULL) {
        start_file(scenario, run_file, list);
    }
}

static uint64_t timeout_of(const scenario_t *scenario) {
    return scenario->options.timeout_us > 0 ? scenario->options.timeout_us
                                            : scenario->test->timeout_us;
}

void scenario_start_test(scenario_t *scenario, uint32_t number) {
    scenario->test = &g_array_index(scenario->tests, test_t, number);
    watchdog_start_test(timeout_of(scenario));
    scenario->is_test = true;
    /* A test that waits for a board uses next to no CPU time. */
    if (scenario->has_boards && timeout_of(scenario) > 0) {
        scenario->options.bridge->deadline_us =
            g_get_monotonic_time() + (gint64)timeout_of(scenario);
    }
    if (scenario->cannot != NULL) {
        skip(scenario, scenario->cannot);
    }
    start_lead(scenario, scenario->test->function);
}

void scenario_start_play(scenario_t *scenario, bool with_demo) {
    bases_start_plays(scenario->lua);
    start_lead(scenario, with_demo ? scenario->demo : LUA_NOREF);
}

static const char *where_lead_waits(const scenario_t *scenario) {
    const char *where = scenario->lead != NULL ? places_where(scenario->lead->thread, true) : NULL;
    return where != NULL ? where : scenario->test->where;
}

static void fail_for_time(scenario_t *scenario) {
    uint64_t timeout_us = timeout_of(scenario);
    fail(scenario, STATUS_FAILED,
         "%s: the test was stopped after %s of %s time, at %s in the world; if it does end, give "
         "it longer with --timeout",
         where_lead_waits(scenario),
         duration_format(timeout_us > 0 ? timeout_us : LOOPING_TEST_SECONDS * US_PER_S).text,
         scenario->has_boards && timeout_us > 0 ? "real" : "CPU",
         duration_format(scenario->world->now_us).text);
}

void scenario_advance(scenario_t *scenario, uint64_t until_us) {
    watchdog_watch(scenario);
    until_us = MIN(until_us, DURATION_MAX_US);
    players_settle(scenario);
    outside_attend(scenario);
    while (!scenario->over && !scenario->is_paused && scenario->world->now_us < until_us) {
        if (outside_awaits_join(scenario)) {
            if (scenario->options.has_windows) {
                return;
            }
            continue;
        }
        uint64_t allowed_us = outside_pace(scenario, until_us);
        if (!scenario->over) {
            world_run(scenario->world, allowed_us);
            scenario->unfinished_us =
                scenario->world->interrupted ? scenario->world->now_us : scenario->unfinished_us;
        }
        if (scenario->has_boards && bridge_is_overdue(scenario->options.bridge)) {
            scenario->timed_out = 1;
        }
        if (scenario->timed_out) {
            fail_for_time(scenario);
        }
        players_settle(scenario);
    }
}

void scenario_finish(scenario_t *scenario) {
    if (scenario->is_test && !scenario->over) {
        fail(scenario, STATUS_FAILED,
             "%s: the test was still waiting here when the run ended, at %s",
             where_lead_waits(scenario), duration_format(scenario->world->now_us).text);
    }
    outside_blame_the_bench(scenario);
    rules_check_all_judged(scenario);
    g_autofree char *misspelt = describe_misspelt_miss(scenario);
    if (misspelt != NULL) {
        fail(scenario, STATUS_BAD_INPUT, "%s", misspelt);
    }
    lua_pushcfunction(scenario->lua, fault_finish);
    int code = call_protected(scenario, 0, 0);
    if (code != LUA_OK) {
        fail_from_error(scenario->lua, code);
    }
    scenario->over = true;
}

void scenario_sum_up(const scenario_t *scenario) {
    for (guint i = 0; i < scenario->world->devices->len; i++) {
        if (world_device(scenario->world, i)->uart != NULL) {
            uart_flush_log(world_device(scenario->world, i)->uart);
        }
    }
    pairing_sum_up(scenario->world);
}

bool scenario_is_over(const scenario_t *scenario) {
    return scenario->over;
}

const outcome_t *scenario_outcome(const scenario_t *scenario) {
    return &scenario->outcome;
}

status_t scenario_device_status(const scenario_t *scenario) {
    return scenario->device_status;
}
