/* Packets as their sender's kind decodes them. */
#include "actors.h"
#include "args.h"

#include "base/text.h"

#include <string.h>

void decoding_push_fields(lua_State *lua, uint32_t origin, const uint8_t *bytes, uint32_t size) {
    const kind_t *kind = actor_of(scenario_of(lua), origin)->kind;
    if (kind == NULL) {
        lua_pushnil(lua);
        return;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, kind->table);
    bool decodes = lua_getfield(lua, -1, "decode") != LUA_TNIL;
    lua_remove(lua, -2);
    if (decodes) {
        lua_pushlstring(lua, (const char *)bytes, size);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, actor_of(scenario_of(lua), origin)->object);
        lua_call(lua, 2, 1);
    }
}

/* Takes an event_t, and returns "type key=value ..." or nothing. */
static int describe_packet(lua_State *lua) {
    const event_t *packet = lua_touserdata(lua, 1);
    decoding_push_fields(lua, packet->origin, packet->data, packet->size);
    if (!lua_istable(lua, 2)) {
        return 0;
    }
    lua_Integer count = stable_order_push_keys(lua, 2);
    if (!push_field(lua, 2, "type")) {
        lua_pushliteral(lua, "packet");
    }
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, 4)) {
        lua_rawgeti(lua, 3, i);
        lua_pushvalue(lua, -1);
        /* Numbering a table here would change what the scenario's tostring() gives later. */
        bool is_plain = lua_rawget(lua, 2) <= LUA_TSTRING && lua_type(lua, 5) <= LUA_TSTRING;
        const char *key = is_plain ? luaL_tolstring(lua, 5, NULL) : "type";
        if (strcmp(key, "type") != 0) {
            const char *value = luaL_tolstring(lua, 6, NULL);
            lua_pushfstring(lua, "%s %s=%s", luaL_checkstring(lua, 4), key, value);
            lua_replace(lua, 4);
        }
    }
    return 1;
}

static bool append_decoded(void *context, uint32_t origin, const uint8_t *bytes, uint32_t size,
                           GString *out) {
    scenario_t *scenario = context;
    lua_State *lua = scenario->lua;
    event_t packet = {.origin = origin, .data = bytes, .size = size};
    lua_pushcfunction(lua, describe_packet);
    lua_pushlightuserdata(lua, &packet);
    /* A decoder that fails on a damaged packet must not change the run: only watchers call this. */
    bool has_failed = call_protected(scenario, 1, 1) != LUA_OK;
    bool decoded = lua_type(lua, -1) == LUA_TSTRING;
    if (decoded && has_failed) {
        const char *error = lua_tostring(lua, -1);
        narrate_bytes(out, bytes, size);
        text_append_line(g_string_append(out, " (decode failed: "), error, strcspn(error, "\n"));
        g_string_append_c(out, ')');
    } else if (decoded) {
        text_append_line(out, lua_tostring(lua, -1), lua_rawlen(lua, -1));
    }
    lua_pop(lua, 1);
    return decoded;
}

static const char *name_of(void *scenario, uint32_t device) {
    return world_device(((const scenario_t *)scenario)->world, device)->name;
}

narrator_t scenario_narrator(scenario_t *scenario) {
    return (narrator_t){name_of, {append_decoded, scenario}};
}
