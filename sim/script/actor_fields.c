/* What a scenario can read from a device and do to it. */
#include "actors.h"
#include "args.h"
#include "bench_limits.h"
#include "conditions.h"

#include "links/tile.h"

#include <string.h>

#define PROBES_TYPE "device's probes"

/* ---- Methods */

static device_t *device_to_change(lua_State *lua) {
    require_player(lua);
    return arg_actor_self(lua)->device;
}

static int power_off(lua_State *lua) {
    device_power_off(device_to_change(lua));
    return 0;
}

static device_t *device_to_start(lua_State *lua) {
    device_t *device = device_to_change(lua);
    if (device->tile != NULL && tile_is_removed(device->tile)) {
        raise_mistake(lua, "%s is not on the table; drag it back, and it starts", device->name);
    }
    return device;
}

static int power_on(lua_State *lua) {
    device_power_on(device_to_start(lua));
    return 0;
}

static int reboot(lua_State *lua) {
    device_reboot(device_to_start(lua));
    return 0;
}

static int move(lua_State *lua) {
    device_t *device = device_to_change(lua);
    arg_options(lua, 2, "move { at = { x, y } }", NAMES("at", "heading"), 0);
    bench_lets_radio_change(lua, "move a device");
    bench_guard_infrared(lua, "move a device");
    device_move(device, read_place(lua, 2, device->place));
    return 0;
}

static int read_storage(lua_State *lua) {
    device_t *device = arg_actor_self(lua)->device;
    int64_t offset = arg_integer(lua, 2, "the offset", 0, device->board->storage_bytes);
    int64_t size = arg_integer(lua, 3, "the size", 0, device->board->storage_bytes - offset);
    conditions_note_poll(scenario_of(lua));
    lua_pushlstring(lua, (const char *)device_storage(device) + offset, (size_t)size);
    return 1;
}

static int write_storage(lua_State *lua) {
    device_t *device = device_to_change(lua);
    int64_t offset = arg_integer(lua, 2, "the offset", 0, device->board->storage_bytes);
    const char *bytes = arg_text(lua, 3, "the bytes");
    size_t size = lua_rawlen(lua, 3);
    if (size > (size_t)(device->board->storage_bytes - offset)) {
        raise_mistake(lua, "that does not fit the %u bytes of storage",
                      device->board->storage_bytes);
    }
    device_store(device, (uint16_t)offset, bytes, (uint16_t)size);
    return 0;
}

static int mark(lua_State *lua) {
    device_t *device = device_to_change(lua);
    const char *name = arg_name(lua, 2, "the mark's name");
    int64_t value = lua_isboolean(lua, 3) ? lua_toboolean(lua, 3)
                                          : arg_integer(lua, 3, "the mark", INT32_MIN, INT32_MAX);
    TRACE(&device->world->trace, EVENT_MARK, .time_us = device->world->now_us,
          .device = device->index, .name = name, .value = value);
    return 0;
}

static const luaL_Reg METHODS[] = {
    {"power_off", power_off},
    {"power_on", power_on},
    {"reboot", reboot},
    {"move", move},
    {"logged", logs_logged},
    {"logs", logs_list},
    {"wait_log", logs_wait},
    {"read_storage", read_storage},
    {"write_storage", write_storage},
    {"mark", mark},
    {NULL, NULL},
};

/* ---- Fields. Each finds the device at 1. */

static int get_name(lua_State *lua) {
    lua_pushstring(lua, arg_actor_self(lua)->device->name);
    return 1;
}

static int get_id(lua_State *lua) {
    lua_pushinteger(lua, arg_actor_self(lua)->device->id);
    return 1;
}

static int get_passes(lua_State *lua) {
    conditions_note_poll(scenario_of(lua));
    lua_pushinteger(lua, (lua_Integer)arg_actor_self(lua)->device->passes);
    return 1;
}

static const device_t *read_device(lua_State *lua) {
    actor_t *actor = arg_actor_self(lua);
    conditions_note_read(scenario_of(lua), actor, SIGNAL_DEVICE, 0);
    return actor->device;
}

static int get_power(lua_State *lua) {
    lua_pushstring(lua, POWER_NAMES[read_device(lua)->power]);
    return 1;
}

static int get_at(lua_State *lua) {
    place_t place = read_device(lua)->place;
    push_pair(lua, place.x_m, place.y_m);
    return 1;
}

static int get_heading(lua_State *lua) {
    lua_pushnumber(lua, read_device(lua)->place.heading_deg);
    return 1;
}

/* Keeps the value on top as the field named at 2, which then needs no search. */
static int keep(lua_State *lua) {
    if (lua_getiuservalue(lua, 1, 1) != LUA_TTABLE) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, 1, 1);
    }
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -3);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
    return 1;
}

static int get_probe(lua_State *lua) {
    *(actor_t **)lua_newuserdatauv(lua, sizeof(actor_t *), 0) = arg_actor_self(lua);
    luaL_setmetatable(lua, PROBES_TYPE);
    return keep(lua);
}

static int get_var(lua_State *lua) {
    vars_push(lua, arg_actor_self(lua));
    return keep(lua);
}

static int get_blinklib(lua_State *lua) {
    library_t library = arg_actor_self(lua)->firmware->source.library;
    lua_pushstring(lua,
                   library_is_blinks(library) ? NAMES(NULL, "official", "fork")[library] : NULL);
    return 1;
}

static int get_data(lua_State *lua) {
    lua_newtable(lua);
    return keep(lua);
}

static const luaL_Reg FIELDS[] = {
    {"probe", get_probe},       {"name", get_name},     {"id", get_id},
    {"power", get_power},       {"at", get_at},         {"data", get_data},
    {"heading", get_heading},   {"passes", get_passes}, {"var", get_var},
    {"blinklib", get_blinklib}, {NULL, NULL},
};

bool actor_has_builtin(const char *name) {
    return find_function(FIELDS, name) != NULL || find_function(METHODS, name) != NULL;
}

/* Pushes the kind's table of verbs, or returns false. */
static bool push_verbs(lua_State *lua, const actor_t *actor) {
    if (actor->kind == NULL) {
        return false;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, actor->kind->table);
    return push_field(lua, -1, "verbs");
}

static _Noreturn void raise_unknown_field(lua_State *lua, const actor_t *actor, const char *name) {
    if (g_regex_match_simple("^(pin|sonar|A|D)[0-9]+$", name, 0, 0)) {
        luaL_Buffer parts;
        luaL_buffinit(lua, &parts);
        for (const part_t *part = actor->device->parts; part != NULL; part = part->next) {
            luaL_addstring(&parts, luaL_bufflen(&parts) > 0 ? ", " : "");
            luaL_addstring(&parts, part->name);
        }
        luaL_addstring(&parts, luaL_bufflen(&parts) > 0 ? "" : "none");
        luaL_pushresult(&parts);
        raise_mistake(
            lua,
            "%s has no part %s so far; it has %s. One appears when the firmware first uses its "
            "pin, so wait for that, or name it in 'parts'",
            actor->device->name, name, lua_tostring(lua, -1));
    }
    name_list_t names = name_list_push(lua);
    for (const part_t *part = actor->device->parts; part != NULL; part = part->next) {
        name_list_add(&names, part->name);
    }
    lua_Integer verbs = push_verbs(lua, actor) ? stable_order_push_keys(lua, -1) : 0;
    for (lua_Integer i = 1; i <= verbs; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        name_list_add(&names, lua_tostring(lua, -1));
    }
    name_list_add_methods(&names, FIELDS);
    name_list_add_methods(&names, METHODS);
    raise_unknown(lua, lua_pushfstring(lua, "part or verb of %s", actor->device->name), name,
                  names.names);
}

static int index_actor(lua_State *lua) {
    const actor_t *actor = *(actor_t **)lua_touserdata(lua, 1);
    const char *name = arg_text(lua, 2, "a device's field");
    if (lua_getiuservalue(lua, 1, 1) == LUA_TTABLE && push_field(lua, -1, name)) {
        return 1;
    }
    lua_CFunction getter = find_function(FIELDS, name);
    if (getter != NULL) {
        return getter(lua);
    }
    for (part_t *part = actor->device->parts; part != NULL; part = part->next) {
        if (strcmp(part->name, name) == 0) {
            parts_push(lua, part);
            return keep(lua);
        }
    }
    if (push_method(lua, METHODS, name) || (push_verbs(lua, actor) && push_field(lua, -1, name))) {
        return 1;
    }
    /* A part that the firmware has yet to drive is waited for, as a probe is. */
    if (scenario_of(lua)->judging != NULL && parts_is_pin_name(name)) {
        scenario_of(lua)->judging->lacks_probe = scenario_of(lua)->judging->may_get_probe = true;
        conditions_note_poll(scenario_of(lua));
        return 0;
    }
    raise_unknown_field(lua, actor, name);
}

static int index_probes(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    actor_t *actor = *(actor_t **)lua_touserdata(lua, 1);
    const char *name = arg_text(lua, 2, "a probe's name");
    probes_t *probes = &actor->device->probes;
    const probe_t *probe = probes_find(probes, name);
    /* A name that is not there yet may be the one to take the next slot. */
    conditions_note_read(scenario, actor, SIGNAL_PROBE,
                         probe != NULL ? (uint32_t)(probe - probes->slots) : probes->count);
    const device_t *device = actor->device;
    probe_value_t value = probe != NULL ? device_probe_value(device, probe) : (probe_value_t){0};
    if (probe != NULL && device_probe_is_unsettled(device, probe)) {
        conditions_note_recheck(scenario, device->due_us + 1);
    }
    if (value.published) {
        lua_pushinteger(lua, value.value);
        return 1;
    }
    note_miss(lua, actor, name);
    if (scenario->judging != NULL) {
        scenario->judging->lacks_probe = true;
        scenario->judging->may_get_probe |= probe != NULL || device->passes == 0;
    }
    return 0;
}

void actor_fields_open(lua_State *lua) {
    define_type(lua, ACTOR_TYPE, FUNCTIONS({"__index", index_actor}, {"__tostring", get_name}));
    define_type(lua, PROBES_TYPE, FUNCTIONS({"__index", index_probes}));
}
