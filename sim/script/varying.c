/* What a scenario says to a hunt, and the variations of one that a file lists. */
#include "actors.h"
#include "args.h"

#include <string.h>

const char *const VARIATION_NAMES[VARY_COUNT + 1] = {"boot",   "drift",   "wrap",
                                                     "timing", "version", NULL};
const char *const MESH_VERSIONS[] = {"1.3.2", "1.4.0", "1.4.2", "1.4.7", NULL};

typedef struct {
    variation_t kind;
    const char *device;
    uint32_t wait;
    int64_t amount;
} listed_t;

int64_t varying_amount(const scenario_t *scenario, variation_t kind, uint32_t which,
                       const char *name, uint64_t most) {
    meddler_t *meddler = scenario->options.meddler;
    for (guint i = 0; scenario->variations != NULL && i < scenario->variations->len; i++) {
        const listed_t *listed = &g_array_index(scenario->variations, listed_t, i);
        if (listed->kind == kind &&
            (name != NULL ? strcmp(listed->device, name) == 0 : listed->wait == which)) {
            return listed->amount;
        }
    }
    return meddler != NULL ? meddler->vary(meddler, kind, which, most) : 0;
}

static listed_t read_listed(lua_State *lua, int entry) {
    arg_type(lua, entry, LUA_TTABLE, "a variation");
    require_field(lua, entry, "kind", "a variation");
    listed_t listed = {.kind = (variation_t)field_choice(lua, entry, "kind", VARIATION_NAMES, 0)};
    if (listed.kind == VARY_VERSION) {
        arg_options(lua, entry, "version", NAMES("kind", "painlessMesh"), 0);
        require_field(lua, entry, "painlessMesh", "a variation");
        listed.amount = 1 + (int64_t)field_choice(lua, entry, "painlessMesh", MESH_VERSIONS, 0);
        return listed;
    }
    const char *subject = listed.kind == VARY_TIMING ? "wait" : "device";
    const char *amount = NAMES("by", "ppm", "after", "by")[listed.kind];
    arg_options(lua, entry, VARIATION_NAMES[listed.kind], NAMES("kind", subject, amount), 0);
    require_field(lua, entry, subject, "a variation");
    require_field(lua, entry, amount, "a variation");
    listed.device = field_name(lua, entry, "device", NULL);
    listed.wait = (uint32_t)field_integer(lua, entry, "wait", 0, UINT32_MAX, 0);
    listed.amount =
        listed.kind == VARY_DRIFT
            ? field_integer(lua, entry, amount, -DEVICE_MAX_DRIFT_PPM, DEVICE_MAX_DRIFT_PPM, 0)
            : (int64_t)field_duration(lua, entry, amount, 0);
    return listed;
}

void varying_read_list(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    int list = lua_gettop(lua);
    lua_Integer count = arg_list(lua, list, "varied");
    if (scenario->variations == NULL) {
        scenario->variations = g_array_new(FALSE, FALSE, sizeof(listed_t));
    }
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, list)) {
        lua_rawgeti(lua, list, i);
        listed_t listed = read_listed(lua, list + 1);
        g_array_append_val(scenario->variations, listed);
    }
}

static int64_t field_set(lua_State *lua, const char *key, const char *const *names) {
    if (!push_field(lua, 1, key)) {
        return -1;
    }
    int64_t set = 0;
    for (lua_Integer i = arg_list(lua, -1, key); i > 0; i--, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        set |= INT64_C(1) << arg_choice(lua, -1, key, names);
    }
    return set;
}

static int declare_hunt(lua_State *lua) {
    require_top_level(lua, "hunt {}");
    arg_options(lua, 1, "hunt", NAMES("faults", "vary"), 0);
    hunt_wishes_t *wishes = &scenario_of(lua)->hunt_wishes;
    wishes->faults = field_set(lua, "faults", FAULT_NAMES);
    wishes->variations = field_set(lua, "vary", VARIATION_NAMES);
    return 0;
}

static int calm(lua_State *lua) {
    meddler_t *meddler = scenario_of(lua)->options.meddler;
    require_player(lua);
    if (meddler != NULL) {
        meddler->calm(meddler);
    }
    return 0;
}

void varying_open(lua_State *lua) {
    scenario_of(lua)->hunt_wishes = (hunt_wishes_t){-1, -1};
    lua_register(lua, "hunt", declare_hunt);
    lua_register(lua, "calm", calm);
}

hunt_wishes_t scenario_hunt_wishes(const scenario_t *scenario) {
    return scenario->hunt_wishes;
}
