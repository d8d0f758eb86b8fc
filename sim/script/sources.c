/* Loads a scenario's Lua files, and require(). */
#include "args.h"

#include "base/files.h"

#include <glib/gstdio.h>
#include <string.h>

#define REQUIRED_FILES "hexbench.required files"

enum {
    MOST_SOURCE_MB = 64
};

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
    const char *key = keep_text(lua, g_canonicalize_filename(path, NULL));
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

const char *sources_folder(lua_State *lua) {
    const source_t *source = places_running_file(lua);
    return keep_text(lua, g_path_get_dirname(source != NULL ? source->path : "."));
}

const char *sources_push_path(lua_State *lua, const char *folder, const char *path) {
    if (g_path_is_absolute(path) || strcmp(folder, ".") == 0) {
        return lua_pushstring(lua, path);
    }
    return lua_pushfstring(lua, "%s/%s", folder, path);
}

static int require_file(lua_State *lua) {
    const char *name = arg_text(lua, 1, "the file to require");
    if (!files_has_suffix(name, ".lua")) {
        name = lua_pushfstring(lua, "%s.lua", name);
    }
    const source_t *caller = places_running_file(lua);
    sources_require(lua, sources_push_path(lua, sources_folder(lua), name),
                    caller != NULL && caller->is_kind);
    return 1;
}

void sources_open(lua_State *lua) {
    lua_register(lua, "require", require_file);
}
