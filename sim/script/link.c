/* link, and link.radio */
#include "actors.h"
#include "args.h"
#include "bench_limits.h"
#include "carriers.h"
#include "conditions.h"

#define RADIO_TYPE "radio"

#define MOST_RANGE_M 1e7

enum {
    MOST_QUEUED = 65536
};

static void read_mesh_settings(lua_State *lua, radio_settings_t *settings) {
    for (const char *const *key = NAMES("join", "timeout"); *key != NULL; key++) {
        if (settings->profile != RADIO_MESH && push_field(lua, 2, *key)) {
            raise_mistake(lua, "'%s' is a setting of the mesh profile alone", *key);
        }
    }
    span_t join =
        field_span(lua, 2, "join", (span_t){settings->join_least_us, settings->join_most_us});
    settings->join_least_us = join.least_us;
    settings->join_most_us = join.most_us;
    settings->timeout_us = field_duration(lua, 2, "timeout", settings->timeout_us);
}

static int set(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    arg_self(lua, RADIO_TYPE, "link.radio:set { loss = 0.1 }");
    require_player(lua);
    arg_options(lua, 2, "the radio",
                NAMES("profile", "range", "loss", "latency", "queue", "join", "timeout"), 0);
    /* At the top level it only describes the radio that the boards have. */
    if (scenario->loaded && !bench_lets_radio_change(lua, "change its settings")) {
        return 0;
    }
    radio_profile_id_t old_profile = radio_settings(scenario->radio)->profile;
    radio_profile_id_t profile =
        (radio_profile_id_t)field_choice(lua, 2, "profile", RADIO_PROFILE_NAMES, (int)old_profile);
    if (profile != old_profile && radio_counts(scenario->radio).sent > 0) {
        raise_mistake(lua, "choose the radio's profile before the first packet is sent");
    }
    radio_settings_t settings = radio_settings_with(scenario->radio, profile);
    settings.range_m = field_number(lua, 2, "range", 0, MOST_RANGE_M, settings.range_m);
    settings.loss = field_number(lua, 2, "loss", 0, 1, settings.loss);
    settings.queue = (uint32_t)field_integer(lua, 2, "queue", 1, MOST_QUEUED, settings.queue);
    span_t latency = field_span(lua, 2, "latency",
                                (span_t){settings.latency_least_us, settings.latency_most_us});
    settings.latency_least_us = latency.least_us;
    settings.latency_most_us = latency.most_us;
    read_mesh_settings(lua, &settings);
    radio_choices_t *chosen = radio_choices(scenario->radio);
    chosen->profile |= push_field(lua, 2, "profile");
    chosen->latency |= push_field(lua, 2, "latency");
    chosen->queue |= push_field(lua, 2, "queue");
    radio_configure(scenario->radio, &settings);
    return 0;
}

static int connects(lua_State *lua) {
    arg_self(lua, RADIO_TYPE, "link.radio:connects(ada, bo)");
    const actor_t *from = arg_actor(lua, 2, "the sender");
    const actor_t *to = arg_actor(lua, 3, "the receiver");
    conditions_note_poll(scenario_of(lua));
    const real_radio_t *real = scenario_of(lua)->real_radio;
    lua_pushboolean(lua, real != NULL ? pairing_connects(real, from->device, to->device)
                                      : radio_connects(from->device, to->device));
    return 1;
}

static int index_radio(lua_State *lua) {
    return index_by_tables(lua, "field of the radio", LINK_COUNTS,
                           FUNCTIONS({"set", set}, {"connects", connects}));
}

static int index_link(lua_State *lua) {
    link_id_t id = (link_id_t)arg_choice(lua, 2, "link", LINK_NAMES);
    *(link_id_t *)lua_newuserdatauv(lua, sizeof id, 0) = id;
    luaL_setmetatable(lua, id == LINK_RADIO ? RADIO_TYPE : CARRIER_TYPE);
    return 1;
}

void link_open(lua_State *lua) {
    define_type(lua, RADIO_TYPE, FUNCTIONS({"__index", index_radio}));
    define_global_object(lua, "link", index_link);
    carriers_open(lua);
    clients_open(lua);
}
