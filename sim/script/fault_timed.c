/* Faults that strike at a time. */
#include "actors.h"
#include "bench_limits.h"
#include "fault.h"

#include "base/duration.h"

uint64_t fault_read_start(lua_State *lua, int table) {
    uint64_t now_us = scenario_of(lua)->world->now_us;
    uint64_t at_us = field_duration(lua, table, "at", now_us);
    if (at_us < now_us) {
        raise_mistake(lua, "'at' counts from the start of the run, and it is %s already",
                      duration_format(now_us).text);
    }
    return at_us;
}

bool fault_is_listed(lua_State *lua) {
    const faults_t *faults = scenario_of(lua)->world->faults;
    return faults->listed != NULL && !faults->keeps_rules;
}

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

fault_t *fault_read_timed(lua_State *lua, int table, fault_kind_t kind, const char *kind_key) {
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
    fault->at_us = fault_read_start(lua, table);
    return fault;
}

static fault_t *schedule(scenario_t *scenario, fault_t *fault) {
    faults_schedule(scenario->world->faults, fault);
    if (!fault_is_listed(scenario->lua)) {
        g_ptr_array_add(scenario->timed_faults, fault);
    }
    return fault;
}

static fault_t *schedule_heal(scenario_t *scenario, const fault_t *partition, uint64_t at_us) {
    fault_t *heal = faults_make_heal(scenario->world->faults, partition);
    heal->at_us = at_us;
    return schedule(scenario, heal);
}

fault_handle_t fault_start_timed(lua_State *lua, int table, fault_t *fault) {
    fault_handle_t handle = {0};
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

void fault_stop_partition(scenario_t *scenario, const fault_handle_t *handle) {
    bool has_healed = handle->heal != NULL && !faults_cancel(handle->heal);
    if (!faults_cancel(handle->partition) && !has_healed) {
        schedule_heal(scenario, handle->partition, 0);
    }
}
