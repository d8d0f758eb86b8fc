#include "args.h"

#include "base/files.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRED_FILES "hexbench.required files"

enum {
    MOST_SOURCE_MB = 64,
    QUOTED_LETTERS = 160,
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

static void load_file(lua_State *lua, source_t *source) {
    scenario_t *scenario = scenario_of(lua);
    const char *path = source->path;
    GStatBuf status;
    if (g_stat(path, &status) != 0) {
        raise_mistake(lua, "cannot read %s: %s", path, g_strerror(errno));
    }
    if (!S_ISREG(status.st_mode) || status.st_size > (off_t)MOST_SOURCE_MB << 20) {
        raise_mistake(lua, "%s is not a plain file of at most %d MB", path, MOST_SOURCE_MB);
    }
    gsize size = 0;
    if (!g_file_get_contents(path, &source->text, &size, NULL)) {
        raise_mistake(lua, "cannot read %s: %s", path, g_strerror(errno));
    }
    g_ptr_array_add(scenario->sources, source);
    if (strlen(source->text) != size) {
        raise_mistake(lua, "%s holds zero bytes, as UTF-16 does; save it as UTF-8", path);
    }
    if (size == 0) {
        raise_mistake(lua, "%s is empty", path);
    }
    if (luaL_loadfilex(lua, path, "t") != LUA_OK) {
        lua_error(lua);
    }
}

static int append_code(lua_State *lua, const void *bytes, size_t size, void *code) {
    (void)lua;
    g_byte_array_append(code, bytes, (guint)size);
    return 0;
}

void sources_load(lua_State *lua, const char *path, bool is_kind) {
    scenario_t *scenario = scenario_of(lua);
    source_t *source = world_alloc(scenario->world, sizeof *source);
    *source = (source_t){.path = world_intern(scenario->world, path), .is_kind = is_kind};
    g_ptr_array_add(scenario->file_paths, (char *)source->path);
    GHashTable *scripts = shelf_scripts(scenario->options.shelf);
    kept_script_t *kept = scripts != NULL ? g_hash_table_lookup(scripts, path) : NULL;
    if (kept != NULL) {
        source->text = g_strdup(kept->text);
        g_ptr_array_add(scenario->sources, source);
        if (luaL_loadbufferx(lua, (const char *)kept->code->data, kept->code->len, path, "b") !=
            LUA_OK) {
            lua_error(lua);
        }
        return;
    }
    load_file(lua, source);
    if (scripts != NULL) {
        kept =
            g_memdup2(&(kept_script_t){g_strdup(source->text), g_byte_array_new()}, sizeof *kept);
        lua_dump(lua, append_code, kept->code, 0);
        g_hash_table_insert(scripts, g_strdup(path), kept);
    }
}

void sources_require(lua_State *lua, const char *path, bool is_kind) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, REQUIRED_FILES);
    char *canonical = g_canonicalize_filename(path, NULL);
    const char *key = world_intern(scenario_of(lua)->world, canonical);
    g_free(canonical);
    int type = lua_getfield(lua, -1, key);
    if (type == LUA_TLIGHTUSERDATA) {
        raise_mistake(lua, "%s requires itself, directly or through other files", path);
    }
    if (type == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_pushlightuserdata(lua, NULL);
        lua_setfield(lua, -2, key);
        sources_load(lua, path, is_kind);
        lua_call(lua, 0, 1);
        if (lua_isnil(lua, -1)) {
            lua_pop(lua, 1);
            lua_pushboolean(lua, true);
        }
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -3, key);
    }
    lua_remove(lua, -2);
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
        lua_getinfo(lua, "Sl", &frame);
        const source_t *source =
            frame.source[0] == '@' ? source_named(scenario_of(lua), frame.source + 1) : NULL;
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

const char *sources_folder(lua_State *lua) {
    int line = 0;
    const source_t *source = find_frame(lua, 0, false, &line);
    g_autofree char *folder = g_path_get_dirname(source != NULL ? source->path : ".");
    return world_intern(scenario_of(lua)->world, folder);
}

const char *sources_where_from(lua_State *lua, int level, bool past_kinds) {
    scenario_t *scenario = scenario_of(lua);
    int line = 0;
    const source_t *source = find_frame(lua, level, past_kinds, &line);
    if (source == NULL) {
        return scenario->test != NULL ? scenario->test->where : NULL;
    }
    g_autofree char *where = g_strdup_printf("%s:%d", source->path, line);
    return world_intern(scenario->world, where);
}

const char *sources_where(lua_State *lua, bool past_kinds) {
    return sources_where_from(lua, 0, past_kinds);
}

void sources_append_callers(lua_State *lua, int first, const char *where, GString *out) {
    enum {
        DEEPEST = 32,
        MOST_SHOWN = 3
    };
    g_autofree char *latest = g_strdup(where);
    lua_Debug frame;
    for (int level = first, shown = 0;
         level < DEEPEST && shown < MOST_SHOWN && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        const source_t *source =
            frame.source[0] == '@' ? source_named(scenario_of(lua), frame.source + 1) : NULL;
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

const char *sources_push_path(lua_State *lua, const char *folder, const char *path) {
    if (g_path_is_absolute(path) || strcmp(folder, ".") == 0) {
        return lua_pushstring(lua, path);
    }
    return lua_pushfstring(lua, "%s/%s", folder, path);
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

bool sources_mend_place(const scenario_t *scenario, GString *message) {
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

void sources_quote(const scenario_t *scenario, const char *message, GString *out) {
    const source_t *source = source_of_message(scenario, message);
    if (source == NULL) {
        return;
    }
    const char *at = source->text;
    at += g_str_has_prefix(at, "\xef\xbb\xbf") ? 3 : 0;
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

static int require_file(lua_State *lua) {
    const char *name = arg_text(lua, 1, "the file to require");
    if (!files_has_suffix(name, ".lua")) {
        name = lua_pushfstring(lua, "%s.lua", name);
    }
    int line = 0;
    const source_t *caller = find_frame(lua, 0, false, &line);
    sources_require(lua, sources_push_path(lua, sources_folder(lua), name),
                    caller != NULL && caller->is_kind);
    return 1;
}

void sources_open(lua_State *lua) {
    lua_register(lua, "require", require_file);
}
