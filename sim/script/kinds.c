/* Kinds of device: a table that names firmware and parts, and adds verbs, a look and a decoder. */
#include "actors.h"
#include "args.h"

#include "base/files.h"

#include <string.h>

#define KNOWN_KINDS "hexbench.kinds"

static const char *shipped_kind_path(lua_State *lua, int index) {
    const char *folder = keep_text(lua, files_shipped("assets/kinds"));
    name_list_t names = name_list_push(lua);
    GPtrArray *files = files_in(folder, ".lua");
    for (guint i = 0; i < files->len; i++) {
        name_list_add(&names, keep_text(lua, files_stem(files->pdata[i])));
    }
    g_ptr_array_unref(files);
    const char *name = names.names[arg_choice(lua, index, "kind", names.names)];
    return lua_pushfstring(lua, "%s/%s.lua", folder, name);
}

static void check_verbs(lua_State *lua, int table) {
    if (!push_field(lua, table, "verbs")) {
        return;
    }
    arg_type(lua, -1, LUA_TTABLE, "verbs");
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        const char *name = arg_text(lua, -2, "a verb's name");
        arg_type(lua, -1, LUA_TFUNCTION, name);
        if (actor_has_builtin(name)) {
            raise_mistake(lua, "every device has a '%s' of its own; give the verb another name",
                          name);
        }
    }
    lua_pop(lua, 1);
}

static kind_t *read_kind(lua_State *lua, int table, const char *name, const char *folder) {
    arg_options(lua, table, lua_pushfstring(lua, "the kind %s", name),
                NAMES("name", "firmware", "include", "defines", "board", "loop_time", "boot_time",
                      "drift", "parts", "verbs", "decode", "controls", "hint", "size", "drawing",
                      "icon", "blinklib", "files", "libraries", "options", "vary"),
                0);
    check_verbs(lua, table);
    if (push_field(lua, table, "decode")) {
        arg_type(lua, -1, LUA_TFUNCTION, "decode");
    }
    kind_t *kind = world_alloc(scenario_of(lua)->world, sizeof *kind);
    kind->name = kind->look.kind = field_name(lua, table, "name", name);
    kind->folder = folder;
    drawing_read_look(lua, table, &kind->look);
    lua_pushvalue(lua, table);
    kind->table = luaL_ref(lua, LUA_REGISTRYINDEX);
    return kind;
}

static kind_t *load_kind(lua_State *lua, int index) {
    const char *name = arg_text(lua, index, "kind");
    const char *path = files_has_suffix(name, ".lua")
                           ? sources_push_path(lua, sources_folder(lua), name)
                           : shipped_kind_path(lua, index);
    const char *stem = keep_text(lua, files_stem(path));
    const char *folder = keep_text(lua, g_path_get_dirname(path));
    sources_require(lua, path, true);
    if (!lua_istable(lua, -1)) {
        raise_mistake(lua, "%s must end by returning its kind: return { ... }", path);
    }
    return read_kind(lua, lua_gettop(lua), stem, folder);
}

kind_t *arg_kind(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 32, NULL);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, KNOWN_KINDS);
    int known = lua_gettop(lua);
    if (lua_istable(lua, index)) {
        lua_pushvalue(lua, index);
    } else {
        sources_push_path(lua, sources_folder(lua), arg_text(lua, index, "kind"));
    }
    lua_pushvalue(lua, -1);
    lua_rawget(lua, known);
    kind_t *kind = lua_touserdata(lua, -1);
    if (kind == NULL) {
        kind = lua_istable(lua, index) ? read_kind(lua, index, "device", sources_folder(lua))
                                       : load_kind(lua, index);
        lua_settop(lua, known + 1);
        lua_pushlightuserdata(lua, kind);
        lua_rawset(lua, known);
    }
    lua_settop(lua, known - 1);
    return kind;
}

/* ---- Kinds that a device may vary */

const char *const *kinds_add_options(lua_State *lua, int device, const char *const *keys) {
    if (!lua_istable(lua, device) || !push_field(lua, device, "kind")) {
        return keys;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, arg_kind(lua, -1)->table);
    if (!push_field(lua, -1, "options")) {
        lua_settop(lua, device);
        return keys;
    }
    int options = lua_gettop(lua);
    lua_Integer count = arg_list(lua, options, "options");
    size_t known = g_strv_length((char **)keys);
    const char **all =
        world_alloc(scenario_of(lua)->world, (known + (size_t)count + 1) * sizeof *all);
    memcpy(all, keys, known * sizeof *all);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, options, i);
        all[known++] = arg_name(lua, -1, "an option's name");
    }
    all[known] = NULL;
    lua_settop(lua, device);
    return all;
}

kind_t *kinds_vary(lua_State *lua, kind_t *kind, int device, bool is_sketch) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, kind->table);
    if (!push_field(lua, -1, "vary")) {
        return kind;
    }
    arg_type(lua, -1, LUA_TFUNCTION, "vary");
    lua_pushvalue(lua, device);
    lua_pushboolean(lua, is_sketch);
    lua_call(lua, 2, 1);
    return lua_isnil(lua, -1) ? kind : read_kind(lua, lua_gettop(lua), kind->name, kind->folder);
}
