/* Lua without the ways in which two runs could differ: files, clocks, addresses, the garbage
 * collector's timing and an unseeded math.random. */
#include "script.h"

#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#define NAMED_OBJECTS "hexbench.named objects"

const char *const WITHHELD_GLOBALS[] = {
    "io", "os", "debug", "package", "coroutine", "dofile", "loadfile", "collectgarbage", NULL,
};

/* Stands before each of Lua's allocations. */
typedef struct {
    _Alignas(max_align_t) uint64_t birth;
} header_t;

static void *allocate(void *context, void *memory, size_t old_size, size_t size) {
    scenario_t *scenario = context;
    header_t *header = memory != NULL ? (header_t *)memory - 1 : NULL;
    size_t others = scenario->lua_bytes - (memory != NULL ? old_size : 0);
    if (size == 0) {
        free(header);
        scenario->lua_bytes = others;
        return NULL;
    }
    if (size > ((size_t)LUA_MEMORY_LIMIT_MB << 20) - others) {
        return NULL;
    }
    header = realloc(header, sizeof *header + size);
    if (header == NULL) {
        return NULL;
    }
    if (memory == NULL) {
        header->birth = ++scenario->lua_objects;
    }
    scenario->lua_bytes = others + size;
    return header + 1;
}

uint64_t sandbox_birth(lua_State *lua, int index) {
    /* For these two, Lua's pointer is the start of their allocation. */
    bool allocated =
        lua_istable(lua, index) || (lua_isfunction(lua, index) && !lua_iscfunction(lua, index));
    return allocated ? ((const header_t *)lua_topointer(lua, index) - 1)->birth : 0;
}

static int panic(lua_State *lua) {
    (void)fprintf(stderr, "hexbench: %s: %s\n", scenario_of(lua)->options.path,
                  lua_tostring(lua, -1));
    exit(STATUS_BAD_INPUT);
}

/* Objects are numbered in the order in which they are first shown. */
static lua_Integer number_object(lua_State *lua, int index) {
    lua_getfield(lua, LUA_REGISTRYINDEX, NAMED_OBJECTS);
    lua_pushvalue(lua, index);
    lua_rawget(lua, -2);
    lua_Integer number = lua_tointeger(lua, -1);
    if (number == 0) {
        lua_rawgeti(lua, -2, 0);
        number = lua_tointeger(lua, -1) + 1;
        lua_pop(lua, 1);
        lua_pushinteger(lua, number);
        lua_rawseti(lua, -3, 0);
        lua_pushvalue(lua, index);
        lua_pushinteger(lua, number);
        lua_rawset(lua, -4);
    }
    lua_pop(lua, 2);
    return number;
}

static bool is_object(lua_State *lua, int index) {
    return lua_type(lua, index) > LUA_TSTRING;
}

const char *sandbox_to_text(lua_State *lua, int index, size_t *size) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 8, NULL);
    if (!is_object(lua, index)) {
        return luaL_tolstring(lua, index, size);
    }
    if (luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        lua_pop(lua, 1);
        return luaL_tolstring(lua, index, size);
    }
    lua_pushfstring(lua, "%s: #%I", luaL_typename(lua, index), number_object(lua, index));
    return lua_tolstring(lua, -1, size);
}

static int call_wrapped(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

static int to_string(lua_State *lua) {
    luaL_checkany(lua, 1);
    sandbox_to_text(lua, 1, NULL);
    return 1;
}

static int format(lua_State *lua) {
    for (const char *at = luaL_checkstring(lua, 1); (at = strchr(at, '%')) != NULL;) {
        at += 1 + strspn(at + 1, "-+ #.0123456789");
        if (*at == 'p') {
            raise_mistake(lua, "%%p is not available: addresses differ from run to run");
        }
        at += *at != '\0';
    }
    for (int i = 2; i <= lua_gettop(lua); i++) {
        if (is_object(lua, i)) {
            sandbox_to_text(lua, i, NULL);
            lua_replace(lua, i);
        }
    }
    /* Called in place, so that its own errors name the scenario's line. */
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* Raw, as Lua looks for it. */
static bool has_metafield(lua_State *lua, int metatable, const char *name) {
    lua_pushstring(lua, name);
    bool has = lua_rawget(lua, metatable) != LUA_TNIL;
    lua_pop(lua, 1);
    return has;
}

static int set_metatable(lua_State *lua) {
    if (lua_istable(lua, 2) && (has_metafield(lua, 2, "__gc") || has_metafield(lua, 2, "__mode"))) {
        raise_mistake(lua, "__gc and __mode are not available: collection differs from run to run");
    }
    return call_wrapped(lua);
}

static int load_text(lua_State *lua) {
    lua_settop(lua, MAX(lua_gettop(lua), 3));
    lua_pushliteral(lua, "t");
    lua_replace(lua, 3);
    return call_wrapped(lua);
}

static int print(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? " " : "");
        sandbox_to_text(lua, i, NULL);
        luaL_addvalue(&line);
    }
    world_t *world = scenario_of(lua)->world;
    TRACE(&world->trace, EVENT_NOTE, .time_us = world->now_us, .device = NO_DEVICE,
          .data = luaL_buffaddr(&line), .size = (uint32_t)luaL_bufflen(&line));
    return 0;
}

static int random_number(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    uint64_t bits = draw(scenario->random_key, scenario->random_draws++);
    int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, (double)(bits >> 11) * 0x1p-53);
        return 1;
    }
    lua_Integer low = count > 1 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, count > 1 ? 2 : 1);
    if (count > 1 || high != 0) {
        luaL_argcheck(lua, low <= high, count, "interval is empty");
        bits = (uint64_t)low + draw_between(bits, 0, (uint64_t)high - (uint64_t)low);
    }
    lua_pushinteger(lua, (lua_Integer)bits);
    return 1;
}

void sandbox_seed(scenario_t *scenario, uint64_t member) {
    scenario->random_key = draw_key(scenario->world->seed, DRAW_SCENARIO, member);
    scenario->random_draws = 0;
}

static int seed_random(lua_State *lua) {
    sandbox_seed(scenario_of(lua), (uint64_t)luaL_optinteger(lua, 1, 0));
    return 0;
}

/* The function that is replaced becomes the upvalue. */
static void replace(lua_State *lua, const char *library, const char *name, lua_CFunction function) {
    lua_getglobal(lua, library);
    lua_getfield(lua, -1, name);
    if (function != NULL) {
        lua_pushcclosure(lua, function, 1);
    } else {
        lua_pop(lua, 1);
        lua_pushnil(lua);
    }
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

lua_State *sandbox_new(scenario_t *scenario) {
    static const luaL_Reg LIBRARIES[] = {
        {LUA_GNAME, luaopen_base},        {LUA_TABLIBNAME, luaopen_table},
        {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},
        {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    static const struct {
        const char *library, *name;
        lua_CFunction function;
    } REPLACEMENTS[] = {
        {LUA_GNAME, "tostring", to_string},
        {LUA_GNAME, "setmetatable", set_metatable},
        {LUA_GNAME, "load", load_text},
        {LUA_GNAME, "print", print},
        {LUA_GNAME, "dofile", NULL},
        {LUA_GNAME, "loadfile", NULL},
        {LUA_GNAME, "collectgarbage", NULL},
        {LUA_STRLIBNAME, "dump", NULL},
        {LUA_STRLIBNAME, "format", format},
        {LUA_MATHLIBNAME, "random", random_number},
        {LUA_MATHLIBNAME, "randomseed", seed_random},
    };
    lua_State *lua = lua_newstate(allocate, scenario);
    *(scenario_t **)lua_getextraspace(lua) = scenario;
    lua_atpanic(lua, panic);
    for (size_t i = 0; i < G_N_ELEMENTS(LIBRARIES); i++) {
        luaL_requiref(lua, LIBRARIES[i].name, LIBRARIES[i].func, 1);
        lua_pop(lua, 1);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(REPLACEMENTS); i++) {
        replace(lua, REPLACEMENTS[i].library, REPLACEMENTS[i].name, REPLACEMENTS[i].function);
    }
    seed_random(lua);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, LUA_REGISTRYINDEX, NAMED_OBJECTS);
    return lua;
}
