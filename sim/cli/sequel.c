#include "sequel.h"

#include "world/digest.h"

#define TOLD_EVENTS                                                                                \
    (EVENT_BIT(EVENT_SEND) | EVENT_BIT(EVENT_RECEIVE) | EVENT_BIT(EVENT_LOST) |                    \
     EVENT_BIT(EVENT_PROBE) | EVENT_BIT(EVENT_LOG) | EVENT_BIT(EVENT_POWER))

enum {
    FIRST_TOLD = 8,
    LAST_TOLD = 5,
    MOST_REMEMBERED = 2000000,
};

typedef struct {
    onlooker_t onlooker;
    GHashTable *usual; /* hashes of the events without the causes */
    bool is_usual;
    uint64_t start_us; /* of the first fault or input */
    GString *first;
    GQueue last;
    guint count;
} sequel_t;

static void hear(listener_t *listener, const event_t *event) {
    sequel_t *sequel = OWNER_OF(listener, sequel_t, onlooker.listener);
    uint64_t hash = digest_of_event(event);
    if (sequel->is_usual && g_hash_table_size(sequel->usual) < MOST_REMEMBERED) {
        g_hash_table_add(sequel->usual, g_memdup2(&hash, sizeof hash));
    }
    bool is_outcome = event->kind == EVENT_PROBE || event->kind == EVENT_LOG;
    if (sequel->is_usual || event->time_us < sequel->start_us ||
        g_hash_table_contains(sequel->usual, &hash) ||
        (++sequel->count > FIRST_TOLD && !is_outcome)) {
        return;
    }
    GString *line = sequel->count <= FIRST_TOLD ? sequel->first : g_string_new(NULL);
    narrate_event(&sequel->onlooker.narrator, event, g_string_append(line, "\n  "));
    if (line != sequel->first) {
        g_queue_push_tail(&sequel->last, g_string_free(line, FALSE));
        g_free(sequel->last.length > LAST_TOLD ? g_queue_pop_head(&sequel->last) : NULL);
    }
}

void sequel_append(const hunt_t *hunt, const case_t *found, GString *out) {
    g_autoptr(GHashTable) usual = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GString) first = g_string_new(NULL);
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(cause_t));
    sequel_t sequel = {.usual = usual, .start_us = UINT64_MAX, .first = first};
    /* Variations shift all times, so both runs have them. */
    for (guint i = 0; i < found->causes->len; i++) {
        const cause_t *cause = &g_array_index(found->causes, cause_t, i);
        g_array_append_vals(kept, cause, cause->sort == CAUSE_VARIATION);
        sequel.start_us =
            cause->sort != CAUSE_VARIATION ? MIN(sequel.start_us, cause->at_us) : sequel.start_us;
    }
    bool has_other = kept->len < found->causes->len;
    if (!has_other) {
        sequel.start_us = 0;
        sequel.count = FIRST_TOLD;
    }
    for (int turn = !has_other; turn < 2; turn++) {
        sequel.is_usual = turn == 0;
        sequel.onlooker.listener = (listener_t){.mask = TOLD_EVENTS, .hear = hear};
        result_of_run_t result =
            hunt_run(hunt, &(order_t){.quarry = found->quarry,
                                      .seed = found->seed,
                                      .causes = sequel.is_usual ? kept : found->causes,
                                      .onlooker = &sequel.onlooker});
        result_of_run_clear(&result);
    }
    g_string_append_printf(out, "%s%s", first->len > 0 ? "\nthen, unlike without that:" : "",
                           first->str);
    g_string_append(out, sequel.last.length > 0 ? "\nin the end:" : "");
    for (const GList *link = sequel.last.head; link != NULL; link = link->next) {
        g_string_append(out, link->data);
    }
    g_queue_clear_full(&sequel.last, g_free);
}
