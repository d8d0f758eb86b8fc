#include "allowance.h"

#include "journal_inside.h"

#include "world/faults.h"

#define FREE_MIB 128
#define UNPACKED_TIMES 4096 /* a chunk in which one event repeats reaches about 1,500 */
#define KEPT_TIMES 64
#define KEPT_RECORD_BYTES 64U /* beside its data */
#define MOST_VALUES 2048      /* a device's probes, and as many marks */
#define MOST_PARTITIONS 4096

#define BEYOND(times)                                                                              \
    " more than " G_STRINGIFY(FREE_MIB) " MiB plus " G_STRINGIFY(times) " times its size"

struct allowance {
    uint64_t packed, unpacked, kept;
    GPtrArray *values;     /* for each device, NULL or a set */
    GPtrArray *partitions; /* of fault_t */
    const char *excess;
};

static void free_set(void *set) {
    if (set != NULL) {
        g_hash_table_unref(set);
    }
}

allowance_t *allowance_new(void) {
    allowance_t *allowance = g_new0(allowance_t, 1);
    allowance->values = g_ptr_array_new_with_free_func(free_set);
    allowance->partitions = g_ptr_array_new_with_free_func(g_free);
    return allowance;
}

void allowance_free(allowance_t *allowance) {
    g_ptr_array_unref(allowance->values);
    g_ptr_array_unref(allowance->partitions);
    g_free(allowance);
}

const char *allowance_excess(const allowance_t *allowance) {
    return allowance->excess;
}

static bool require(allowance_t *allowance, bool holds, const char *excess) {
    allowance->excess = holds ? allowance->excess : excess;
    return holds;
}

static bool is_within(const allowance_t *allowance, uint64_t bytes, uint64_t times) {
    return bytes <= ((uint64_t)FREE_MIB << 20) + times * allowance->packed;
}

bool allowance_takes_chunk(allowance_t *allowance, uint64_t packed_size, uint64_t size) {
    allowance->packed += packed_size;
    allowance->unpacked += size;
    return require(allowance, is_within(allowance, allowance->unpacked, UNPACKED_TIMES),
                   "it unpacks to" BEYOND(UNPACKED_TIMES));
}

static bool keep(allowance_t *allowance, const event_t *record) {
    allowance->kept += KEPT_RECORD_BYTES + (uint64_t)record->size;
    return require(allowance, is_within(allowance, allowance->kept, KEPT_TIMES),
                   "its names, parts and inputs take" BEYOND(KEPT_TIMES));
}

/* The view tells names apart by their addresses too. */
static bool take_value(allowance_t *allowance, const event_t *event) {
    GHashTable **names = (GHashTable **)&allowance->values->pdata[event->device];
    *names = *names != NULL ? *names : g_hash_table_new(NULL, NULL);
    return !g_hash_table_add(*names, (char *)event->name) ||
           (keep(allowance, event) &&
            require(allowance, g_hash_table_size(*names) <= MOST_VALUES,
                    "a device has more than " G_STRINGIFY(MOST_VALUES) " probes and marks"));
}

static bool take_fault(allowance_t *allowance, const event_t *event) {
    g_autofree fault_t *fault = g_memdup2(event->data, event->size);
    if (fault->kind == FAULT_HEAL) {
        partitions_heal(allowance->partitions, fault);
    } else if (fault->kind == FAULT_PARTITION) {
        g_ptr_array_add(allowance->partitions, g_steal_pointer(&fault));
    }
    return require(allowance, allowance->partitions->len <= MOST_PARTITIONS,
                   "more than " G_STRINGIFY(MOST_PARTITIONS) " partitions stand at once");
}

bool allowance_takes_record(allowance_t *allowance, const event_t *record) {
    switch ((int)record->kind) {
    case EVENT_DEVICE:
        g_ptr_array_add(allowance->values, NULL);
        return keep(allowance, record);
    case EVENT_PART:
    case EVENT_HAND:
    case RECORD_NAME:
    case RECORD_LOOK:
    case RECORD_MEANING:
    case RECORD_FACTS:
        return keep(allowance, record);
    case EVENT_PROBE:
    case EVENT_MARK:
        return take_value(allowance, record);
    case EVENT_FAULT:
        return take_fault(allowance, record);
    default:
        return true;
    }
}
