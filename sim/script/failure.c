/* Errors on their way from Lua to the scenario's outcome. */
#include "args.h"

#include "base/nearest.h"
#include "base/text.h"
#include "platform/traps.h"

#include <string.h>

enum {
    NAMES_LISTED = 12,
    MOST_MESSAGE_BYTES = 20000,
};

/* Takes over `text`. The status is remembered beside it, since a scenario may catch the error. */
static _Noreturn void raise_text(lua_State *lua, int level, status_t status, char *text) {
    scenario_t *scenario = scenario_of(lua);
    const char *where = sources_where_from(lua, level, scenario->blames_caller);
    scenario->blames_caller = false;
    g_string_truncate(scenario->raised_callers, 0);
    sources_append_callers(lua, level, where, scenario->raised_callers);
    g_free(scenario->raised);
    scenario->raised = where != NULL ? g_strdup_printf("%s: %s", where, text) : g_strdup(text);
    scenario->raised_status = status;
    g_free(text);
    lua_checkstack(lua, 1);
    lua_pushstring(lua, scenario->raised);
    lua_error(lua);
    g_assert_not_reached();
}

void raise_as(lua_State *lua, status_t status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    raise_text(lua, 0, status, text);
}

void raise_error(lua_State *lua, GError *error) {
    status_t status = status_of_error(error);
    char *text = g_strdup(error->message);
    g_error_free(error);
    raise_text(lua, 0, status, text);
}

void raise_unknown(lua_State *lua, const char *what, const char *name, const char *const *valid) {
    nearest_t nearest = nearest_to(name);
    size_t count = 0;
    for (; valid[count] != NULL; count++) {
        nearest_offer(&nearest, valid[count]);
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text, "unknown %s: '%s'", what, name);
    if (count > 0) {
        g_string_append_printf(text, "; did you mean '%s'?", nearest.best);
    }
    for (size_t i = 0; count > 1 && count <= NAMES_LISTED && i < count; i++) {
        g_string_append_printf(text, "%s%s%s", i == 0 ? " (" : ", ", valid[i],
                               i + 1 == count ? ")" : "");
    }
    raise_text(lua, 0, STATUS_BAD_INPUT, g_string_free(text, FALSE));
}

void fail(scenario_t *scenario, status_t status, const char *format, ...) {
    scenario->over = true;
    world_interrupt(scenario->world);
    if (scenario->outcome.message != NULL) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GString) message = g_string_new_len(text, (gssize)strnlen(text, MOST_MESSAGE_BYTES));
    if (!scenario->is_test || scenario->device_status == STATUS_FINE) {
        g_autoptr(GString) quote = g_string_new(NULL);
        sources_quote(scenario, text, quote);
        g_string_insert(message, (gssize)strcspn(message->str, "\n"), quote->str);
        if (scenario->raised != NULL && strcmp(text, scenario->raised) == 0) {
            g_string_append(message, scenario->raised_callers->str);
        }
        if (status == STATUS_FAILED && explain_misses(scenario, message)) {
            status = STATUS_BAD_INPUT;
        }
    }
    GString *shown = g_string_new(NULL);
    text_append_lines(shown, message->str);
    scenario->outcome =
        (outcome_t){status, g_string_free(shown, FALSE), scenario->timed_out != 0, false};
}

void skip(scenario_t *scenario, const char *reason) {
    scenario->over = true;
    world_interrupt(scenario->world);
    if (scenario->outcome.message == NULL) {
        scenario->outcome = (outcome_t){.message = g_strdup(reason), .is_skipped = true};
    }
}

/* ---- Errors that Lua raised */

static void explain_withheld_global(GString *message) {
    for (const char *const *name = WITHHELD_GLOBALS; *name != NULL; name++) {
        g_autofree char *mention = g_strdup_printf("(global '%s')", *name);
        if (strstr(message->str, mention) != NULL) {
            g_string_append_printf(
                message, "\n  scenarios have no '%s', so that each run is the same", *name);
        }
    }
}

void fail_from_error(lua_State *lua, int code) {
    scenario_t *scenario = scenario_of(lua);
    const char *text =
        lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "an error was raised";
    if (g_strcmp0(text, scenario->raised) == 0) {
        bool at_top_level = !scenario->loaded && scenario->raised_status == STATUS_FAILED;
        fail(scenario, at_top_level ? STATUS_BAD_INPUT : scenario->raised_status, "%s", text);
        return;
    }
    g_autoptr(GString) message = g_string_new(text);
    if (code == LUA_ERRMEM) {
        g_string_printf(message, "the scenario used more than its %d MB of memory",
                        LUA_MEMORY_LIMIT_MB);
    }
    if (!sources_mend_place(scenario, message)) {
        const char *where = sources_where(lua, false);
        g_string_prepend(g_string_prepend(message, ": "),
                         where != NULL ? where : scenario->options.path);
    }
    explain_withheld_global(message);
    if (strstr(text, "near '<\\194>'") != NULL || strstr(text, "near '<\\226>'") != NULL) {
        g_string_append(
            message,
            "\n  there is a no-break space, a curly quote or a dash here, as pasted text has");
    }
    /* Doing sums with a probe that is not there yet is the firmware's failure, not the test's. */
    bool for_nil_probe = scenario->loaded && has_open_miss(scenario) &&
                         strstr(text, "nil") != NULL && strstr(text, "(global") == NULL;
    fail(scenario, for_nil_probe ? STATUS_FAILED : STATUS_BAD_INPUT, "%s", message->str);
}

int call_protected(scenario_t *scenario, int arguments, int results) {
    lua_State *caller = scenario->running;
    scenario->running = scenario->lua;
    /* This may be within a HAL call, and the firmware is not to blame for it. */
    traps_guest_excused = traps_guest_excused + 1;
    int code = lua_pcall(scenario->lua, arguments, results, 0);
    traps_guest_excused = traps_guest_excused - 1;
    scenario->running = caller;
    return code;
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

void failure_open(lua_State *lua) {
    lua_register(lua, "error", raise_by_scenario);
    lua_register(lua, "assert", assert_true);
}
