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
    bool tells_losses; /* where no fault is to blame, one of the links' own may be */
    uint64_t start_us; /* of the first fault or input */
    GString *first;
    GQueue last;
    uint64_t told[FIRST_TOLD]; /* the gists of the first */
    guint count;
} sequel_t;

typedef struct {
    uint64_t gist;
    GString *text;
} last_line_t;

static void free_line(void *line) {
    g_string_free(((last_line_t *)line)->text, TRUE);
    g_free(line);
}

static int compare_gists(const void *a, const void *b) {
    return ((const last_line_t *)a)->gist != ((const last_line_t *)b)->gist;
}

/* The same for lines that differ only in their time, a packet's number or a probe's value. */
static uint64_t gist_of(const event_t *event) {
    event_t gist = {.kind = event->kind, .data = event->data, .size = event->size};
    if (event->kind != EVENT_LOST) {
        gist = *event;
        gist.time_us = 0;
        gist.value = 0;
    }
    return digest_of_event(&gist);
}

/* Of lines with one gist, the latest stays. */
static void keep_among_last(sequel_t *sequel, const event_t *event) {
    last_line_t *line =
        g_memdup2(&(last_line_t){gist_of(event), g_string_new("\n  ")}, sizeof *line);
    narrate_event(&sequel->onlooker.narrator, event, line->text);
    GList *older = g_queue_find_custom(&sequel->last, line, compare_gists);
    older = older == NULL && sequel->last.length == LAST_TOLD ? sequel->last.head : older;
    if (older != NULL) {
        free_line(older->data);
        g_queue_delete_link(&sequel->last, older);
    }
    g_queue_push_tail(&sequel->last, line);
}

static void hear(listener_t *listener, const event_t *event) {
    sequel_t *sequel = OWNER_OF(listener, sequel_t, onlooker.listener);
    uint64_t hash = digest_of_event(event);
    if (sequel->is_usual && g_hash_table_size(sequel->usual) < MOST_REMEMBERED) {
        g_hash_table_add(sequel->usual, g_memdup2(&hash, sizeof hash));
    }
    if (sequel->is_usual || event->time_us < sequel->start_us ||
        g_hash_table_contains(sequel->usual, &hash)) {
        return;
    }
    /* A probe that counts down would crowd out all else. */
    uint64_t gist = gist_of(event);
    bool is_new = sequel->count < FIRST_TOLD;
    for (guint i = 0; is_new && event->kind == EVENT_PROBE && i < sequel->count; i++) {
        is_new = sequel->told[i] != gist;
    }
    if (is_new) {
        sequel->told[sequel->count++] = gist;
        narrate_event(&sequel->onlooker.narrator, event, g_string_append(sequel->first, "\n  "));
    } else if (event->kind == EVENT_PROBE || event->kind == EVENT_LOG ||
               (event->kind == EVENT_LOST && sequel->tells_losses)) {
        keep_among_last(sequel, event);
    }
}

void sequel_append(const hunt_t *hunt, const case_t *found, GString *out) {
    g_autoptr(GHashTable) usual = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GString) first = g_string_new(NULL);
    g_autoptr(GArray) kept = causes_new();
    sequel_t sequel = {.usual = usual, .start_us = UINT64_MAX, .first = first};
    /* Variations shift all times, so both runs have them. */
    for (guint i = 0; i < found->causes->len; i++) {
        const cause_t *cause = cause_at(found->causes, i);
        g_array_append_vals(kept, cause, cause->sort == CAUSE_VARIATION);
        sequel.start_us =
            cause->sort != CAUSE_VARIATION ? MIN(sequel.start_us, cause->at_us) : sequel.start_us;
    }
    bool has_other = kept->len < found->causes->len;
    if (!has_other) {
        sequel.start_us = 0;
        sequel.tells_losses = true;
        sequel.count = FIRST_TOLD;
    }
    for (int turn = !has_other; turn < 2; turn++) {
        sequel.is_usual = turn == 0;
        sequel.onlooker.listener = (listener_t){.mask = TOLD_EVENTS, .hear = hear};
        result_of_run_t result =
            hunt_run(hunt, &(order_t){.quarry = found->quarry,
                                      .seed = found->seed,
                                      .causes = sequel.is_usual ? kept : found->causes,
                                      .onlooker = &sequel.onlooker,
                                      .expects_hang = found->result.is_hang});
        result_of_run_clear(&result);
    }
    g_string_append_printf(out, "%s%s", first->len > 0 ? "\nthen, unlike without that:" : "",
                           first->str);
    g_string_append(out, sequel.last.length > 0 ? "\nin the end:" : "");
    for (const GList *link = sequel.last.head; link != NULL; link = link->next) {
        g_string_append(out, ((const last_line_t *)link->data)->text->str);
    }
    g_queue_clear_full(&sequel.last, free_line);
}
