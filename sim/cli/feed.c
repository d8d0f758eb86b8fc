#include "feed.h"

typedef struct {
    uint64_t time_us;
    input_t input;
    const char *device, *other, *handle; /* NULL where it has none */
} entry_t;

struct feed {
    GArray *entries;
    GStringChunk *memory;
    guint next;
    bool is_sorted;
    guint misfits;
};

feed_t *feed_new(void) {
    feed_t *feed = g_new(feed_t, 1);
    *feed =
        (feed_t){g_array_new(FALSE, FALSE, sizeof(entry_t)), g_string_chunk_new(4096), 0, true, 0};
    return feed;
}

void feed_free(feed_t *feed) {
    g_array_unref(feed->entries);
    g_string_chunk_free(feed->memory);
    g_free(feed);
}

static const char *keep_name(feed_t *feed, const char *name) {
    return name != NULL ? g_string_chunk_insert_const(feed->memory, name) : NULL;
}

static void add_entry(feed_t *feed, entry_t entry) {
    entry.device = keep_name(feed, entry.device);
    entry.other = keep_name(feed, entry.other);
    entry.handle = keep_name(feed, entry.handle);
    if (entry.input.size > 0) {
        entry.input.bytes = (const uint8_t *)g_string_chunk_insert_len(
            feed->memory, (const char *)entry.input.bytes, entry.input.size);
    }
    g_array_append_val(feed->entries, entry);
    feed->is_sorted = false;
}

static const char *name_in(journal_t *journal, double device) {
    narrator_t narrator = journal_narrator(journal);
    return device >= 0 && device < journal_device_count(journal)
               ? narrator.name_of(journal, (uint32_t)device)
               : NULL;
}

void feed_add(feed_t *feed, journal_t *journal, uint64_t time_us, const input_t *input) {
    entry_t entry = {time_us, *input, NULL, NULL, journal_name_of_handle(journal, input)};
    if (input->kind != INPUT_LOSS && input->kind != INPUT_LATENCY) {
        entry.device = name_in(journal, input->device);
    }
    if (input->kind == INPUT_CUT || input->kind == INPUT_PACKET || input->kind == INPUT_SPARE) {
        entry.other = name_in(journal, input->kind == INPUT_SPARE ? input->value : input->number);
    }
    add_entry(feed, entry);
}

void feed_add_recorded(feed_t *feed, journal_t *journal, uint64_t last_us) {
    const GArray *inputs = journal_inputs(journal);
    g_autoptr(GHashTable) touched =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (guint i = 0; i < inputs->len; i++) {
        const stamped_input_t *stamped = &g_array_index(inputs, stamped_input_t, i);
        const input_t *input = &stamped->input;
        uint64_t handle =
            ((uint64_t)input->device << 32 | input->number) << 1 | input_is_for_control(input);
        /* What is held then, and is next let go, is let go at once. */
        bool is_held = stamped->time_us > last_us &&
                       (input->kind == INPUT_BUTTON || input_is_for_control(input)) &&
                       g_hash_table_add(touched, g_memdup2(&handle, sizeof handle)) &&
                       input_lets_go(input);
        if (stamped->time_us <= last_us || is_held) {
            feed_add(feed, journal, MIN(stamped->time_us, last_us), input);
        }
    }
}

void feed_add_rest(feed_t *feed, const feed_t *other, uint64_t last_us) {
    for (guint i = other->next; i < other->entries->len; i++) {
        if (g_array_index(other->entries, entry_t, i).time_us <= last_us) {
            add_entry(feed, g_array_index(other->entries, entry_t, i));
        }
    }
}

static int compare_times(const void *a, const void *b) {
    uint64_t left = ((const entry_t *)a)->time_us;
    uint64_t right = ((const entry_t *)b)->time_us;
    return (left > right) - (left < right);
}

uint64_t feed_next_us(feed_t *feed) {
    if (!feed->is_sorted) {
        /* GLib's sort is stable. */
        g_array_sort(g_array_remove_range(feed->entries, 0, feed->next), compare_times);
        feed->next = 0;
        feed->is_sorted = true;
    }
    return feed->next < feed->entries->len
               ? g_array_index(feed->entries, entry_t, feed->next).time_us
               : FEED_END_US;
}

static uint32_t index_of(const scenario_t *scenario, const char *name) {
    const device_t *device = NULL;
    scenario_firmware_of(scenario, name, &device);
    return device != NULL ? device->index : NO_DEVICE;
}

void feed_give(feed_t *feed, scenario_t *scenario) {
    while (!scenario_is_over(scenario) && feed_next_us(feed) <= scenario_world(scenario)->now_us) {
        const entry_t *entry = &g_array_index(feed->entries, entry_t, feed->next++);
        input_t input = entry->input;
        input.device = entry->device != NULL ? index_of(scenario, entry->device) : input.device;
        if (entry->other != NULL && input.kind == INPUT_SPARE) {
            input.value = index_of(scenario, entry->other);
        } else if (entry->other != NULL) {
            input.number = index_of(scenario, entry->other);
        }
        bool fits = entry->handle != NULL ? scenario_aim_input(scenario, &input, entry->handle)
                                          : entry->device == NULL || input.device != NO_DEVICE;
        feed->misfits += !fits;
        if (fits) {
            scenario_input(scenario, &input);
        }
    }
}

guint feed_misfits(const feed_t *feed) {
    return feed->misfits;
}
