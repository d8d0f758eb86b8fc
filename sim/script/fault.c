/* The global `fault`, and the handles that its functions return. */
#include "fault.h"

#include "actors.h"

#include <string.h>

#define HANDLE_TYPE "running fault"

static int push_handle(lua_State *lua, fault_handle_t handle) {
    *(fault_handle_t *)lua_newuserdatauv(lua, sizeof handle, 0) = handle;
    luaL_setmetatable(lua, HANDLE_TYPE);
    return 1;
}

static int start_fault(lua_State *lua) {
    fault_kind_t kind = (fault_kind_t)lua_tointeger(lua, lua_upvalueindex(1));
    require_player(lua);
    if (lua_gettop(lua) == 0) {
        lua_newtable(lua);
    }
    if (kind < FAULT_PARTITION) {
        return push_handle(lua, (fault_handle_t){.rule = fault_add_rule(lua, kind)});
    }
    fault_t *fault = fault_read_timed(lua, 1, kind, NULL);
    fault_handle_t handle =
        fault_is_listed(lua) ? (fault_handle_t){0} : fault_start_timed(lua, 1, fault);
    return kind == FAULT_PARTITION ? push_handle(lua, handle) : 0;
}

static int burst(lua_State *lua) {
    require_player(lua);
    return push_handle(lua, (fault_handle_t){.rule = fault_add_burst(lua)});
}

static int stop(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    fault_handle_t *handle = arg_self(lua, HANDLE_TYPE, "outage:stop()");
    require_player(lua);
    if (handle->rule != NULL) {
        handle->rule->end_us = MIN(handle->rule->end_us, scenario->world->now_us);
    } else if (handle->partition != NULL && !fault_is_listed(lua)) {
        fault_stop_partition(scenario, handle);
    }
    *handle = (fault_handle_t){0};
    return 0;
}

static int index_fault(lua_State *lua) {
    enum {
        OTHERS = 3
    };
    const luaL_Reg *others =
        FUNCTIONS({"burst", burst}, {"list", fault_list}, {"spare", fault_spare});
    const char *names[FAULT_KIND_COUNT + OTHERS + 1] = {others[0].name, others[1].name,
                                                        others[2].name};
    memcpy(names + OTHERS, FAULT_NAMES, sizeof FAULT_NAMES);
    int choice = arg_choice(lua, 2, "fault", names);
    if (choice < OTHERS) {
        lua_pushcfunction(lua, others[choice].func);
    } else {
        lua_pushinteger(lua, choice - OTHERS);
        lua_pushcclosure(lua, start_fault, 1);
    }
    return 1;
}

static int index_handle(lua_State *lua) {
    return index_by_tables(lua, "field of a fault", NO_FUNCTIONS, FUNCTIONS({"stop", stop}));
}

void fault_open(lua_State *lua) {
    define_type(lua, HANDLE_TYPE, FUNCTIONS({"__index", index_handle}));
    define_global_object(lua, "fault", index_fault);
}
