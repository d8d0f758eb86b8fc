/* What a scenario declares to be run, and the checks in it. */
#include "args.h"
#include "players.h"

#include "base/duration.h"

#include <math.h>

enum {
    DEEPEST_COMPARED = 32,
    DEEPEST_SHOWN = 3,
    ENTRIES_SHOWN = 24,
};

static int declare_test(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    require_top_level(lua, "test()");
    test_t test = {.name = arg_name(lua, 1, "the test's name"), .where = places_where(lua, false)};
    if (lua_istable(lua, 2)) {
        arg_options(lua, 2, "a test's options", NAMES("timeout", "hunt"), 0);
        test.is_for_hunts = field_flag(lua, 2, "hunt", false);
        test.timeout_us = field_duration(lua, 2, "timeout", 0);
        lua_remove(lua, 2);
    }
    arg_type(lua, 2, LUA_TFUNCTION, "the test");
    if (scenario->base_tests != LUA_NOREF) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, scenario->base_tests);
        lua_pushvalue(lua, 2);
        lua_setfield(lua, -2, test.name);
        return 0;
    }
    if (lua_getfield(lua, lua_upvalueindex(1), test.name) != LUA_TNIL) {
        raise_mistake(lua, "there is a test named \"%s\" already", test.name);
    }
    lua_pushboolean(lua, true);
    lua_setfield(lua, lua_upvalueindex(1), test.name);
    lua_settop(lua, 2);
    test.function = luaL_ref(lua, LUA_REGISTRYINDEX);
    g_array_append_val(scenario->tests, test);
    return 0;
}

static int declare_play(lua_State *lua) {
    require_top_level(lua, "play()");
    arg_type(lua, 1, LUA_TFUNCTION, "the player");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, scenario_of(lua)->plays);
    lua_pushvalue(lua, 1);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    return 0;
}

static int declare_demo(lua_State *lua) {
    require_top_level(lua, "demo()");
    arg_type(lua, 1, LUA_TFUNCTION, "the demo");
    if (scenario_of(lua)->demo != LUA_NOREF) {
        raise_mistake(lua, "a scenario has one demo");
    }
    lua_settop(lua, 1);
    scenario_of(lua)->demo = luaL_ref(lua, LUA_REGISTRYINDEX);
    return 0;
}

/* ---- expect */

/* Of the two values on top of the stack. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by DEEPEST_COMPARED
static bool are_equal(lua_State *lua, int depth) {
    int left = lua_gettop(lua) - 1;
    int right = left + 1;
    bool same = lua_compare(lua, left, right, LUA_OPEQ);
    if (same || !lua_istable(lua, left) || !lua_istable(lua, right)) {
        return same;
    }
    if (depth == DEEPEST_COMPARED) {
        raise_mistake(lua, "expect compares tables up to %d deep", DEEPEST_COMPARED);
    }
    luaL_checkstack(lua, 4, NULL);
    lua_Integer surplus = 0;
    for (lua_pushnil(lua); lua_next(lua, left) != 0; lua_pop(lua, 2), surplus++) {
        lua_pushvalue(lua, -2);
        lua_rawget(lua, right);
        if (!are_equal(lua, depth + 1)) {
            lua_settop(lua, right);
            return false;
        }
    }
    for (lua_pushnil(lua); lua_next(lua, right) != 0; lua_pop(lua, 1)) {
        surplus--;
    }
    return surplus == 0;
}

/* Pushes the value as it would be written. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by DEEPEST_SHOWN
static const char *push_shown(lua_State *lua, int index, int depth) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 12, NULL);
    if (lua_type(lua, index) == LUA_TSTRING) {
        return lua_pushfstring(lua, "\"%s\"", lua_tostring(lua, index));
    }
    if (!lua_istable(lua, index) || depth == DEEPEST_SHOWN) {
        return sandbox_to_text(lua, index, NULL);
    }
    lua_Integer count = stable_order_push_keys(lua, index);
    int keys = lua_gettop(lua);
    lua_pushliteral(lua, "{");
    for (lua_Integer i = 1; i <= MIN(count, ENTRIES_SHOWN); i++) {
        lua_rawgeti(lua, keys, i);
        bool is_item = lua_isinteger(lua, -1) && lua_tointeger(lua, -1) == i;
        const char *key = sandbox_to_text(lua, -1, NULL);
        lua_pushvalue(lua, -2);
        lua_rawget(lua, index);
        const char *value = push_shown(lua, -1, depth + 1);
        lua_pushfstring(lua, "%s%s %s%s%s", lua_tostring(lua, keys + 1), i > 1 ? "," : "",
                        is_item ? "" : key, is_item ? "" : " = ", value);
        lua_replace(lua, keys + 1);
        lua_settop(lua, keys + 1);
    }
    lua_pushstring(lua, count > ENTRIES_SHOWN ? ", ... }" : " }");
    lua_concat(lua, 2);
    lua_remove(lua, keys);
    return lua_tostring(lua, -1);
}

static int conclude(lua_State *lua, bool passed, const char *expected, const char *note) {
    if (!passed) {
        raise_as(lua, STATUS_FAILED, "%s%sexpected %s, got %s", note, *note != '\0' ? ": " : "",
                 expected, push_shown(lua, 1, 0));
    }
    excuse_misses(scenario_of(lua));
    return 0;
}

static int expect(lua_State *lua) {
    if (lua_gettop(lua) == 0 || (lua_gettop(lua) == 1 && lua_isfunction(lua, 1))) {
        raise_mistake(lua, "expect takes a value, and the value that it should be");
    }
    if (lua_gettop(lua) == 1) {
        return conclude(lua, lua_toboolean(lua, 1), "true", "");
    }
    const char *note = lua_isnoneornil(lua, 3) ? "" : arg_text(lua, 3, "the note");
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, 2);
    bool passed = are_equal(lua, 0);
    if (!passed && lua_isboolean(lua, 1) && lua_type(lua, 2) == LUA_TSTRING) {
        raise_mistake(lua, "the second argument of expect is the expected value; write "
                           "expect(condition, true, note)");
    }
    return conclude(lua, passed, passed ? "" : push_shown(lua, 2, 0), note);
}

static int expect_near(lua_State *lua) {
    double expected = arg_number(lua, 2, "the expected value", -HUGE_VAL, HUGE_VAL);
    double tolerance = arg_number(lua, 3, "the tolerance", 0, HUGE_VAL);
    const char *note = lua_isnoneornil(lua, 4) ? "" : arg_text(lua, 4, "the note");
    bool passed =
        lua_type(lua, 1) == LUA_TNUMBER && fabs(lua_tonumber(lua, 1) - expected) <= tolerance;
    char text[80];
    g_snprintf(text, sizeof text, "%.15g give or take %.15g", expected, tolerance);
    return conclude(lua, passed, text, note);
}

/* ---- Checks over time. The stack holds the time, and what player_await() adds. */

static _Noreturn void raise_with_reads(lua_State *lua, const char *headline) {
    scenario_t *scenario = scenario_of(lua);
    condition_append_reads(&scenario->current->condition, g_string_truncate(scenario->scratch, 0));
    raise_as(lua, STATUS_FAILED, "%s%s", headline, scenario->scratch->str);
}

static int end_within(lua_State *lua, int status, lua_KContext context) {
    (void)status;
    (void)context;
    if (!lua_toboolean(lua, -2)) {
        raise_with_reads(
            lua, lua_pushfstring(lua, "expected this to come true within %s, and it did not",
                                 lua_tostring(lua, 1)));
    }
    return 1;
}

static int end_during(lua_State *lua, int status, lua_KContext context) {
    (void)status;
    (void)context;
    if (lua_toboolean(lua, -2)) {
        duration_text_t when = duration_format(scenario_of(lua)->world->now_us);
        raise_with_reads(lua,
                         lua_pushfstring(lua, "expected this to hold for %s, and at %s it did not",
                                         lua_tostring(lua, 1), when.text));
    }
    return 0;
}

static uint64_t read_timed_check(lua_State *lua) {
    uint64_t duration_us = arg_duration(lua, 1, "the first argument");
    arg_type(lua, 2, LUA_TFUNCTION, "the condition");
    lua_settop(lua, 2);
    return duration_us;
}

static int within(lua_State *lua) {
    return player_await(lua, "within", AWAIT_TRUE, read_timed_check(lua), end_within);
}

static int during(lua_State *lua) {
    return player_await(lua, "during", AWAIT_FALSE, read_timed_check(lua), end_during);
}

/* one_of(value, names, what): for a kind's verbs to check their arguments. */
static int one_of(lua_State *lua) {
    const char *what = arg_text(lua, 3, "what is chosen");
    lua_Integer count = arg_list(lua, 2, "the choices");
    name_list_t names = name_list_push(lua);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, 2, i);
        name_list_add(&names, arg_text(lua, -1, "a choice"));
    }
    scenario_of(lua)->blames_caller = true;
    lua_pushinteger(lua, arg_choice(lua, 1, what, names.names) + 1);
    scenario_of(lua)->blames_caller = false;
    return 1;
}

/* For a kind: the mistake is its caller's. */
static int mistake(lua_State *lua) {
    const char *text = arg_text(lua, 1, "the message");
    scenario_of(lua)->blames_caller = true;
    raise_mistake(lua, "%s", text);
}

/* error() and assert() fail a test, as a check does; Lua's own errors are mistakes in it. */
static int raise_by_scenario(lua_State *lua) {
    lua_Integer level = luaL_optinteger(lua, 2, 1);
    if (lua_type(lua, 1) == LUA_TSTRING && level > 0) {
        raise_text(lua, (int)MIN(level, INT_MAX), STATUS_FAILED, g_strdup(lua_tostring(lua, 1)));
    }
    lua_settop(lua, 1);
    return lua_error(lua);
}

static int assert_true(lua_State *lua) {
    if (lua_toboolean(lua, 1)) {
        return lua_gettop(lua);
    }
    raise_as(lua, STATUS_FAILED, "%s",
             lua_isnoneornil(lua, 2) ? "assertion failed" : sandbox_to_text(lua, 2, NULL));
}

void checks_open(lua_State *lua) {
    lua_newtable(lua);
    scenario_of(lua)->plays = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_newtable(lua);
    lua_pushcclosure(lua, declare_test, 1);
    lua_setglobal(lua, "test");
    lua_register(lua, "error", raise_by_scenario);
    lua_register(lua, "assert", assert_true);
    lua_register(lua, "mistake", mistake);
    lua_register(lua, "play", declare_play);
    lua_register(lua, "demo", declare_demo);
    lua_register(lua, "expect", expect);
    lua_register(lua, "expect_near", expect_near);
    lua_register(lua, "within", within);
    lua_register(lua, "during", during);
    lua_register(lua, "one_of", one_of);
}
