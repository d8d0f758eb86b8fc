#include "device_table.h"

enum {
    MOST_WORDS = 2000
};

static const char *const NO_WORDS[] = {NULL};

int device_table_holder(lua_State *lua, const char *key) {
    if (!push_field(lua, OPTIONS, key)) {
        return KIND;
    }
    lua_pop(lua, 1);
    return OPTIONS;
}

/* Pushes a table that keeps the strings alive, then the list. */
static const char **push_word_list(lua_State *lua, lua_Integer count) {
    if (count > MOST_WORDS) {
        raise_mistake(lua, "firmware takes at most %d files, folders or defines", MOST_WORDS);
    }
    lua_createtable(lua, (int)count, 0);
    const char **words = lua_newuserdatauv(lua, (size_t)(count + 1) * sizeof *words, 0);
    words[count] = NULL;
    return words;
}

const char *const *device_table_paths(lua_State *lua, int holder, const char *key,
                                      const kind_t *kind) {
    if (!push_field(lua, holder, key)) {
        return NO_WORDS;
    }
    int value = lua_gettop(lua);
    const char *folder = holder == KIND && kind != NULL ? kind->folder : sources_folder(lua);
    lua_Integer count = lua_istable(lua, value) ? arg_list(lua, value, key) : 1;
    const char **paths = push_word_list(lua, count);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        if (lua_istable(lua, value)) {
            lua_rawgeti(lua, value, i);
        } else {
            lua_pushvalue(lua, value);
        }
        paths[i - 1] = sources_push_path(lua, folder, arg_text(lua, -1, key));
        lua_rawseti(lua, value + 1, i);
    }
    return paths;
}

lua_Integer device_table_merge(lua_State *lua, const char *key) {
    lua_newtable(lua);
    for (int holder = KIND; holder >= OPTIONS; holder--) {
        if (!push_field(lua, holder, key)) {
            continue;
        }
        arg_type(lua, -1, LUA_TTABLE, key);
        for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
            if (lua_type(lua, -2) != LUA_TSTRING) {
                raise_mistake(lua, "each of the %s needs a name, as in { name = ... }", key);
            }
            lua_setfield(lua, -4, lua_tostring(lua, -2));
        }
        lua_pop(lua, 1);
    }
    return stable_order_push_keys(lua, -1);
}

const char *const *device_table_defines(lua_State *lua) {
    lua_Integer count = device_table_merge(lua, "defines");
    if (count == 0) {
        return NO_WORDS;
    }
    int keys = lua_gettop(lua);
    const char **defines = push_word_list(lua, count);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 3)) {
        lua_rawgeti(lua, keys, i);
        const char *name = lua_tostring(lua, -1);
        if (lua_getfield(lua, keys - 1, name) > LUA_TSTRING) {
            raise_mistake(lua, "the define %s must be a number, a string or a boolean", name);
        }
        const char *value = lua_isboolean(lua, -1)
                                ? lua_pushfstring(lua, "%d", lua_toboolean(lua, -1))
                                : sandbox_to_text(lua, -1, NULL);
        defines[i - 1] = lua_pushfstring(lua, "%s=%s", name, value);
        lua_rawseti(lua, keys + 1, i);
    }
    return defines;
}
