/* fault.drop{} and its like, and fault.list{}. */
#include "actors.h"
#include "args.h"
#include "bench_limits.h"

#include "base/duration.h"
#include "world/faults.h"

#include <string.h>

#define HANDLE_TYPE "running fault"
#define WAITING_ENTRIES "hexbench.listed faults of devices to come"
#define PASSAGE_KEYS "link", "from", "to", "packet", "attempt", "ack"
#define RULE_KEYS PASSAGE_KEYS, "share", "count", "when", "at", "lasting"
#define DEFAULT_DUPLICATE_US US_PER_MS
#define DEFAULT_REORDER_US US_PER_S

/* What stop() ends. All NULL if a list has taken the fault's place. */
typedef struct {
    fault_rule_t *rule;
    fault_t *partition, *heal;
} handle_t;

/* A sketch chooses the profile itself, once it runs. */
static void check_ack(lua_State *lua, int table) {
    const radio_t *radio = scenario_of(lua)->radio;
    if (field_flag(lua, table, "ack", false) && radio_settings(radio)->profile != RADIO_ESPNOW &&
        !radio_has_sketches(radio)) {
        raise_mistake(lua, "only the espnow profile has acknowledgements; choose it first");
    }
}

static passage_t read_passage(lua_State *lua, int table) {
    return (passage_t){
        .from = field_device(lua, table, "from"),
        .to = field_device(lua, table, "to"),
        .packet = (uint32_t)field_integer(lua, table, "packet", 1, UINT32_MAX, 0),
        .attempt = (uint16_t)field_integer(lua, table, "attempt", 1, UINT16_MAX, 0),
        .ack = field_flag(lua, table, "ack", false),
        .link = (uint8_t)field_choice(lua, table, "link", LINK_NAMES, LINK_ANY),
    };
}

/* The key that gives the fault's amount, or NULL. */
static const char *amount_key(fault_kind_t kind) {
    if (kind == FAULT_DROP) {
        return NULL;
    }
    return kind == FAULT_CORRUPT ? "bit" : "by";
}

static span_t read_amount(lua_State *lua, int table, fault_kind_t kind) {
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

static uint64_t read_start(lua_State *lua, int table) {
    uint64_t now_us = scenario_of(lua)->world->now_us;
    uint64_t at_us = field_duration(lua, table, "at", now_us);
    if (at_us < now_us) {
        raise_mistake(lua, "'at' counts from the start of the run, and it is %s already",
                      duration_format(now_us).text);
    }
    return at_us;
}

static bool is_listed(lua_State *lua) {
    const faults_t *faults = scenario_of(lua)->world->faults;
    return faults->listed != NULL && !faults->keeps_rules;
}

static int push_handle(lua_State *lua, handle_t handle) {
    *(handle_t *)lua_newuserdatauv(lua, sizeof handle, 0) = handle;
    luaL_setmetatable(lua, HANDLE_TYPE);
    return 1;
}

/* ---- Rules for packets */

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
    span_t amount = read_amount(lua, 1, kind);
    check_ack(lua, 1);
    fault_rule_t rule = {
        .kind = kind,
        .passage = read_passage(lua, 1),
        .share = chance_of(field_number(lua, 1, "share", 0, 1, 1)),
        .least = amount.least_us,
        .most = amount.most_us,
        .start_us = read_start(lua, 1),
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

static void guard_real_links(lua_State *lua, uint8_t link) {
    if (link == LINK_RADIO || link == LINK_ANY) {
        bench_lets_radio_change(lua, "disturb its packets");
    }
    if (link == LINK_INFRARED || link == LINK_ANY) {
        bench_guard_infrared(lua, "disturb its frames");
    }
}

static int add_rule(lua_State *lua, const fault_rule_t *rule) {
    guard_real_links(lua, rule->passage.link);
    return push_handle(lua,
                       (handle_t){.rule = faults_add_rule(scenario_of(lua)->world->faults, rule)});
}

static int packet_fault(lua_State *lua, fault_kind_t kind) {
    arg_options(lua, 1, FAULT_NAMES[kind], NAMES(RULE_KEYS, amount_key(kind)), 0);
    fault_rule_t rule = read_rule(lua, kind);
    return add_rule(lua, &rule);
}

static int burst(lua_State *lua) {
    require_player(lua);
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

static int spare(lua_State *lua) {
    require_player(lua);
    arg_options(lua, 1, "spare", NAMES("from", "to", "packet"), 0);
    for (const char *const *key = NAMES("from", "to", "packet"); *key != NULL; key++) {
        require_field(lua, 1, *key, "spare");
    }
    faults_spare(scenario_of(lua)->world->faults, read_passage(lua, 1));
    return 0;
}

/* ---- Faults at a time */

/* Stores the indices of a device or list of devices if `members` is given. Returns the count. */
static uint32_t read_side(lua_State *lua, int table, const char *key, uint32_t *members) {
    if (!push_field(lua, table, key)) {
        return 0;
    }
    bool is_list = lua_istable(lua, -1);
    uint32_t count = is_list ? (uint32_t)arg_list(lua, -1, key) : 1;
    for (uint32_t i = 0; members != NULL && i < count; i++, lua_pop(lua, 1)) {
        if (is_list) {
            lua_rawgeti(lua, -1, i + 1);
        } else {
            lua_pushvalue(lua, -1);
        }
        members[i] = arg_actor(lua, -1, key)->device->index;
    }
    lua_pop(lua, 1);
    return count;
}

static fault_t *read_cut(lua_State *lua, int table, fault_kind_t kind) {
    uint32_t from_count = read_side(lua, table, "from", NULL);
    uint32_t to_count = read_side(lua, table, "to", NULL);
    if ((from_count == 0 || to_count == 0) && (kind == FAULT_PARTITION || from_count != to_count)) {
        raise_mistake(lua, "a partition needs 'from' and 'to': a device, or a list of them, each");
    }
    fault_t *fault = faults_make(scenario_of(lua)->world->faults, kind, from_count + to_count);
    fault->from_count = read_side(lua, table, "from", fault->members);
    read_side(lua, table, "to", fault->members + from_count);
    fault->one_way = field_flag(lua, table, "one_way", false);
    return fault;
}

/* `kind_key` is a key that is allowed beside the fault's own, or NULL. */
static fault_t *read_timed(lua_State *lua, int table, fault_kind_t kind, const char *kind_key) {
    const char *const *const KEYS[] = {
        NAMES("from", "to", "one_way", "at", "lasting", kind_key),
        NAMES("from", "to", "one_way", "at", kind_key),
        NAMES("device", "at", kind_key),
        NAMES("device", "at", "lasting", kind_key),
        NAMES("device", "at", "lasting", kind_key),
    };
    arg_options(lua, table, FAULT_NAMES[kind], KEYS[kind - FAULT_PARTITION], 0);
    fault_t *fault = NULL;
    if (kind == FAULT_PARTITION || kind == FAULT_HEAL) {
        bench_lets_radio_change(lua, "cut it");
        bench_guard_infrared(lua, "cut it");
        fault = read_cut(lua, table, kind);
    } else {
        require_field(lua, table, "device", FAULT_NAMES[kind]);
        fault = faults_make(scenario_of(lua)->world->faults, kind, 0);
        fault->passage.from = field_device(lua, table, "device");
    }
    if (kind >= FAULT_STALL) {
        require_field(lua, table, "lasting", kind == FAULT_STALL ? "a stall" : "an outage");
        fault->amount = field_duration(lua, table, "lasting", 0);
    }
    fault->at_us = read_start(lua, table);
    return fault;
}

static fault_t *schedule(scenario_t *scenario, fault_t *fault) {
    faults_schedule(scenario->world->faults, fault);
    if (!is_listed(scenario->lua)) {
        g_ptr_array_add(scenario->timed_faults, fault);
    }
    return fault;
}

static fault_t *schedule_heal(scenario_t *scenario, const fault_t *partition, uint64_t at_us) {
    fault_t *heal = faults_make_heal(scenario->world->faults, partition);
    heal->at_us = at_us;
    return schedule(scenario, heal);
}

static handle_t start_timed(lua_State *lua, int table, fault_t *fault) {
    handle_t handle = {0};
    schedule(scenario_of(lua), fault);
    if (fault->kind == FAULT_PARTITION) {
        uint64_t lasting_us = field_duration(lua, table, "lasting", UINT64_MAX);
        handle.partition = fault;
        if (lasting_us != UINT64_MAX) {
            handle.heal = schedule_heal(scenario_of(lua), fault, fault->at_us + lasting_us);
        }
    }
    return handle;
}

static int start_fault(lua_State *lua) {
    fault_kind_t kind = (fault_kind_t)lua_tointeger(lua, lua_upvalueindex(1));
    require_player(lua);
    if (lua_gettop(lua) == 0) {
        lua_newtable(lua);
    }
    if (kind < FAULT_PARTITION) {
        return packet_fault(lua, kind);
    }
    fault_t *fault = read_timed(lua, 1, kind, NULL);
    handle_t handle = is_listed(lua) ? (handle_t){0} : start_timed(lua, 1, fault);
    return kind == FAULT_PARTITION ? push_handle(lua, handle) : 0;
}

static int stop(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    handle_t *handle = arg_self(lua, HANDLE_TYPE, "outage:stop()");
    require_player(lua);
    if (handle->rule != NULL) {
        handle->rule->end_us = MIN(handle->rule->end_us, scenario->world->now_us);
    } else if (handle->partition != NULL && !is_listed(lua)) {
        bool has_healed = handle->heal != NULL && !faults_cancel(handle->heal);
        if (!faults_cancel(handle->partition) && !has_healed) {
            schedule_heal(scenario, handle->partition, 0);
        }
    }
    *handle = (handle_t){0};
    return 0;
}

/* ---- Lists */

static void list_entry(lua_State *lua, int entry) {
    arg_type(lua, entry, LUA_TTABLE, "a listed fault");
    require_field(lua, entry, "kind", "a listed fault");
    fault_kind_t kind = (fault_kind_t)field_choice(lua, entry, "kind", FAULT_NAMES, 0);
    if (kind >= FAULT_PARTITION) {
        start_timed(lua, entry, read_timed(lua, entry, kind, "kind"));
        return;
    }
    arg_options(lua, entry, "a listed fault", NAMES("kind", PASSAGE_KEYS, amount_key(kind)), 0);
    for (const char *const *key = NAMES("from", "to", "packet"); *key != NULL; key++) {
        require_field(lua, entry, *key, "a listed fault");
    }
    span_t amount = read_amount(lua, entry, kind);
    if (amount.least_us != amount.most_us) {
        raise_mistake(lua, "a listed fault leaves nothing to chance: give one '%s'",
                      amount_key(kind));
    }
    world_t *world = scenario_of(lua)->world;
    passage_t passage = read_passage(lua, entry);
    guard_real_links(lua, passage.link);
    faults_list(world->faults, kind, passage, amount.least_us);
}

/* Of the value on top: a name, or a list of them. */
static bool names_known_devices(lua_State *lua) {
    GHashTable *known = scenario_of(lua)->actors_by_name;
    if (lua_type(lua, -1) == LUA_TSTRING) {
        return g_hash_table_contains(known, lua_tostring(lua, -1));
    }
    bool all = true;
    for (size_t i = lua_istable(lua, -1) ? lua_rawlen(lua, -1) : 0; i > 0; i--, lua_pop(lua, 1)) {
        all &= lua_rawgeti(lua, -1, (lua_Integer)i) != LUA_TSTRING ||
               g_hash_table_contains(known, lua_tostring(lua, -1));
    }
    return all;
}

/* Lists the entries of the table on top; with `may_wait`, keeps those whose devices are not made
 * yet. */
static void list_entries(lua_State *lua, bool may_wait) {
    int entries = lua_gettop(lua);
    lua_newtable(lua);
    for (lua_Integer i = 1; lua_rawgeti(lua, entries, i) != LUA_TNIL;
         i++, lua_settop(lua, entries + 1)) {
        bool is_ready = true;
        for (const char *const *key = NAMES("from", "to", "device");
             *key != NULL && may_wait && lua_istable(lua, entries + 2); key++, lua_pop(lua, 1)) {
            lua_getfield(lua, entries + 2, *key);
            is_ready &= names_known_devices(lua);
        }
        if (is_ready) {
            list_entry(lua, entries + 2);
        } else {
            lua_rawseti(lua, entries + 1, (lua_Integer)lua_rawlen(lua, entries + 1) + 1);
        }
    }
    lua_pop(lua, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, WAITING_ENTRIES);
    lua_pop(lua, 1);
}

void fault_hear_of_device(lua_State *lua) {
    if (push_field(lua, LUA_REGISTRYINDEX, WAITING_ENTRIES)) {
        list_entries(lua, true);
    }
}

static void note_unused(void *context, const fault_t *fault) {
    scenario_t *scenario = context;
    narrator_t narrator = scenario_narrator(scenario);
    GString *line = g_string_assign(scenario->scratch, "this no longer happens: ");
    narrate_fault(&narrator, fault, line);
    TRACE(&scenario->world->trace, EVENT_NOTE, .time_us = scenario->world->now_us,
          .device = NO_DEVICE, .data = line->str, .size = (uint32_t)line->len);
}

int fault_finish(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    if (push_field(lua, LUA_REGISTRYINDEX, WAITING_ENTRIES)) {
        list_entries(lua, false);
    }
    if (scenario->chance_faults != NULL && scenario->outcome.status == STATUS_FINE) {
        faults_find_unused(scenario->world->faults, note_unused, scenario);
        for (guint i = 0; i < scenario->chance_faults->len; i++) {
            if (faults_cancel(scenario->chance_faults->pdata[i]) &&
                ((const fault_t *)scenario->chance_faults->pdata[i])->kind != FAULT_HEAL) {
                note_unused(scenario, scenario->chance_faults->pdata[i]);
            }
        }
    }
    return 0;
}

void fault_list_chance(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    if (scenario->world->faults->listed != NULL) {
        raise_mistake(lua, "the scenario has a list of faults already");
    }
    arg_list(lua, -1, "faults");
    faults_turn_chance_off(scenario->world->faults);
    scenario->world->faults->keeps_rules = true;
    guint own = scenario->timed_faults->len;
    list_entries(lua, true);
    scenario->chance_faults = g_ptr_array_copy(scenario->timed_faults, NULL, NULL);
    g_ptr_array_remove_range(scenario->chance_faults, 0, own);
}

static int list(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    require_player(lua);
    arg_list(lua, 1, "fault.list");
    faults_turn_chance_off(scenario->world->faults);
    scenario->world->faults->keeps_rules = false;
    for (guint i = 0; i < scenario->timed_faults->len; i++) {
        faults_cancel(scenario->timed_faults->pdata[i]);
    }
    g_ptr_array_set_size(scenario->timed_faults, 0);
    lua_settop(lua, 1);
    list_entries(lua, scenario->options.fault_list != NULL || scenario->base_faults != NULL);
    return 0;
}

static int index_fault(lua_State *lua) {
    enum {
        OTHERS = 3
    };
    const luaL_Reg *others = FUNCTIONS({"burst", burst}, {"list", list}, {"spare", spare});
    const char *names[FAULT_KIND_COUNT + OTHERS + 1] = {others[0].name, others[1].name,
                                                        others[2].name};
    memcpy(names + OTHERS, FAULT_NAMES, sizeof FAULT_NAMES);
    int choice = arg_choice(lua, 2, "fault", names);
    if (choice < OTHERS) {
        lua_pushcfunction(lua, others[choice].func);
    } else {
        lua_pushinteger(lua, choice - OTHERS);
        lua_pushcclosure(lua, start_fault, 1);
    }
    return 1;
}

static int index_handle(lua_State *lua) {
    return index_by_tables(lua, "field of a fault", NO_FUNCTIONS, FUNCTIONS({"stop", stop}));
}

void fault_open(lua_State *lua) {
    define_type(lua, HANDLE_TYPE, FUNCTIONS({"__index", index_handle}));
    define_global_object(lua, "fault", index_fault);
}
