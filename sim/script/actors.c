/* A scenario's devices, and reading them from Lua's arguments. */
#include "actors.h"

#include "args.h"
#include "conditions.h"

#include "base/nearest.h"

#include <math.h>

#define MOST_HEADING 1e9

#define PLACE_LIMIT_M 1e6

actor_t *actor_at(lua_State *lua, int index) {
    actor_t **actor = luaL_testudata(lua, index, ACTOR_TYPE);
    return actor != NULL ? *actor : NULL;
}

actor_t *arg_actor_self(lua_State *lua) {
    return *(actor_t **)arg_self(lua, ACTOR_TYPE, "ada:reboot()");
}

actor_t *arg_actor(lua_State *lua, int index, const char *what) {
    const scenario_t *scenario = scenario_of(lua);
    actor_t *actor = actor_at(lua, index);
    if (actor != NULL) {
        return actor;
    }
    if (lua_type(lua, index) != LUA_TSTRING) {
        raise_mistake(lua, "%s must be a device or its name, not %s", what,
                      luaL_typename(lua, index));
    }
    const char *name = lua_tostring(lua, index);
    actor = g_hash_table_lookup(scenario->actors_by_name, name);
    if (actor == NULL) {
        nearest_t nearest = nearest_to(name);
        for (guint i = 0; i < scenario->actors->len; i++) {
            nearest_offer(&nearest, actor_of(scenario, i)->device->name);
        }
        raise_unknown(lua, "device", name, NAMES(nearest.best));
    }
    return actor;
}

uint32_t field_device(lua_State *lua, int table, const char *key) {
    if (!push_field(lua, table, key)) {
        return NO_DEVICE;
    }
    uint32_t index = arg_actor(lua, -1, key)->device->index;
    lua_pop(lua, 1);
    return index;
}

void require_player(lua_State *lua) {
    /* Players have threads of their own; everything else runs on the main one. */
    if (lua == scenario_of(lua)->lua) {
        raise_mistake(lua, "a condition, rule or decoder may look at the world, but not change it");
    }
}

place_t read_place(lua_State *lua, int table, place_t place) {
    if (push_field(lua, table, "at")) {
        double pair[2];
        arg_pair(lua, -1, "at", PLACE_LIMIT_M, pair);
        lua_pop(lua, 1);
        place.x_m = pair[0];
        place.y_m = pair[1];
    }
    double heading =
        field_number(lua, table, "heading", -MOST_HEADING, MOST_HEADING, place.heading_deg);
    place.heading_deg = fabs(heading) > 360 ? fmod(heading, 360) : heading;
    return place;
}

actor_t *actor_add(lua_State *lua, device_t *device, kind_t *kind) {
    scenario_t *scenario = scenario_of(lua);
    /* Apart from the world's memory, where it would spread the devices out. */
    actor_t *actor = g_new(actor_t, 1);
    *actor = (actor_t){.device = device, .kind = kind, .object = LUA_NOREF};
    g_ptr_array_add(scenario->actors, actor);
    g_hash_table_insert(scenario->actors_by_name, (char *)device->name, actor);
    *(actor_t **)lua_newuserdatauv(lua, sizeof(actor_t *), 1) = actor;
    luaL_setmetatable(lua, ACTOR_TYPE);
    lua_pushvalue(lua, -1);
    actor->object = luaL_ref(lua, LUA_REGISTRYINDEX);
    return actor;
}

void actor_release(actor_t *actor) {
    g_clear_pointer(&actor->signals, signals_free);
    g_queue_clear_full(&actor->log, g_free);
    g_queue_clear(&actor->controls);
    g_free(actor);
}
