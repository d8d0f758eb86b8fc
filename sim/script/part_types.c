#include "part_types.h"

#include "actors.h"
#include "bench_limits.h"
#include "conditions.h"

void *part_to_read(lua_State *lua, part_kind_t kind) {
    part_t *part = *(part_t **)arg_self(lua, PART_TYPE, "gun.trigger:click()");
    if (part->kind != kind) {
        raise_mistake(lua, "%s is another kind of part", part->name);
    }
    scenario_t *scenario = scenario_of(lua);
    conditions_note_read(scenario, actor_of(scenario, part->device->index), SIGNAL_PART,
                         part->number);
    return part;
}

void *part_to_change(lua_State *lua, part_kind_t kind) {
    require_player(lua);
    part_t *part = part_to_read(lua, kind);
    if (part->is_real) {
        bench_cannot(lua, "%s.%s is real, so the scenario cannot move it", part->device->name,
                     part->name);
    }
    return part->is_real ? NULL : part;
}

uint8_t field_pin(lua_State *lua, const char *key) {
    require_field(lua, 1, key,
                  ((const part_type_t *)lua_touserdata(lua, lua_upvalueindex(1)))->name);
    return (uint8_t)field_integer(lua, 1, key, 0, HAL_PIN_COUNT - 1, NO_PIN);
}

int push_color(lua_State *lua, const uint8_t *rgb) {
    char text[sizeof "#rrggbb"];
    g_snprintf(text, sizeof text, "#%02x%02x%02x", rgb[0], rgb[1], rgb[2]);
    lua_pushstring(lua, text);
    return 1;
}
