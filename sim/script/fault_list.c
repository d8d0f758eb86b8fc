/* Exact lists of faults: fault.list{}, and the one in based_on{}. */
#include "actors.h"
#include "fault.h"

#define WAITING_ENTRIES "hexbench.listed faults of devices to come"

static void list_entry(lua_State *lua, int entry) {
    arg_type(lua, entry, LUA_TTABLE, "a listed fault");
    require_field(lua, entry, "kind", "a listed fault");
    fault_kind_t kind = (fault_kind_t)field_choice(lua, entry, "kind", FAULT_NAMES, 0);
    if (kind >= FAULT_PARTITION) {
        fault_start_timed(lua, entry, fault_read_timed(lua, entry, kind, "kind"));
        return;
    }
    arg_options(lua, entry, "a listed fault", NAMES("kind", PASSAGE_KEYS, fault_amount_key(kind)),
                0);
    for (const char *const *key = NAMES("from", "to", "packet"); *key != NULL; key++) {
        require_field(lua, entry, *key, "a listed fault");
    }
    span_t amount = fault_read_amount(lua, entry, kind);
    if (amount.least_us != amount.most_us) {
        raise_mistake(lua, "a listed fault leaves nothing to chance: give one '%s'",
                      fault_amount_key(kind));
    }
    world_t *world = scenario_of(lua)->world;
    passage_t passage = fault_read_passage(lua, entry);
    fault_guard_real_links(lua, passage.link);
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

int fault_list(lua_State *lua) {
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
