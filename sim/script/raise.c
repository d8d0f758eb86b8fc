/* Lua errors that begin with the user's file and line, and have a status. */
#include "script.h"

#include "base/nearest.h"

enum {
    NAMES_LISTED = 12
};

/* The status is remembered beside the text, since a scenario may catch the error. */
void raise_text(lua_State *lua, int level, status_t status, char *text) {
    scenario_t *scenario = scenario_of(lua);
    const char *where = places_where_from(lua, level, scenario->blames_caller);
    scenario->blames_caller = false;
    g_string_truncate(scenario->raised_callers, 0);
    places_append_callers(lua, level, where, scenario->raised_callers);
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
    size_t count = g_strv_length((char **)valid);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "unknown %s: '%s'", what, name);
    if (count > 0) {
        g_string_append_printf(text, "; did you mean '%s'?", valid[nearest_among(name, valid)]);
    }
    for (size_t i = 0; count > 1 && count <= NAMES_LISTED && i < count; i++) {
        g_string_append_printf(text, "%s%s%s", i == 0 ? " (" : ", ", valid[i],
                               i + 1 == count ? ")" : "");
    }
    raise_text(lua, 0, STATUS_BAD_INPUT, g_string_free(text, FALSE));
}
