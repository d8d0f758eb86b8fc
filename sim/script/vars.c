/* device.var: the firmware's own variables, for tests and for its window. */
#include "actors.h"
#include "args.h"
#include "bench_limits.h"
#include "conditions.h"

#include "base/nearest.h"

#include <string.h>

#define VARS_TYPE "device's variables"
#define LARGEST_BYTES (1024U * 1024)

enum {
    SHOWN_LETTERS = 70,
    MOST_SHOWN = 200,
};

static const variables_t *variables_of(const actor_t *actor) {
    return firmware_variables(actor->firmware, actor->chip);
}

/* Its bytes are NULL while the device has no RAM. */
static value_t read_variable(const actor_t *actor, const variable_t *variable) {
    const device_t *device = actor->device;
    return (value_t){
        .type = variable->type,
        .bytes = variable->is_constant
                     ? (const void *)&variable->constant
                     : device->engine->peek(device, variable->address, variable->type->size)};
}

// NOLINTNEXTLINE(misc-no-recursion): the depth of types is limited when they are read
static void push_value(lua_State *lua, value_t value) {
    const value_type_t *type = value.type;
    luaL_checkstack(lua, 2, NULL);
    if (type->kind == VALUE_ARRAY || type->kind == VALUE_STRUCT) {
        lua_newtable(lua);
    } else if (type->kind == VALUE_FLOAT) {
        lua_pushnumber(lua, value_real(value));
    } else if (type->kind == VALUE_BOOL || type->kind == VALUE_POINTER) {
        lua_pushboolean(lua, value_integer(value) != 0);
    } else if (type->kind == VALUE_OPAQUE) {
        lua_pushnil(lua);
    } else {
        lua_pushinteger(lua, value_integer(value));
    }
    for (uint32_t i = 0; type->kind == VALUE_ARRAY && i < type->count; i++) {
        push_value(lua, value_element(value, i));
        lua_rawseti(lua, -2, i + 1);
    }
    for (guint i = 0; type->kind == VALUE_STRUCT && i < type->members->len; i++) {
        const member_t *member = &g_array_index(type->members, member_t, i);
        push_value(lua, value_member(value, member));
        lua_setfield(lua, -2, member->name);
    }
}

static _Noreturn void raise_unknown_variable(lua_State *lua, const actor_t *actor,
                                             const char *name) {
    const GArray *all = variables_list(variables_of(actor));
    const char *ending = lua_pushfstring(lua, "::%s", name);
    GString *several = g_string_truncate(scenario_of(lua)->scratch, 0);
    nearest_t nearest = nearest_to(name);
    for (guint i = 0; i < all->len; i++) {
        const variable_t *variable = &g_array_index(all, variable_t, i);
        nearest_offer(&nearest, variable->name);
        if (g_str_has_suffix(variable->whole_name, ending)) {
            g_string_append_printf(several, "%svar[\"%s\"]", several->len > 0 ? " or " : "",
                                   variable->name);
        }
    }
    if (several->len > 0) {
        raise_mistake(lua, "%s has several variables named %s; say %s", actor->device->name, name,
                      several->str);
    }
    raise_unknown(lua, lua_pushfstring(lua, "global or static of %s", actor->device->name), name,
                  NAMES(nearest.best));
}

static int index_vars(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    actor_t *actor = *(actor_t **)lua_touserdata(lua, 1);
    const char *name = arg_text(lua, 2, "a variable's name");
    if (actor->device->engine->peek == NULL) {
        bench_cannot(lua, "%s.var can be read only on the native and chip engines",
                     actor->device->name);
        return 0;
    }
    const variable_t *variable = variables_find(variables_of(actor), name);
    if (variable == NULL) {
        raise_unknown_variable(lua, actor, name);
    }
    if (variable->address == 0 && !variable->is_constant) {
        raise_mistake(lua, "the compiler has done away with %s, since the firmware never needs it",
                      name);
    }
    if (variable->type->size > LARGEST_BYTES) {
        raise_mistake(lua, "%s is larger than the %u bytes that can be read", name, LARGEST_BYTES);
    }
    if (scenario->judging != NULL && !variable->is_constant) {
        const variable_t *first =
            &g_array_index(variables_list(variables_of(actor)), variable_t, 0);
        conditions_note_read(scenario, actor, SIGNAL_VARIABLE, (uint32_t)(variable - first));
        device_trace_yields(actor->device);
    }
    value_t value = read_variable(actor, variable);
    if (value.bytes != NULL) {
        push_value(lua, value);
        return 1;
    }
    if (scenario->judging != NULL) {
        scenario->judging->lacks_probe = scenario->judging->may_get_probe = true;
    }
    return 0;
}

void vars_push(lua_State *lua, actor_t *actor) {
    *(actor_t **)lua_newuserdatauv(lua, sizeof(actor_t *), 0) = actor;
    luaL_setmetatable(lua, VARS_TYPE);
}

void vars_append(const actor_t *actor, uint32_t number, const char *between, GString *out) {
    const variable_t *variable =
        &g_array_index(variables_list(variables_of(actor)), variable_t, number);
    value_t value = read_variable(actor, variable);
    g_string_append_printf(out, "%s%s%s", variable->name, between,
                           value.bytes == NULL ? "nil" : "");
    if (value.bytes != NULL) {
        value_append(value, out->len + SHOWN_LETTERS, out);
    }
}

void scenario_show_variables(scenario_t *scenario, uint32_t index) {
    actor_t *actor = actor_of(scenario, index);
    /* Firmware that publishes probes has said what matters. */
    if (actor == NULL || actor->device->engine->peek == NULL ||
        (actor->device->probes.count > 0 && actor->device->tile == NULL)) {
        return;
    }
    const GArray *all = variables_list(variables_of(actor));
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0, shown = 0; i < all->len && shown < MOST_SHOWN; i++) {
        if (g_array_index(all, variable_t, i).address != 0) {
            vars_append(actor, i, "\t", text);
            g_string_append_c(text, '\n');
            shown++;
        }
    }
    if (actor->variables_hash == g_string_hash(text)) {
        return;
    }
    actor->variables_hash = g_string_hash(text);
    TRACE(&scenario->world->trace, EVENT_VARIABLES, .time_us = scenario->world->now_us,
          .device = index, .data = text->str, .size = (uint32_t)text->len);
}

void vars_open(lua_State *lua) {
    define_type(lua, VARS_TYPE, FUNCTIONS({"__index", index_vars}));
}
