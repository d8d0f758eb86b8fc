/* Lua from the program that holds the world. */
#include "actors.h"
#include "players.h"

#include "base/duration.h"

#include <string.h>

static int start_performer(lua_State *lua) {
    const char *text =
        lua_pushfstring(lua, "local devices = ... %s", (const char *)lua_touserdata(lua, 1));
    if (luaL_loadbufferx(lua, text, strlen(text), "=Lua", "t") != LUA_OK) {
        lua_error(lua);
    }
    bases_push_devices(lua);
    scenario_of(lua)->performer = player_start(lua, 1);
    return 0;
}

void scenario_perform(scenario_t *scenario, const char *lua) {
    if (scenario->over) {
        return;
    }
    lua_pushcfunction(scenario->lua, start_performer);
    lua_pushlightuserdata(scenario->lua, (char *)lua);
    int code = call_protected(scenario, 1, 0);
    if (code != LUA_OK) {
        fail_from_error(scenario->lua, code);
    }
    scenario_advance(scenario, DURATION_MAX_US);
    if (!scenario->is_paused) {
        fail(scenario, STATUS_FAILED, "the Lua was still waiting when time ran out");
    }
    scenario->is_paused = false;
    scenario->performer = NULL;
}
