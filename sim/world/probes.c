#include "probes.h"

#include <glib.h>
#include <string.h>

probe_t *probes_find(probes_t *probes, const char *name) {
    uint16_t slot = probes->likely;
    for (uint16_t tried = 0; tried < probes->count; tried++, slot++) {
        slot = slot == probes->count ? 0 : slot;
        if (strcmp(probes->slots[slot].name, name) == 0) {
            probes->likely = (uint16_t)(slot + 1);
            return &probes->slots[slot];
        }
    }
    return NULL;
}

probe_t *probes_add(probes_t *probes, const char *name) {
    probes->slots = g_renew(probe_t, probes->slots, probes->count + 1U);
    probes->slots[probes->count] = (probe_t){.name = name};
    return &probes->slots[probes->count++];
}

void probes_forget_values(probes_t *probes) {
    for (uint16_t slot = 0; slot < probes->count; slot++) {
        probes->slots[slot].published = probes->slots[slot].has_changed = false;
    }
}

void probes_release(probes_t *probes) {
    g_free(probes->slots);
}
