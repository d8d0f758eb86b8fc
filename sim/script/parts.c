/* What all parts have in common in Lua. */
#include "actors.h"
#include "part_types.h"

#define SPEC_TYPE "part description"

static const part_type_t *const FAMILIES[] = {INPUT_PARTS, OUTPUT_PARTS, LINK_PARTS};

static int describe_part(lua_State *lua) {
    const part_type_t *type = lua_touserdata(lua, lua_upvalueindex(1));
    arg_options(lua, 1, type->name, type->keys, 0);
    spec_t spec = {.type = type,
                   .pin = g_strv_contains(type->keys, "pin") ? field_pin(lua, "pin") : NO_PIN,
                   .second_pin = NO_PIN};
    if (type->read != NULL) {
        type->read(lua, &spec);
    }
    *(spec_t *)lua_newuserdatauv(lua, sizeof spec, 0) = spec;
    luaL_setmetatable(lua, SPEC_TYPE);
    return 1;
}

bool parts_is_spec(lua_State *lua, int index) {
    return luaL_testudata(lua, index, SPEC_TYPE) != NULL;
}

bool parts_push_moved(lua_State *lua, int index, uint8_t pin) {
    const spec_t *spec = luaL_testudata(lua, index, SPEC_TYPE);
    if (spec == NULL || spec->pin == NO_PIN || spec->second_pin != NO_PIN) {
        return false;
    }
    spec_t *moved = lua_newuserdatauv(lua, sizeof *moved, 0);
    *moved = *spec;
    moved->pin = pin;
    luaL_setmetatable(lua, SPEC_TYPE);
    return true;
}

static bool takes_pin(const part_t *part, uint8_t pin) {
    return pin != NO_PIN && (part->pin == pin || (part->kind == PART_SONAR &&
                                                  ((const sonar_t *)part)->desc.echo_pin == pin));
}

void parts_add(lua_State *lua, int spec, device_t *device, const char *name) {
    const spec_t *wanted = lua_touserdata(lua, spec);
    for (const part_t *part = device->parts; part != NULL; part = part->next) {
        if (takes_pin(part, wanted->pin) || takes_pin(part, wanted->second_pin) ||
            (part->pin == NO_PIN && part->kind == wanted->type->kind)) {
            raise_mistake(lua, "the parts '%s' and '%s' %s", part->name, name,
                          part->pin == NO_PIN ? "are of a kind that a device has once"
                                              : "are on the same pin");
        }
    }
    wanted->type->add(device, name, wanted);
}

bool parts_is_pin_name(const char *name) {
    return g_str_has_prefix(name, "pin") &&
           g_ascii_string_to_unsigned(name + 3, 10, 0, HAL_PIN_COUNT - 1, NULL, NULL);
}

void parts_push(lua_State *lua, part_t *part) {
    *(part_t **)lua_newuserdatauv(lua, sizeof(part_t *), 0) = part;
    luaL_setmetatable(lua, PART_TYPE);
}

static const part_type_t *type_of_kind(part_kind_t kind) {
    for (size_t i = 0; i < G_N_ELEMENTS(FAMILIES); i++) {
        for (const part_type_t *type = FAMILIES[i]; type->name != NULL; type++) {
            if (type->kind == kind) {
                return type;
            }
        }
    }
    g_error("no type of part has the kind %d", kind);
}

static int index_part(lua_State *lua) {
    const part_t *part = *(part_t **)lua_touserdata(lua, 1);
    if (part->kind == PART_PIXELS && lua_type(lua, 2) == LUA_TNUMBER) {
        return pixel_color(lua);
    }
    const part_type_t *type = type_of_kind(part->kind);
    return index_by_tables(lua, "field of a part", type->fields, type->methods);
}

void parts_open(lua_State *lua) {
    define_type(lua, SPEC_TYPE, NO_FUNCTIONS);
    define_type(lua, PART_TYPE, FUNCTIONS({"__index", index_part}, {"__len", pixel_count}));
    for (size_t i = 0; i < G_N_ELEMENTS(FAMILIES); i++) {
        for (const part_type_t *type = FAMILIES[i]; type->name != NULL; type++) {
            lua_pushlightuserdata(lua, (part_type_t *)type);
            lua_pushcclosure(lua, describe_part, 1);
            lua_setglobal(lua, type->name);
        }
    }
}
