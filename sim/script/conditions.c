#include "conditions.h"

#include "actors.h"

enum {
    POLL_US = 1000
};

typedef struct {
    condition_t *condition;
    uint64_t generation;
} watcher_t;

static const event_mask_t EVENTS_OF_SIGNAL[] = {
    [SIGNAL_PROBE] = EVENT_BIT(EVENT_PROBE),
    [SIGNAL_PART] = EVENT_BIT(EVENT_INPUT) | EVENT_BIT(EVENT_OUTPUT),
    [SIGNAL_LOG] = EVENT_BIT(EVENT_LOG),
    [SIGNAL_DEVICE] = EVENT_BIT(EVENT_PLACE),
    [SIGNAL_VARIABLE] = EVENT_BIT(EVENT_YIELD),
};

static signal_t *find_signal(const actor_t *actor, signal_kind_t kind, uint32_t number) {
    for (guint i = 0; i < actor->signals->len; i++) {
        signal_t *signal = actor->signals->pdata[i];
        if (signal->kind == kind && signal->number == number) {
            return signal;
        }
    }
    return NULL;
}

void signals_free(GPtrArray *signals) {
    for (guint i = 0; i < signals->len; i++) {
        g_array_unref(((signal_t *)signals->pdata[i])->watchers);
    }
    g_ptr_array_unref(signals);
}

void conditions_note_read(scenario_t *scenario, actor_t *actor, signal_kind_t kind,
                          uint32_t number) {
    condition_t *condition = scenario->judging;
    if (condition == NULL) {
        return;
    }
    if (actor->signals == NULL) {
        actor->signals = g_ptr_array_new();
    }
    signal_t *signal = find_signal(actor, kind, number);
    if (signal == NULL) {
        signal = world_alloc(scenario->world, sizeof *signal);
        *signal = (signal_t){actor, kind, number, g_array_new(FALSE, TRUE, sizeof(watcher_t))};
        g_ptr_array_add(actor->signals, signal);
        trace_widen(&scenario->world->trace, &scenario->listener,
                    EVENTS_OF_SIGNAL[kind] | EVENT_BIT(EVENT_POWER));
    }
    guint at = 0;
    while (at < signal->watchers->len &&
           g_array_index(signal->watchers, watcher_t, at).condition != condition) {
        at++;
    }
    if (at == signal->watchers->len) {
        g_array_set_size(signal->watchers, at + 1);
    }
    watcher_t *watcher = &g_array_index(signal->watchers, watcher_t, at);
    if (watcher->generation != condition->generation) {
        *watcher = (watcher_t){condition, condition->generation};
        g_ptr_array_add(condition->reads, signal);
    }
}

void conditions_note_recheck(scenario_t *scenario, uint64_t time_us) {
    if (scenario->judging != NULL) {
        scenario->judging->recheck_us = MIN(scenario->judging->recheck_us, time_us);
    }
}

void conditions_note_poll(scenario_t *scenario) {
    conditions_note_recheck(scenario, scenario->world->now_us + POLL_US);
}

static void recheck(alarm_t *alarm) {
    condition_t *condition = OWNER_OF(alarm, condition_t, recheck);
    condition_mark(condition->scenario, condition);
}

static void set_recheck(scenario_t *scenario, condition_t *condition, uint64_t time_us) {
    condition->scenario = scenario;
    condition->recheck.ring = recheck;
    agenda_set(&scenario->world->agenda, &condition->recheck, time_us, RANK_PLAYER);
}

void condition_mark(scenario_t *scenario, condition_t *condition) {
    if (!condition->is_changed) {
        condition->is_changed = true;
        condition->changed_link.data = condition;
        g_queue_push_tail_link(&scenario->changed, &condition->changed_link);
        world_interrupt(scenario->world);
    }
}

static void raise_signal(scenario_t *scenario, signal_t *signal) {
    if (signal == NULL) {
        return;
    }
    for (guint i = 0; i < signal->watchers->len; i++) {
        const watcher_t *watcher = &g_array_index(signal->watchers, watcher_t, i);
        if (watcher->generation == watcher->condition->generation) {
            condition_mark(scenario, watcher->condition);
        }
    }
    g_array_set_size(signal->watchers, 0);
}

void conditions_hear(scenario_t *scenario, const event_t *event) {
    const actor_t *actor = actor_of(scenario, event->device);
    if (actor == NULL || actor->signals == NULL) {
        return;
    }
    if (event->kind == EVENT_POWER || event->kind == EVENT_YIELD) {
        for (guint i = 0; i < actor->signals->len; i++) {
            signal_t *signal = actor->signals->pdata[i];
            if (event->kind == EVENT_POWER || signal->kind == SIGNAL_VARIABLE) {
                raise_signal(scenario, signal);
            }
        }
        return;
    }
    for (signal_kind_t kind = SIGNAL_PROBE; kind <= SIGNAL_DEVICE; kind++) {
        if ((EVENTS_OF_SIGNAL[kind] & EVENT_BIT(event->kind)) != 0) {
            raise_signal(scenario, find_signal(actor, kind, event->number));
        }
    }
}

static void set_blind(scenario_t *scenario, condition_t *condition, bool blind) {
    if (blind && !condition->is_blind) {
        condition->blind_link.data = condition;
        g_queue_push_tail_link(&scenario->blind, &condition->blind_link);
    } else if (!blind && condition->is_blind) {
        g_queue_unlink(&scenario->blind, &condition->blind_link);
    }
    condition->is_blind = blind;
}

void conditions_mark_blind(scenario_t *scenario) {
    for (const GList *link = scenario->blind.head; link != NULL; link = link->next) {
        condition_mark(scenario, link->data);
    }
}

void condition_retire(scenario_t *scenario, condition_t *condition) {
    condition->generation++;
    alarm_cancel(&condition->recheck);
    set_blind(scenario, condition, false);
    if (condition->is_changed) {
        condition->is_changed = false;
        g_queue_unlink(&scenario->changed, &condition->changed_link);
    }
}

void condition_release(condition_t *condition) {
    g_clear_pointer(&condition->reads, g_ptr_array_unref);
}

verdict_t condition_judge(scenario_t *scenario, condition_t *condition) {
    lua_State *lua = scenario->lua;
    condition_retire(scenario, condition);
    if (condition->reads == NULL) {
        condition->reads = g_ptr_array_new();
    }
    g_ptr_array_set_size(condition->reads, 0);
    condition->lacks_probe = condition->may_get_probe = false;
    condition->recheck_us = UINT64_MAX;
    condition->put_off_us = 0;
    g_clear_pointer(&scenario->raised, g_free);
    scenario->judging = condition;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, condition->function);
    int code = call_protected(scenario, 0, 1);
    scenario->judging = NULL;
    set_blind(scenario, condition, condition->reads->len == 0 && condition->watches_clock);
    if (condition->recheck_us != UINT64_MAX) {
        set_recheck(scenario, condition, condition->recheck_us);
    }
    condition->gave_false = code == LUA_OK;
    if (code == LUA_OK && lua_toboolean(lua, -1)) {
        return VERDICT_TRUE;
    }
    bool is_mistake = code == LUA_ERRMEM || (code != LUA_OK && scenario->raised != NULL &&
                                             scenario->raised_status != STATUS_FAILED);
    condition->gave_nil = code == LUA_OK && lua_isnil(lua, -1);
    verdict_t verdict = condition->lacks_probe ? VERDICT_UNKNOWN : VERDICT_FALSE;
    if (is_mistake || (code != LUA_OK && !condition->lacks_probe)) {
        fail_from_error(lua, code);
        verdict = VERDICT_ERROR;
    }
    lua_pop(lua, 1);
    return verdict;
}

/* Probes keep their settled values in mid-pass, but parts cannot, so it waits for the pass. */
static bool put_off(scenario_t *scenario, condition_t *condition) {
    uint64_t now_us = scenario->world->now_us;
    if (condition->reads == NULL ||
        (condition->put_off_us != 0 && now_us > condition->put_off_us + DEVICE_LONGEST_WORK_US)) {
        return false;
    }
    for (guint i = 0; i < condition->reads->len; i++) {
        const signal_t *signal = condition->reads->pdata[i];
        const device_t *device = signal->actor->device;
        if (signal->kind == SIGNAL_PART && device_is_in_mid_pass(device)) {
            condition_retire(scenario, condition);
            condition->put_off_us = condition->put_off_us != 0 ? condition->put_off_us : now_us;
            set_recheck(scenario, condition, device->due_us + 1);
            return true;
        }
    }
    return false;
}

bool conditions_judge_next(scenario_t *scenario) {
    condition_t *condition = g_queue_peek_head(&scenario->changed);
    if (condition != NULL && !put_off(scenario, condition)) {
        condition->on_change(scenario, condition);
    }
    return condition != NULL;
}
