/* Places in a scenario's files: where its code stands, and which line a message means. */
#include "script.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    QUOTED_LETTERS = 160
};

static const source_t *source_named(const scenario_t *scenario, const char *path) {
    for (guint i = 0; i < scenario->sources->len; i++) {
        const source_t *source = scenario->sources->pdata[i];
        if (strcmp(source->path, path) == 0) {
            return source;
        }
    }
    return NULL;
}

/* NULL for a frame that is in none of the files. */
static const source_t *source_of_frame(lua_State *lua, lua_Debug *frame) {
    lua_getinfo(lua, "Sl", frame);
    return frame->source[0] == '@' ? source_named(scenario_of(lua), frame->source + 1) : NULL;
}

/* The innermost frame from the level `first` on that is in a file; if `users`, one outside kinds
 * where there is one. */
static const source_t *find_frame(lua_State *lua, int first, bool users, int *line) {
    enum {
        DEEPEST = 64
    };
    const source_t *found = NULL;
    lua_Debug frame;
    for (int level = first; level < DEEPEST && lua_getstack(lua, level, &frame); level++) {
        const source_t *source = source_of_frame(lua, &frame);
        if (source != NULL && (found == NULL || !source->is_kind)) {
            found = source;
            *line = frame.currentline;
            if (!users || !source->is_kind) {
                break;
            }
        }
    }
    return found;
}

const source_t *places_running_file(lua_State *lua) {
    int line = 0;
    return find_frame(lua, 0, false, &line);
}

const char *places_where_from(lua_State *lua, int level, bool past_kinds) {
    scenario_t *scenario = scenario_of(lua);
    int line = 0;
    const source_t *source = find_frame(lua, level, past_kinds, &line);
    if (source == NULL) {
        return scenario->test != NULL ? scenario->test->where : NULL;
    }
    g_autofree char *where = g_strdup_printf("%s:%d", source->path, line);
    return world_intern(scenario->world, where);
}

const char *places_where(lua_State *lua, bool past_kinds) {
    return places_where_from(lua, 0, past_kinds);
}

void places_append_callers(lua_State *lua, int first, const char *where, GString *out) {
    enum {
        DEEPEST = 32,
        MOST_SHOWN = 3
    };
    g_autofree char *latest = g_strdup(where);
    lua_Debug frame;
    for (int level = first, shown = 0;
         level < DEEPEST && shown < MOST_SHOWN && lua_getstack(lua, level, &frame); level++) {
        const source_t *source = source_of_frame(lua, &frame);
        g_autofree char *place = source != NULL && !source->is_kind
                                     ? g_strdup_printf("%s:%d", source->path, frame.currentline)
                                     : NULL;
        if (place != NULL && g_strcmp0(place, latest) != 0) {
            g_string_append_printf(out, "\n  called from %s", place);
            g_free(latest);
            latest = g_steal_pointer(&place);
            shown++;
        }
    }
}

/* The line number if the text goes on with ":123:", else 0. */
static long line_at(const char *text) {
    char *end = NULL;
    long line = text[0] == ':' && g_ascii_isdigit(text[1]) ? strtol(text + 1, &end, 10) : 0;
    return line > 0 && *end == ':' ? line : 0;
}

static const source_t *source_of_message(const scenario_t *scenario, const char *message) {
    for (guint i = 0; i < scenario->sources->len; i++) {
        const source_t *source = scenario->sources->pdata[i];
        if (g_str_has_prefix(message, source->path) &&
            line_at(message + strlen(source->path)) > 0) {
            return source;
        }
    }
    return NULL;
}

bool places_mend(const scenario_t *scenario, GString *message) {
    const size_t kept = LUA_IDSIZE - sizeof "...";
    for (guint i = 0; i < scenario->sources->len && g_str_has_prefix(message->str, "..."); i++) {
        const char *path = ((const source_t *)scenario->sources->pdata[i])->path;
        size_t length = strlen(path);
        if (length > kept && strncmp(message->str + 3, path + length - kept, kept) == 0) {
            g_string_prepend_len(g_string_erase(message, 0, 3), path, (gssize)(length - kept));
            break;
        }
    }
    return source_of_message(scenario, message->str) != NULL;
}

void places_quote(const scenario_t *scenario, const char *message, GString *out) {
    const source_t *source = source_of_message(scenario, message);
    if (source == NULL) {
        return;
    }
    const char *at = text_skip_bom(source->text);
    for (long line = line_at(message + strlen(source->path)); line > 1 && *at != '\0'; line--) {
        at += strcspn(at, "\r\n");
        at += g_str_has_prefix(at, "\r\n") ? 2 : *at != '\0';
    }
    at += strspn(at, " \t");
    size_t length = strcspn(at, "\r\n");
    if (length > 0) {
        g_autofree char *text = g_strndup(at, MIN(length, QUOTED_LETTERS));
        g_string_append_printf(out, "\n  > %s", g_strchomp(text));
    }
}
