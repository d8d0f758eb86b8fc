/* Rules that strike packets on their way. */
#include "actors.h"
#include "bench_limits.h"
#include "fault.h"

#include "base/duration.h"

#define RULE_KEYS PASSAGE_KEYS, "share", "count", "when", "at", "lasting"
#define DEFAULT_DUPLICATE_US US_PER_MS
#define DEFAULT_REORDER_US US_PER_S

/* A sketch chooses the profile itself, once it runs. */
static void check_ack(lua_State *lua, int table) {
    const radio_t *radio = scenario_of(lua)->radio;
    if (field_flag(lua, table, "ack", false) && radio_settings(radio)->profile != RADIO_ESPNOW &&
        !radio_has_sketches(radio)) {
        raise_mistake(lua, "only the espnow profile has acknowledgements; choose it first");
    }
}

passage_t fault_read_passage(lua_State *lua, int table) {
    return (passage_t){
        .from = field_device(lua, table, "from"),
        .to = field_device(lua, table, "to"),
        .packet = (uint32_t)field_integer(lua, table, "packet", 1, UINT32_MAX, 0),
        .attempt = (uint16_t)field_integer(lua, table, "attempt", 1, UINT16_MAX, 0),
        .ack = field_flag(lua, table, "ack", false),
        .link = (uint8_t)field_choice(lua, table, "link", LINK_NAMES, LINK_ANY),
    };
}

const char *fault_amount_key(fault_kind_t kind) {
    if (kind == FAULT_DROP) {
        return NULL;
    }
    return kind == FAULT_CORRUPT ? "bit" : "by";
}

span_t fault_read_amount(lua_State *lua, int table, fault_kind_t kind) {
    if (kind == FAULT_CORRUPT) {
        int64_t bit = field_integer(lua, table, "bit", 0, UINT32_MAX, -1);
        return bit < 0 ? (span_t){0, UINT32_MAX} : (span_t){(uint64_t)bit, (uint64_t)bit};
    }
    if (kind == FAULT_DELAY) {
        require_field(lua, table, "by", "a delay");
    }
    uint64_t usual_us = kind == FAULT_REORDER ? DEFAULT_REORDER_US : DEFAULT_DUPLICATE_US;
    return kind == FAULT_DROP ? (span_t){0, 0}
                              : field_span(lua, table, "by", (span_t){usual_us, usual_us});
}

static void set_device_field(lua_State *lua, const char *key, uint32_t index) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, actor_of(scenario_of(lua), index)->object);
    lua_setfield(lua, -2, key);
}

/* Takes the rule's function and a transit_t. */
static int ask_rule(lua_State *lua) {
    const transit_t *transit = lua_touserdata(lua, 2);
    lua_settop(lua, 1);
    lua_newtable(lua);
    decoding_push_fields(lua, transit->passage.from, transit->bytes, transit->size);
    if (!lua_istable(lua, -1)) {
        lua_pop(lua, 1);
        lua_newtable(lua);
    }
    lua_setfield(lua, -2, "fields");
    set_device_field(lua, "from", transit->passage.from);
    set_device_field(lua, "to", transit->passage.to);
    lua_pushstring(lua, LINK_NAMES[transit->passage.link]);
    lua_setfield(lua, -2, "link");
    lua_pushinteger(lua, transit->passage.packet);
    lua_setfield(lua, -2, "number");
    lua_pushlstring(lua, (const char *)transit->bytes, transit->size);
    lua_setfield(lua, -2, "bytes");
    lua_call(lua, 1, 1);
    return 1;
}

static bool chooses(const fault_rule_t *rule, const transit_t *transit) {
    scenario_t *scenario = rule->context;
    lua_State *lua = scenario->lua;
    if (scenario->over) {
        return false;
    }
    lua_pushcfunction(lua, ask_rule);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, rule->handle);
    lua_pushlightuserdata(lua, (transit_t *)transit);
    int code = call_protected(scenario, 2, 1);
    if (code != LUA_OK) {
        fail_from_error(lua, code);
    }
    bool chosen = code == LUA_OK && lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return chosen;
}

static fault_rule_t read_rule(lua_State *lua, fault_kind_t kind) {
    span_t amount = fault_read_amount(lua, 1, kind);
    check_ack(lua, 1);
    fault_rule_t rule = {
        .kind = kind,
        .passage = fault_read_passage(lua, 1),
        .share = chance_of(field_number(lua, 1, "share", 0, 1, 1)),
        .least = amount.least_us,
        .most = amount.most_us,
        .start_us = fault_read_start(lua, 1),
        .count = (uint64_t)field_integer(lua, 1, "count", 1, UINT32_MAX, UNCOUNTED),
    };
    rule.end_us = rule.start_us + field_duration(lua, 1, "lasting", DURATION_MAX_US);
    if (push_field(lua, 1, "when")) {
        arg_type(lua, -1, LUA_TFUNCTION, "when");
        rule.chooses = chooses;
        rule.context = scenario_of(lua);
        rule.handle = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    return rule;
}

void fault_guard_real_links(lua_State *lua, uint8_t link) {
    if (link == LINK_RADIO || link == LINK_ANY) {
        bench_lets_radio_change(lua, "disturb its packets");
    }
    if (link == LINK_INFRARED || link == LINK_ANY) {
        bench_guard_infrared(lua, "disturb its frames");
    }
}

static fault_rule_t *add_rule(lua_State *lua, const fault_rule_t *rule) {
    fault_guard_real_links(lua, rule->passage.link);
    return faults_add_rule(scenario_of(lua)->world->faults, rule);
}

fault_rule_t *fault_add_rule(lua_State *lua, fault_kind_t kind) {
    arg_options(lua, 1, FAULT_NAMES[kind], NAMES(RULE_KEYS, fault_amount_key(kind)), 0);
    fault_rule_t rule = read_rule(lua, kind);
    return add_rule(lua, &rule);
}

fault_rule_t *fault_add_burst(lua_State *lua) {
    arg_options(lua, 1, "burst", NAMES(RULE_KEYS, "every"), 0);
    require_field(lua, 1, "lasting", "a burst");
    fault_rule_t rule = read_rule(lua, FAULT_DROP);
    rule.burst_every_us = field_duration(lua, 1, "every", 0);
    if (rule.burst_every_us > 0) {
        rule.burst_us = rule.end_us - rule.start_us;
        rule.end_us = UINT64_MAX;
        if (rule.burst_us > rule.burst_every_us) {
            raise_mistake(lua, "a burst cannot last longer than 'every'");
        }
    }
    return add_rule(lua, &rule);
}

int fault_spare(lua_State *lua) {
    require_player(lua);
    arg_options(lua, 1, "spare", NAMES("from", "to", "packet"), 0);
    for (const char *const *key = NAMES("from", "to", "packet"); *key != NULL; key++) {
        require_field(lua, 1, *key, "spare");
    }
    faults_spare(scenario_of(lua)->world->faults, fault_read_passage(lua, 1));
    return 0;
}
