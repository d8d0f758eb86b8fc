/* pairs, next and table.sort that give the same order on every run. Lua's own depend on addresses
 * and on the clock. Keys go: numbers, strings, booleans, devices, then tables and functions by
 * age. */
#include "actors.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int rank;
    long double number; /* holds any integer exactly */
    const char *text;
    size_t size;
    lua_Integer position;
} sort_key_t;

static sort_key_t describe_key(lua_State *lua, int index) {
    sort_key_t key = {0};
    const actor_t *actor = NULL;
    if (lua_type(lua, index) == LUA_TNUMBER) {
        key.number = lua_isinteger(lua, index) ? (long double)lua_tointeger(lua, index)
                                               : (long double)lua_tonumber(lua, index);
    } else if (lua_type(lua, index) == LUA_TSTRING) {
        key.rank = 1;
        key.text = lua_tolstring(lua, index, &key.size);
    } else if (lua_isboolean(lua, index)) {
        key = (sort_key_t){.rank = 2, .number = lua_toboolean(lua, index)};
    } else if ((actor = actor_at(lua, index)) != NULL) {
        key = (sort_key_t){.rank = 3, .number = actor->device->index};
    } else if (sandbox_birth(lua, index) != 0) {
        key = (sort_key_t){.rank = 4, .number = sandbox_birth(lua, index)};
    } else {
        raise_mistake(lua, "a table with a built-in %s as a key has no fixed order to go through",
                      luaL_typename(lua, index));
    }
    return key;
}

static int compare_keys(const void *left, const void *right) {
    const sort_key_t *a = left;
    const sort_key_t *b = right;
    if (a->rank != b->rank) {
        return a->rank - b->rank;
    }
    if (a->text == NULL || b->text == NULL) {
        return (a->number > b->number) - (a->number < b->number);
    }
    int order = memcmp(a->text, b->text, MIN(a->size, b->size));
    return order != 0 ? order : (a->size > b->size) - (a->size < b->size);
}

lua_Integer stable_order_push_keys(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    lua_Integer count = 0;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, index) != 0;) {
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, -3, ++count);
    }
    if (count < 2) {
        return count;
    }
    sort_key_t *keys = lua_newuserdatauv(lua, (size_t)(count + 1) * sizeof *keys, 0);
    keys = (sort_key_t *)((char *)keys + -(uintptr_t)keys % _Alignof(sort_key_t));
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, -2, i + 1);
        keys[i] = describe_key(lua, -1);
        keys[i].position = i + 1;
        lua_pop(lua, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, -3, keys[i].position);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    return count;
}

/* Returns the first key from `position` on that the table at 1 still has, and its value.
 * Upvalue 1 holds the keys, and upvalue 2 gets the position of the one returned. */
static int yield_from(lua_State *lua, lua_Integer position) {
    for (; lua_rawgeti(lua, lua_upvalueindex(1), position) != LUA_TNIL; position++) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, 1) != LUA_TNIL) {
            lua_pushinteger(lua, position);
            lua_replace(lua, lua_upvalueindex(2));
            return 2;
        }
        lua_pop(lua, 2);
    }
    return 1;
}

static int first_entry(lua_State *lua) {
    sort_key_t least = {0};
    lua_settop(lua, 1);
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
        sort_key_t key = describe_key(lua, -2);
        if (lua_isnil(lua, 2) || compare_keys(&key, &least) < 0) {
            least = key;
            lua_copy(lua, -2, 2);
        }
    }
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, 1) == LUA_TNIL ? 1 : 2;
}

/* The upvalues keep the sorted keys, the position in them, and the table that they are of, so a
 * walk through one table sorts once. */
static int next_entry(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (lua_isnoneornil(lua, 2)) {
        lua_pushnil(lua);
        lua_replace(lua, lua_upvalueindex(3));
        return first_entry(lua);
    }
    lua_Integer position = lua_tointeger(lua, lua_upvalueindex(2));
    if (lua_rawequal(lua, 1, lua_upvalueindex(3))) {
        lua_rawgeti(lua, lua_upvalueindex(1), position);
        if (lua_rawequal(lua, 2, -1)) {
            return yield_from(lua, position + 1);
        }
    }
    lua_Integer count = stable_order_push_keys(lua, 1);
    lua_replace(lua, lua_upvalueindex(1));
    lua_copy(lua, 1, lua_upvalueindex(3));
    sort_key_t after = describe_key(lua, 2);
    for (position = 1; position <= count; position++) {
        lua_rawgeti(lua, lua_upvalueindex(1), position);
        sort_key_t key = describe_key(lua, -1);
        lua_pop(lua, 1);
        if (compare_keys(&key, &after) > 0) {
            break;
        }
    }
    return yield_from(lua, position);
}

static void push_next(lua_State *lua) {
    lua_pushnil(lua);
    lua_pushnil(lua);
    lua_pushnil(lua);
    lua_pushcclosure(lua, next_entry, 3);
}

static int pairs(lua_State *lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    push_next(lua);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

/* Whether the value on top goes before the one under it. */
static bool top_goes_first(lua_State *lua) {
    if (lua_isnil(lua, 2)) {
        return lua_compare(lua, -1, -2, LUA_OPLT);
    }
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_call(lua, 2, 1);
    bool first = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return first;
}

/* Merges [start, middle) and [middle, end) of the list at 1, through the table at 3. It writes to
 * the list only after the last comparison, so one that raises an error loses no item. */
static void merge(lua_State *lua, lua_Integer start, lua_Integer middle, lua_Integer end) {
    lua_Integer count = 0;
    for (lua_Integer left = start, right = middle; left < middle;) {
        lua_geti(lua, 1, left);
        bool take_right = false;
        if (right < end) {
            lua_geti(lua, 1, right);
            take_right = top_goes_first(lua);
            lua_remove(lua, take_right ? -2 : -1);
        }
        lua_rawseti(lua, 3, ++count);
        right += take_right;
        left += !take_right;
    }
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, 3, i + 1);
        lua_seti(lua, 1, start + i);
    }
}

static int sort(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer count = luaL_len(lua, 1);
    luaL_argcheck(lua, count < INT_MAX, 1, "array too big");
    lua_settop(lua, 2);
    lua_newtable(lua);
    for (lua_Integer width = 1; width < count; width *= 2) {
        for (lua_Integer start = 1; start + width <= count; start += 2 * width) {
            merge(lua, start, start + width, MIN(start + 2 * width, count + 1));
        }
    }
    return 0;
}

void stable_order_open(lua_State *lua) {
    push_next(lua);
    lua_setglobal(lua, "next");
    lua_register(lua, "pairs", pairs);
    lua_getglobal(lua, "table");
    lua_pushcfunction(lua, sort);
    lua_setfield(lua, -2, "sort");
    lua_pop(lua, 1);
}
