#include "bench_limits.h"

#include "args.h"

#include "links/infrared.h"

void bench_cannot(lua_State *lua, const char *format, ...) {
    scenario_t *scenario = scenario_of(lua);
    va_list arguments;
    va_start(arguments, format);
    const char *reason = keep_text(lua, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    if (scenario->is_test) {
        skip(scenario, reason);
        raise_as(lua, STATUS_FAILED, "%s", reason);
    }
    if (scenario->cannot == NULL && (scenario->loaded || scenario->options.wants_devices)) {
        scenario->options.bridge->tell(reason);
    }
    scenario->cannot = scenario->cannot != NULL ? scenario->cannot : reason;
}

bool bench_lets_radio_change(lua_State *lua, const char *deed) {
    if (scenario_of(lua)->real_radio != NULL) {
        bench_cannot(lua, "the radio is real, so the scenario cannot %s", deed);
    }
    return scenario_of(lua)->real_radio == NULL;
}

static bool has_real_infrared(lua_State *lua) {
    return pairing_of(scenario_of(lua)->world, LINK_INFRARED) != NULL;
}

void bench_guard_infrared(lua_State *lua, const char *deed) {
    if (has_real_infrared(lua)) {
        bench_cannot(lua, "the infrared is real, so the scenario cannot %s", deed);
    }
}

void bench_check_infrared(lua_State *lua) {
    world_t *world = scenario_of(lua)->world;
    if (!has_real_infrared(lua)) {
        return;
    }
    if (infrared_walls(world)->len > 0) {
        bench_guard_infrared(lua, "put up a wall");
    }
    for (guint i = 0; i < world->devices->len; i++) {
        for (const part_t *part = world_device(world, i)->parts; part != NULL; part = part->next) {
            if ((part->kind == PART_EMITTER || part->kind == PART_RECEIVER) && !part->is_real) {
                bench_cannot(lua, "%s.%s is simulated, and the infrared is real",
                             part->device->name, part->name);
                return;
            }
        }
    }
}
