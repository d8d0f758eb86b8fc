/* What stands in a scenario's place: bare firmware, and based_on{}. */
#include "actors.h"
#include "args.h"
#include "fault.h"
#include "players.h"

#include "base/files.h"
#include "base/shipped.h"
#include "compile/sketch_board.h"

#include <math.h>

/* The scenario of bare firmware: copies of it in rows, a metre apart. */
static int add_copies(lua_State *lua) {
    const scenario_options_t *options = &scenario_of(lua)->options;
    const char *name = keep_text(lua, files_stem(options->path));
    const char *libraries = options->libraries != NULL
                                ? keep_text(lua, g_canonicalize_filename(options->libraries, NULL))
                                : NULL;
    uint32_t columns = (uint32_t)ceil(sqrt(options->count));
    for (uint32_t i = 0; i < options->count; i++) {
        lua_getglobal(lua, "device");
        lua_newtable(lua);
        lua_pushfstring(lua, options->count > 1 ? "%s%d" : "%s", name, (int)i + 1);
        lua_setfield(lua, -2, "name");
        lua_pushstring(lua, options->path);
        lua_setfield(lua, -2, "firmware");
        lua_pushstring(lua, options->board);
        lua_setfield(lua, -2, "board");
        lua_pushstring(lua, libraries);
        lua_setfield(lua, -2, "libraries");
        int32_t row = (int32_t)(i / columns);
        push_pair(lua, i % columns, -row);
        lua_setfield(lua, -2, "at");
        lua_call(lua, 1, 0);
    }
    return 0;
}

int bases_add_bare(lua_State *lua) {
    const scenario_options_t *options = &scenario_of(lua)->options;
    bool is_tiles = sketch_is_for_tiles(options->path, options->board,
                                        options->blinklib != NULL || options->has_relay);
    return (is_tiles ? tiles_add_for_sketch : add_copies)(lua);
}

int bases_start_plays(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, scenario_of(lua)->plays);
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++) {
        player_start(lua, 0);
    }
    lua_pop(lua, 2);
    return 0;
}

/* ---- based_on */

static const char *field_path(lua_State *lua, const char *key) {
    return push_field(lua, 1, key)
               ? sources_push_path(lua, sources_folder(lua), arg_text(lua, -1, key))
               : NULL;
}

static void add_firmware(lua_State *lua, const char *path) {
    scenario_options_t *options = &scenario_of(lua)->options;
    const scenario_options_t own = *options;
    options->count = (uint32_t)field_integer(lua, 1, "count", 1, WORLD_MAX_DEVICES, 1);
    options->board = field_name(lua, 1, "board", NULL);
    options->blinklib = field_name(lua, 1, "blinklib", NULL);
    options->libraries = field_path(lua, "libraries");
    options->has_relay = field_flag(lua, 1, "relay", false);
    options->path = keep_text(lua, g_canonicalize_filename(path, NULL));
    bases_add_bare(lua);
    *options = own;
}

static void run_scenario(lua_State *lua, const char *path) {
    lua_getfield(lua, 1, "scenario");
    const char *name = lua_tostring(lua, -1);
    if (!files_has_suffix(name, ".lua")) {
        char *shipped = shipped_scenario(name);
        if (shipped == NULL) {
            raise_mistake(lua, "no scenario '%s' is shipped, and a file's name ends in .lua", name);
        }
        path = keep_text(lua, shipped);
    }
    sources_load(lua, path, false);
    lua_call(lua, 0, 0);
}

static void read_seed(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    /* Seeds beyond Lua's largest integer are written in hex, and wrap. */
    if (push_field(lua, 1, "seed")) {
        scenario->world->seed = (uint64_t)arg_integer(lua, -1, "seed", INT64_MIN, INT64_MAX);
        sandbox_seed(scenario, 0);
    }
}

static int index_devices(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, arg_actor(lua, 2, "a device")->object);
    return 1;
}

static int refuse_test(lua_State *lua) {
    name_list_t names = name_list_push(lua);
    lua_Integer count = stable_order_push_keys(lua, 1);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        name_list_add(&names, lua_tostring(lua, -1));
    }
    raise_unknown(lua, "test", arg_text(lua, 2, "a test's name"), names.names);
}

static void push_table(lua_State *lua, lua_CFunction index) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, index);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

void bases_push_devices(lua_State *lua) {
    push_table(lua, index_devices);
}

static int based_on(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    arg_options(lua, 1, "based_on",
                NAMES("scenario", "firmware", "count", "board", "blinklib", "libraries", "relay",
                      "seed", "with_faults", "faults", "varied"),
                0);
    if (scenario->loaded || scenario->actors->len > 0) {
        raise_mistake(lua, "based_on comes first in a file, before any device");
    }
    const char *file = field_path(lua, "scenario");
    const char *firmware = field_path(lua, "firmware");
    if ((file == NULL) == (firmware == NULL)) {
        raise_mistake(lua, "based_on takes either 'scenario' or 'firmware'");
    }
    const char *fault_list = field_path(lua, "with_faults");
    if (fault_list != NULL) {
        scenario->base_faults = world_intern(scenario->world, fault_list);
    }
    read_seed(lua);
    if (push_field(lua, 1, "varied")) {
        varying_read_list(lua);
    }

    lua_newtable(lua);
    int base = lua_gettop(lua);
    int outer_tests = scenario->base_tests;
    push_table(lua, refuse_test);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, base, "tests");
    scenario->base_tests = luaL_ref(lua, LUA_REGISTRYINDEX);
    (file != NULL ? run_scenario : add_firmware)(lua, file != NULL ? file : firmware);
    scenario->base_tests = outer_tests;
    if (push_field(lua, 1, "faults")) {
        fault_list_chance(lua);
    }

    bases_push_devices(lua);
    lua_setfield(lua, base, "devices");
    lua_pushcfunction(lua, bases_start_plays);
    lua_setfield(lua, base, "play");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, scenario->demo);
    lua_setfield(lua, base, "demo");
    lua_settop(lua, base);
    return 1;
}

void bases_open(lua_State *lua) {
    lua_register(lua, "based_on", based_on);
}
