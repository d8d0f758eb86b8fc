#include "args.h"

#include "base/duration.h"
#include "base/text.h"

#include <string.h>

enum {
    NAME_BYTES = 200,
    LISTED_NAMES = 1024,
};

void arg_type(lua_State *lua, int index, int type, const char *what) {
    if (lua_type(lua, index) != type) {
        raise_mistake(lua, "%s must be a %s, not %s", what, lua_typename(lua, type),
                      lua_isnoneornil(lua, index)
                          ? "nil"
                          : lua_pushfstring(lua, "a %s", luaL_typename(lua, index)));
    }
}

const char *arg_text(lua_State *lua, int index, const char *what) {
    arg_type(lua, index, LUA_TSTRING, what);
    return lua_tostring(lua, index);
}

const char *arg_name(lua_State *lua, int index, const char *what) {
    const char *name = arg_text(lua, index, what);
    size_t size = lua_rawlen(lua, index);
    scenario_t *scenario = scenario_of(lua);
    text_append_line(g_string_truncate(scenario->scratch, 0), name, size);
    if (size == 0 || size > NAME_BYTES || scenario->scratch->len != size) {
        raise_mistake(lua, "%s must be one line of UTF-8 text, of 1 to %d bytes", what, NAME_BYTES);
    }
    return world_intern(scenario->world, name);
}

double arg_number(lua_State *lua, int index, const char *what, double least, double most) {
    arg_type(lua, index, LUA_TNUMBER, what);
    double number = lua_tonumber(lua, index);
    if (!(number >= least && number <= most)) {
        raise_mistake(lua, "%s must be from %.15g to %.15g, not %.15g", what, least, most, number);
    }
    return number;
}

int64_t arg_integer(lua_State *lua, int index, const char *what, int64_t least, int64_t most) {
    double number = arg_number(lua, index, what, (double)least, (double)most);
    int is_whole = 0;
    lua_Integer integer = lua_tointegerx(lua, index, &is_whole);
    if (!is_whole) {
        raise_mistake(lua, "%s must be a whole number, not %.15g", what, number);
    }
    return integer;
}

uint64_t arg_duration(lua_State *lua, int index, const char *what) {
    if (lua_type(lua, index) != LUA_TSTRING) {
        raise_mistake(lua, "%s must be a time with its unit, such as \"100ms\" or \"2s\", not %s",
                      what, lua_isnone(lua, index) ? "nil" : sandbox_to_text(lua, index, NULL));
    }
    uint64_t us = 0;
    GError *error = NULL;
    if (!duration_parse(lua_tostring(lua, index), &us, &error)) {
        raise_error(lua, error);
    }
    return us;
}

int arg_choice(lua_State *lua, int index, const char *what, const char *const *names) {
    const char *name = arg_text(lua, index, what);
    for (int i = 0; names[i] != NULL; i++) {
        if (g_ascii_strcasecmp(name, names[i]) == 0) {
            return i;
        }
    }
    raise_unknown(lua, what, name, names);
}

void arg_pair(lua_State *lua, int index, const char *what, double limit, double pair[2]) {
    index = lua_absindex(lua, index);
    if (!lua_istable(lua, index) || lua_rawlen(lua, index) != 2) {
        raise_mistake(lua, "%s must be two numbers, such as { 3, 0 }", what);
    }
    for (int i = 0; i < 2; i++) {
        lua_rawgeti(lua, index, i + 1);
        pair[i] = arg_number(lua, -1, what, -limit, limit);
        lua_pop(lua, 1);
    }
}

void arg_options(lua_State *lua, int index, const char *what, const char *const *keys,
                 lua_Integer items) {
    index = lua_absindex(lua, index);
    if (!lua_istable(lua, index)) {
        raise_mistake(lua, "%s takes a table in braces, not %s", what, luaL_typename(lua, index));
    }
    const char *unknown = NULL;
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING) {
            const char *key = lua_tostring(lua, -2);
            /* Of several, name the same one each time. */
            if (!g_strv_contains(keys, key) && (unknown == NULL || strcmp(key, unknown) < 0)) {
                unknown = key;
            }
        } else if (!lua_isinteger(lua, -2) || lua_tointeger(lua, -2) < 1 ||
                   lua_tointeger(lua, -2) > items) {
            raise_mistake(lua, "%s has a value without a key: %s", what,
                          sandbox_to_text(lua, -1, NULL));
        }
    }
    if (unknown != NULL) {
        raise_unknown(lua, lua_pushfstring(lua, "key of %s", what), unknown, keys);
    }
}

lua_Integer arg_list(lua_State *lua, int index, const char *what) {
    index = lua_absindex(lua, index);
    arg_type(lua, index, LUA_TTABLE, what);
    lua_Integer count = (lua_Integer)lua_rawlen(lua, index);
    lua_Integer entries = 0;
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
        entries++;
    }
    if (entries != count) {
        raise_mistake(lua, "%s must be a list, without keys or gaps", what);
    }
    return count;
}

void push_pair(lua_State *lua, double x, double y) {
    lua_createtable(lua, 2, 0);
    lua_pushnumber(lua, x);
    lua_rawseti(lua, -2, 1);
    lua_pushnumber(lua, y);
    lua_rawseti(lua, -2, 2);
}

const char *keep_text(lua_State *lua, char *text) {
    const char *kept = world_intern(scenario_of(lua)->world, text);
    g_free(text);
    return kept;
}

void require_top_level(lua_State *lua, const char *what) {
    if (scenario_of(lua)->loaded) {
        raise_mistake(lua, "%s belongs at the top level of the file", what);
    }
}

bool push_field(lua_State *lua, int table, const char *key) {
    if (lua_getfield(lua, table, key) == LUA_TNIL) {
        lua_pop(lua, 1);
        return false;
    }
    return true;
}

void require_field(lua_State *lua, int table, const char *key, const char *what) {
    if (!push_field(lua, table, key)) {
        raise_mistake(lua, "%s needs '%s'", what, key);
    }
    lua_pop(lua, 1);
}

bool field_flag(lua_State *lua, int table, const char *key, bool absent) {
    if (push_field(lua, table, key)) {
        arg_type(lua, -1, LUA_TBOOLEAN, key);
        absent = lua_toboolean(lua, -1);
        lua_pop(lua, 1);
    }
    return absent;
}

const char *field_name(lua_State *lua, int table, const char *key, const char *absent) {
    if (push_field(lua, table, key)) {
        absent = arg_name(lua, -1, key);
        lua_pop(lua, 1);
    }
    return absent;
}

double field_number(lua_State *lua, int table, const char *key, double least, double most,
                    double absent) {
    if (push_field(lua, table, key)) {
        absent = arg_number(lua, -1, key, least, most);
        lua_pop(lua, 1);
    }
    return absent;
}

int64_t field_integer(lua_State *lua, int table, const char *key, int64_t least, int64_t most,
                      int64_t absent) {
    if (push_field(lua, table, key)) {
        absent = arg_integer(lua, -1, key, least, most);
        lua_pop(lua, 1);
    }
    return absent;
}

uint64_t field_duration(lua_State *lua, int table, const char *key, uint64_t absent) {
    if (push_field(lua, table, key)) {
        absent = arg_duration(lua, -1, key);
        lua_pop(lua, 1);
    }
    return absent;
}

span_t field_span(lua_State *lua, int table, const char *key, span_t absent) {
    if (!push_field(lua, table, key)) {
        return absent;
    }
    span_t span;
    if (lua_istable(lua, -1)) {
        bool is_pair = arg_list(lua, -1, key) == 2;
        lua_rawgeti(lua, -1, 1);
        lua_rawgeti(lua, -2, 2);
        span.least_us = arg_duration(lua, -2, key);
        if (!is_pair || (span.most_us = arg_duration(lua, -1, key)) < span.least_us) {
            raise_mistake(lua, "%s must be one time, or two with the shorter first", key);
        }
        lua_pop(lua, 2);
    } else {
        span.least_us = span.most_us = arg_duration(lua, -1, key);
    }
    lua_pop(lua, 1);
    return span;
}

int field_choice(lua_State *lua, int table, const char *key, const char *const *names, int absent) {
    if (push_field(lua, table, key)) {
        absent = arg_choice(lua, -1, key, names);
        lua_pop(lua, 1);
    }
    return absent;
}

void *arg_self(lua_State *lua, const char *type, const char *example) {
    void *self = luaL_testudata(lua, 1, type);
    if (self == NULL) {
        raise_mistake(lua, "call this on a %s with a colon, as in %s", type, example);
    }
    return self;
}

static int refuse_assignment(lua_State *lua) {
    luaL_getmetafield(lua, 1, "__name");
    const char *type = lua_tostring(lua, -1);
    raise_mistake(lua, "'%s' of a %s cannot be assigned to", sandbox_to_text(lua, 2, NULL), type);
}

void define_type(lua_State *lua, const char *type, const luaL_Reg *metamethods) {
    luaL_newmetatable(lua, type);
    lua_pushcfunction(lua, refuse_assignment);
    lua_setfield(lua, -2, "__newindex");
    lua_pushstring(lua, type);
    lua_setfield(lua, -2, "__metatable");
    luaL_setfuncs(lua, metamethods, 0);
    lua_pop(lua, 1);
}

lua_CFunction find_function(const luaL_Reg *functions, const char *name) {
    while (functions->name != NULL && strcmp(functions->name, name) != 0) {
        functions++;
    }
    return functions->func;
}

bool push_method(lua_State *lua, const luaL_Reg *methods, const char *name) {
    lua_CFunction method = find_function(methods, name);
    if (method != NULL) {
        lua_pushcfunction(lua, method);
    }
    return method != NULL;
}

int index_by_tables(lua_State *lua, const char *what, const luaL_Reg *fields,
                    const luaL_Reg *methods) {
    const char *name = arg_text(lua, 2, what);
    lua_CFunction getter = find_function(fields, name);
    if (getter != NULL) {
        return getter(lua);
    }
    if (push_method(lua, methods, name)) {
        return 1;
    }
    name_list_t names = name_list_push(lua);
    name_list_add_methods(&names, fields);
    name_list_add_methods(&names, methods);
    raise_unknown(lua, what, name, names.names);
}

name_list_t name_list_push(lua_State *lua) {
    name_list_t list = {lua_newuserdatauv(lua, (LISTED_NAMES + 1) * sizeof(char *), 0), 0};
    list.names[0] = NULL;
    return list;
}

void name_list_add(name_list_t *list, const char *name) {
    if (list->count < LISTED_NAMES) {
        list->names[list->count++] = name;
        list->names[list->count] = NULL;
    }
}

void name_list_add_methods(name_list_t *list, const luaL_Reg *methods) {
    for (; methods->name != NULL; methods++) {
        name_list_add(list, methods->name);
    }
}

void define_global_object(lua_State *lua, const char *name, lua_CFunction index) {
    define_type(lua, name, FUNCTIONS({"__index", index}));
    lua_newuserdatauv(lua, 0, 0);
    luaL_setmetatable(lua, name);
    lua_setglobal(lua, name);
}
