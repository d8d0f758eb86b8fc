#include "shrink.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Counted in runs and not in time, so that the result is the same on every machine. */
    MOST_RUNS = 6000,
    RUNS_A_HANG = 100,
    FEW_CAUSES = 24, /* only so few are worth making smaller and earlier */
    FIRST_PACKETS = 16,
    SCANNED_CAUSES = 4,
    SCAN_STEPS = 64,
};

typedef struct {
    const hunt_t *hunt;
    case_t best;
    guint runs;
    interruptions_t interruptions;
} shrinker_t;

static bool is_spent(const shrinker_t *shrinker) {
    return shrinker->runs >= MOST_RUNS ||
           (shrinker->runs > 0 && is_interrupted(shrinker->interruptions));
}

/* Frees the candidate. What took effect of it becomes the best, if it fails in the same way, by
 * `before_us`, and with no more faults in the calm. */
static bool try_by(shrinker_t *shrinker, GArray *candidate, uint64_t before_us) {
    case_t *best = &shrinker->best;
    case_t tried = {best->quarry, best->seed, causes_new(), {0}, false};
    if (!is_spent(shrinker)) {
        tried.result = hunt_run(shrinker->hunt, &(order_t){.quarry = best->quarry,
                                                           .seed = best->seed,
                                                           .causes = candidate,
                                                           .log = tried.causes,
                                                           .expects_hang = best->result.is_hang});
    }
    g_array_unref(candidate);
    shrinker->runs += tried.result.is_hang ? RUNS_A_HANG : 1;
    bool is_first = best->result.signature == NULL;
    if (tried.result.signature == NULL || tried.result.end_us >= before_us ||
        (!is_first && (strcmp(tried.result.signature, best->result.signature) != 0 ||
                       tried.result.late_faults > best->result.late_faults))) {
        case_clear(&tried);
        return false;
    }
    causes_sort(tried.causes);
    case_clear(best);
    *best = tried;
    return true;
}

static bool try_causes(shrinker_t *shrinker, GArray *candidate) {
    return try_by(shrinker, candidate, UINT64_MAX);
}

/* ---- Fewer */

static void remove_kinds(shrinker_t *shrinker) {
    static const cause_t KINDS[] = {{.sort = CAUSE_VARIATION, .kind = VARY_TIMING},
                                    {.kind = FAULT_DELAY},
                                    {.sort = CAUSE_VARIATION, .kind = VARY_DRIFT},
                                    {.sort = CAUSE_VARIATION, .kind = VARY_WRAP},
                                    {.sort = CAUSE_VARIATION, .kind = VARY_BOOT},
                                    {.kind = FAULT_CORRUPT},
                                    {.kind = FAULT_REORDER},
                                    {.kind = FAULT_DUPLICATE},
                                    {.kind = FAULT_DROP}};
    for (size_t kind = 0; kind < G_N_ELEMENTS(KINDS); kind++) {
        const GArray *causes = shrinker->best.causes;
        GArray *rest = causes_new();
        for (guint i = 0; i < causes->len; i++) {
            g_array_append_vals(rest, cause_at(causes, i),
                                cause_at(causes, i)->sort != KINDS[kind].sort ||
                                    cause_at(causes, i)->kind != KINDS[kind].kind);
        }
        if (rest->len < causes->len) {
            try_causes(shrinker, rest);
        } else {
            g_array_unref(rest);
        }
    }
}

/* From the end, since leaving out a late cause changes nothing before it. */
static bool remove_stretches(shrinker_t *shrinker, guint size) {
    bool has_shrunk = false;
    for (guint end = shrinker->best.causes->len; end > 0 && !is_spent(shrinker);) {
        guint start = end - MIN(end, size);
        has_shrunk |= try_causes(shrinker, g_array_remove_range(g_array_copy(shrinker->best.causes),
                                                                start, end - start));
        end = MIN(start, shrinker->best.causes->len);
    }
    return has_shrunk;
}

/* With a sender's loss goes its retry, so its later packets come a number sooner. */
static bool remove_with_retries(shrinker_t *shrinker) {
    bool has_shrunk = false;
    for (guint i = shrinker->best.causes->len;
         i-- > 0 && shrinker->best.causes->len <= FEW_CAUSES;) {
        if (i + 1 >= shrinker->best.causes->len ||
            !cause_hits_packet(cause_at(shrinker->best.causes, i))) {
            continue;
        }
        passage_t gone = cause_at(shrinker->best.causes, i)->passage;
        GArray *rest = g_array_remove_index(g_array_copy(shrinker->best.causes), i);
        for (guint later = i; later < rest->len; later++) {
            passage_t *passage = &cause_at(rest, later)->passage;
            passage->packet -= passage->from == gone.from && passage->packet > gone.packet;
        }
        has_shrunk |= try_causes(shrinker, rest);
    }
    return has_shrunk;
}

static void remove_causes(shrinker_t *shrinker) {
    for (guint size = shrinker->best.causes->len; size > 1;
         size = MIN((size + 1) / 2, shrinker->best.causes->len)) {
        remove_stretches(shrinker, size);
    }
    while (remove_stretches(shrinker, 1) || remove_with_retries(shrinker)) {
    }
}

/* ---- Less */

static bool try_amount(shrinker_t *shrinker, guint number, int64_t amount) {
    GArray *candidate = g_array_copy(shrinker->best.causes);
    cause_at(candidate, number)->amount = amount;
    return try_causes(shrinker, candidate);
}

static bool is_same_cause(const cause_t *a, const cause_t *b) {
    return a->sort == b->sort && a->kind == b->kind &&
           memcmp(&a->passage, &b->passage, sizeof a->passage) == 0;
}

static bool has_size(const cause_t *cause) {
    return cause->sort == CAUSE_VARIATION ? cause->kind != VARY_VERSION
                                          : cause->kind != FAULT_CORRUPT;
}

static bool lessen(shrinker_t *shrinker, guint number) {
    const cause_t cause = *cause_at(shrinker->best.causes, number);
    int64_t sign = cause.amount < 0 ? -1 : 1;
    int64_t high = llabs(cause.amount);
    for (int64_t low = 0; has_size(&cause) && low + 1 < high &&
                          number < shrinker->best.causes->len &&
                          is_same_cause(cause_at(shrinker->best.causes, number), &cause);) {
        int64_t middle = low == 0 && high == llabs(cause.amount) ? 1 : low + (high - low) / 2;
        *(try_amount(shrinker, number, sign * middle) ? &high : &low) = middle;
    }
    return high < llabs(cause.amount);
}

/* What fails only in a window of time, and again in the next, is passed over by halving. */
static bool scan_below(shrinker_t *shrinker, guint number) {
    const cause_t cause = *cause_at(shrinker->best.causes, number);
    int64_t step = shrinker->best.causes->len <= SCANNED_CAUSES && has_size(&cause)
                       ? cause.amount / SCAN_STEPS
                       : 0;
    for (int64_t i = 1; step != 0 && i < SCAN_STEPS; i++) {
        if (try_amount(shrinker, number, i * step)) {
            return true;
        }
    }
    return false;
}

/* A loss is the plainest story. */
static bool make_plain(shrinker_t *shrinker, guint number) {
    const cause_t *cause = cause_at(shrinker->best.causes, number);
    if (!cause_hits_packet(cause) || cause->kind == FAULT_DROP ||
        (shrinker->best.quarry->faults[cause->passage.link] & FAULT_BIT(FAULT_DROP)) == 0) {
        return false;
    }
    GArray *candidate = g_array_copy(shrinker->best.causes);
    cause_at(candidate, number)->kind = FAULT_DROP;
    cause_at(candidate, number)->amount = 0;
    return try_causes(shrinker, candidate);
}

/* ---- Earlier */

/* The causes from `first` up to `end` come sooner: those on packets by a count, the rest by a time.
 */
static bool try_sooner(shrinker_t *shrinker, guint first, guint end, uint32_t packets,
                       uint64_t time_us) {
    GArray *candidate = g_array_copy(shrinker->best.causes);
    for (guint i = first; i < MIN(end, candidate->len); i++) {
        cause_t *cause = cause_at(candidate, i);
        cause->passage.packet -= cause->passage.packet > packets ? packets : 0;
        cause->at_us -= MIN(cause->at_us, time_us);
    }
    return try_by(shrinker, candidate, shrinker->best.result.end_us + (packets > 0));
}

static bool hasten(shrinker_t *shrinker, guint first, guint end) {
    const cause_t cause = *cause_at(shrinker->best.causes, first);
    if (cause.sort == CAUSE_VARIATION) {
        return false;
    }
    bool is_packet = cause_hits_packet(&cause);
    for (uint32_t number = 1; is_packet && number < MIN(cause.passage.packet, FIRST_PACKETS);
         number++) {
        if (try_sooner(shrinker, first, end, cause.passage.packet - number, 0)) {
            return true;
        }
    }
    for (uint64_t step = is_packet ? cause.passage.packet / 2 : cause.at_us;
         step > (is_packet ? 0 : cause.at_us / 64); step /= 2) {
        if (try_sooner(shrinker, first, end, is_packet ? (uint32_t)step : 0,
                       is_packet ? 0 : step)) {
            return true;
        }
    }
    return false;
}

static bool refine(shrinker_t *shrinker) {
    bool has_changed = false;
    for (guint i = 0; i < shrinker->best.causes->len && shrinker->best.causes->len <= FEW_CAUSES;
         i++) {
        has_changed |= make_plain(shrinker, i) || lessen(shrinker, i) || scan_below(shrinker, i);
        while (i < shrinker->best.causes->len && !is_spent(shrinker) &&
               (hasten(shrinker, i, UINT32_MAX) ||
                (i + 1 < shrinker->best.causes->len && hasten(shrinker, i, i + 1)))) {
            has_changed = true;
        }
    }
    return has_changed;
}

case_t case_shrink(const hunt_t *hunt, const quarry_t *quarry, uint64_t seed, GArray *causes,
                   interruptions_t interruptions) {
    shrinker_t shrinker = {.hunt = hunt,
                           .best = {.quarry = quarry, .seed = seed, .causes = g_array_copy(causes)},
                           .interruptions = interruptions};
    if (!try_causes(&shrinker, causes)) {
        return shrinker.best;
    }
    remove_kinds(&shrinker);
    bool is_minimal = false;
    for (bool has_changed = true; has_changed && !is_spent(&shrinker);) {
        remove_causes(&shrinker);
        is_minimal = !is_spent(&shrinker);
        has_changed = refine(&shrinker);
        is_minimal &= !has_changed;
    }
    shrinker.best.is_minimal = is_minimal || shrinker.best.causes->len == 0;
    return shrinker.best;
}

bool case_is_simpler(const case_t *a, const case_t *b) {
    if ((a->result.signature == NULL) != (b->result.signature == NULL)) {
        return a->result.signature != NULL;
    }
    return a->causes->len != b->causes->len ? a->causes->len < b->causes->len
                                            : a->result.end_us < b->result.end_us;
}

void case_clear(case_t *found) {
    g_clear_pointer(&found->causes, g_array_unref);
    result_of_run_clear(&found->result);
}
