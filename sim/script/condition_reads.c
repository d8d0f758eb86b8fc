/* What a condition has read, for the message when it fails. */
#include "actors.h"
#include "conditions.h"

enum {
    READS_SHOWN = 8
};

void condition_append_reads(const condition_t *condition, GString *out) {
    if (condition->gave_nil && !condition->lacks_probe) {
        g_string_append(out, "\n  the function returned nil; it must return true");
    }
    /* A loop over many devices stops at the one that matters, so show the end. */
    guint count = condition->reads->len;
    for (guint i = count - MIN(count, READS_SHOWN); i < count; i++) {
        const signal_t *signal = condition->reads->pdata[i];
        const device_t *device = signal->actor->device;
        if (signal->kind == SIGNAL_PART) {
            const part_t *part = device_part_numbered(device, signal->number);
            g_string_append_printf(out, "\n  %s.%s is ", device->name, part->name);
            narrate_part_state(part->kind, part->state, part->state_size, out);
        } else if (signal->kind == SIGNAL_VARIABLE) {
            g_string_append_printf(out, "\n  %s.var.", device->name);
            vars_append(signal->actor, signal->number, " is ", out);
        } else if (signal->kind == SIGNAL_PROBE && signal->number < device->probes.count) {
            const probe_t *probe = &device->probes.slots[signal->number];
            g_string_append_printf(out, "\n  %s.probe.%s is ", device->name, probe->name);
            probe_value_t value = device_probe_value(device, probe);
            if (value.published) {
                g_string_append_printf(out, "%d", value.value);
            } else {
                g_string_append(out, "nil");
            }
        }
    }
}
