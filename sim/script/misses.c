/* Probes that were read and never appeared, which is often a slip of the pen. */
#include "script.h"

#include "base/nearest.h"

#include <string.h>

enum {
    MOST_MISSES = 64,
    LONG_NAME = 6, /* from here on, two edits still look like a slip */
};

static miss_t *miss_at(const scenario_t *scenario, guint position) {
    return &g_array_index(scenario->misses, miss_t, position);
}

void note_miss(lua_State *lua, actor_t *actor, const char *name) {
    scenario_t *scenario = scenario_of(lua);
    for (guint i = 0; i < scenario->misses->len; i++) {
        miss_t *miss = miss_at(scenario, i);
        if (strcmp(miss->name, name) == 0) {
            miss->actor = actor;
            miss->excused = false;
            return;
        }
    }
    miss_t miss = {actor, world_intern(scenario->world, name), places_where(lua, false), false};
    g_array_set_size(scenario->misses, MIN(scenario->misses->len, MOST_MISSES - 1));
    g_array_append_val(scenario->misses, miss);
}

void excuse_misses(scenario_t *scenario) {
    for (guint i = 0; i < scenario->misses->len; i++) {
        miss_at(scenario, i)->excused = true;
    }
}

bool has_open_miss(const scenario_t *scenario) {
    for (guint i = 0; i < scenario->misses->len; i++) {
        if (!miss_at(scenario, i)->excused) {
            return true;
        }
    }
    return false;
}

static bool has_appeared(const miss_t *miss) {
    return probes_find(&miss->actor->device->probes, miss->name) != NULL;
}

static bool is_in_firmware(const miss_t *miss, const char *name) {
    const device_t *device = miss->actor->device;
    return device->engine->mentions(device, name);
}

static nearest_t nearest_probe(const miss_t *miss) {
    const probes_t *probes = &miss->actor->device->probes;
    nearest_t nearest = nearest_to(miss->name);
    for (uint16_t slot = 0; slot < probes->count; slot++) {
        nearest_offer(&nearest, probes->slots[slot].name);
    }
    return nearest;
}

bool explain_misses(scenario_t *scenario, GString *message) {
    bool misspelt = false;
    for (guint i = 0; i < scenario->misses->len; i++) {
        const miss_t *miss = miss_at(scenario, i);
        if (has_appeared(miss)) {
            continue;
        }
        const char *nearest = nearest_probe(miss).best;
        g_string_append_printf(message, "\n  %s has published no probe '%s'",
                               miss->actor->device->name, miss->name);
        if (nearest != NULL) {
            g_string_append_printf(message, "; did you mean '%s'?", nearest);
        } else if (scenario->world->now_us == 0) {
            g_string_append(message, "; its firmware has not run yet, so wait first");
        }
        misspelt |= !miss->excused && !is_in_firmware(miss, miss->name);
    }
    return misspelt;
}

char *describe_misspelt_miss(const scenario_t *scenario) {
    for (guint i = 0; i < scenario->misses->len; i++) {
        const miss_t *miss = miss_at(scenario, i);
        nearest_t nearest = nearest_probe(miss);
        /* If the near name is not in the firmware either, names are made as it runs. */
        if (!has_appeared(miss) && nearest.edits <= (strlen(miss->name) < LONG_NAME ? 1U : 2U) &&
            !is_in_firmware(miss, miss->name) && is_in_firmware(miss, nearest.best)) {
            return g_strdup_printf("%s: unknown probe of %s: '%s'; did you mean '%s'?",
                                   miss->where != NULL ? miss->where : scenario->options.path,
                                   miss->actor->device->name, miss->name, nearest.best);
        }
    }
    return NULL;
}
