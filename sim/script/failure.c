/* Errors on their way from Lua to the scenario's outcome. */
#include "script.h"

#include "base/text.h"
#include "platform/traps.h"

#include <string.h>

enum {
    MOST_MESSAGE_BYTES = 20000
};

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
        places_quote(scenario, text, quote);
        g_string_insert(message, (gssize)strcspn(message->str, "\n"), quote->str);
        if (scenario->raised != NULL && strcmp(text, scenario->raised) == 0) {
            g_string_append(message, scenario->raised_callers->str);
        }
        if (status == STATUS_FAILED && explain_misses(scenario, message)) {
            status = STATUS_BAD_INPUT;
        }
    }

    scenario->outcome =
        (outcome_t){status, text_printable(message->str), scenario->timed_out != 0, false};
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
    if (!places_mend(scenario, message)) {
        const char *where = places_where(lua, false);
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
