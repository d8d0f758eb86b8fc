/* Names that were never defined. Lua reads them as nil, which would turn `from = adda` into "from
 * anyone". A name that the scenario assigns somewhere still reads nil until then. */
#include "script.h"

#include "base/nearest.h"
#include "base/text.h"

/* Lua's own compiler knows: it refuses an assignment to a constant of that name. */
static bool is_assigned_somewhere(lua_State *lua, const char *name) {
    const scenario_t *scenario = scenario_of(lua);
    for (guint i = 0; i < scenario->sources->len; i++, lua_pop(lua, 2)) {
        const char *text = text_skip_bom(((const source_t *)scenario->sources->pdata[i])->text);
        const char *trial = lua_pushfstring(lua, "local %s <const> = {} %s%s", name,
                                            *text == '#' ? "--" : "", text);
        if (luaL_loadstring(lua, trial) != LUA_OK) {
            return true;
        }
    }
    return false;
}

static void offer_locals(scenario_t *scenario, nearest_t *nearest) {
    g_autoptr(GRegex) declaration = g_regex_new(
        "(?:\\blocal\\s+(?:function\\s+)?|\\G\\s*,\\s*)([A-Za-z_]\\w*)", G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < scenario->sources->len; i++) {
        const source_t *source = scenario->sources->pdata[i];
        g_autoptr(GMatchInfo) match = NULL;
        g_regex_match(declaration, source->is_kind ? "" : source->text, 0, &match);
        for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
            g_autofree char *name = g_match_info_fetch(match, 1);
            nearest_offer(nearest, world_intern(scenario->world, name));
        }
    }
}

static int read_missing_global(lua_State *lua) {
    const char *name = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : NULL;
    if (name == NULL || g_strv_contains(WITHHELD_GLOBALS, name) ||
        lua_getfield(lua, lua_upvalueindex(1), name) != LUA_TNIL) {
        return 0;
    }
    if (is_assigned_somewhere(lua, name)) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, lua_upvalueindex(1), name);
        return 0;
    }
    nearest_t nearest = nearest_to(name);
    offer_locals(scenario_of(lua), &nearest);
    lua_Integer count = stable_order_push_keys(lua, 1);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, -1, i) == LUA_TSTRING) {
            nearest_offer(&nearest, lua_tostring(lua, -1));
        }
    }
    raise_mistake(lua, "unknown name '%s'; did you mean '%s'?", name, nearest.best);
}

void globals_open(lua_State *lua) {
    lua_pushglobaltable(lua);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushcclosure(lua, read_missing_global, 1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}
