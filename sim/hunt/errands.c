#include "errands.h"

#include "base/duration.h"

#include <string.h>

#define MOST_PLACEMENTS 1e10
#define COPY_AFTER_US US_PER_MS

static bool is_same_passage(const cause_t *a, const cause_t *b) {
    return memcmp(&a->passage, &b->passage, sizeof a->passage) == 0;
}

/* Each fault on each of the packets that pass after the last one of `placed`. */
static GArray *list_choices(const quarry_t *quarry, const GArray *packets, const GArray *placed) {
    GArray *choices = causes_new();
    const cause_t *last =
        placed != NULL && placed->len > 0 ? cause_at(placed, placed->len - 1) : NULL;
    for (guint i = 0; i < packets->len; i++) {
        cause_t cause = g_array_index(packets, cause_t, i);
        for (; last == NULL && cause.kind < PACKET_FAULT_KINDS; cause.kind++) {
            const int64_t amounts[PACKET_FAULT_KINDS] = {0, EXHAUSTIVE_DELAY_US, COPY_AFTER_US,
                                                         EXHAUSTIVE_DELAY_US, 0};
            uint32_t count = (quarry->faults[cause.passage.link] & FAULT_BIT(cause.kind)) == 0 ? 0
                             : cause.kind == FAULT_CORRUPT ? 8 * cause.size
                                                           : 1;
            for (uint32_t bit = 0; bit < count; bit++) {
                cause.amount = amounts[cause.kind] + bit;
                g_array_append_val(choices, cause);
            }
        }
        last = last != NULL && is_same_passage(last, &cause) ? NULL : last;
    }
    return choices;
}

void errands_prepare(hunt_t *hunt) {
    for (guint i = 0; i < hunt->quarries->len; i++) {
        quarry_t *quarry = &g_array_index(hunt->quarries, quarry_t, i);
        quarry->first_faults = hunt->exhaustive > 0 && quarry->failure == NULL
                                   ? list_choices(quarry, quarry->packets, NULL)
                                   : causes_new();
    }
}

uint64_t errand_count(const hunt_t *hunt) {
    if (hunt->exhaustive == 0) {
        uint64_t seeds = hunt->last_seed - hunt->first_seed;
        return seeds < UINT64_MAX / 4 / hunt->quarries->len ? (seeds + 1) * hunt->quarries->len
                                                            : UINT64_MAX;
    }
    uint64_t count = 0;
    for (guint i = 0; i < hunt->quarries->len; i++) {
        guint choices = hunt_quarry(hunt, i)->first_faults->len;
        double placements = 1;
        for (uint32_t placed = 0; placed < MIN(hunt->exhaustive, choices / 2); placed++) {
            placements *= (double)(choices - placed) / (placed + 1);
        }
        if (placements > MOST_PLACEMENTS) {
            return UINT64_MAX;
        }
        count += choices;
    }
    return count;
}

/* Leaves in `errand` its number within that quarry. */
static uint32_t find_quarry(const hunt_t *hunt, uint64_t *errand) {
    uint32_t quarry = 0;
    for (; *errand >= hunt_quarry(hunt, quarry)->first_faults->len; quarry++) {
        *errand -= hunt_quarry(hunt, quarry)->first_faults->len;
    }
    return quarry;
}

uint32_t errand_quarry(const hunt_t *hunt, uint64_t errand) {
    return hunt->exhaustive > 0 ? find_quarry(hunt, &errand)
                                : (uint32_t)(errand % hunt->quarries->len);
}

uint64_t errand_seed(const hunt_t *hunt, uint64_t errand) {
    return hunt->first_seed + (hunt->exhaustive > 0 ? 0 : errand / hunt->quarries->len);
}

typedef struct {
    const hunt_t *hunt;
    lead_t lead, *under_way;
    GArray *placed, *leads;
    tally_t tally;
    const volatile int *stops;
} errand_t;

/* Whether it has passed. */
static bool run_once(errand_t *errand, const order_t *order) {
    *errand->under_way = errand->lead;
    result_of_run_t result = hunt_run(errand->hunt, order);
    errand->tally.runs++;
    errand->tally.simulated_us += result.end_us;
    if (result.status == STATUS_FINE) {
        return true;
    }
    errand->tally.failures++;
    errand->lead.weight = result.is_hang ? HANG_WEIGHT : 1;
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_MD5, result.signature, -1);
    g_strlcpy(errand->lead.signature, hash, SIGNATURE_ROOM);
    bool is_new = true;
    for (guint i = 0; i < errand->leads->len; i++) {
        is_new &= strcmp(g_array_index(errand->leads, lead_t, i).signature, hash) != 0;
    }
    g_array_append_vals(errand->leads, &errand->lead, is_new);
    result_of_run_clear(&result);
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by MOST_PLACED
static void place(errand_t *errand, const GArray *choices, uint32_t choice) {
    const hunt_t *hunt = errand->hunt;
    const quarry_t *quarry = hunt_quarry(hunt, errand->lead.quarry);
    g_array_append_val(errand->placed, g_array_index(choices, cause_t, choice));
    errand->lead.choices[errand->lead.placed++] = choice;
    g_autoptr(GArray) packets = errand->lead.placed < hunt->exhaustive ? causes_new() : NULL;
    if (run_once(errand, &(order_t){.quarry = quarry,
                                    .seed = hunt->first_seed,
                                    .causes = errand->placed,
                                    .packets = packets}) &&
        packets != NULL) {
        g_autoptr(GArray) later = list_choices(quarry, packets, errand->placed);
        for (guint i = 0; i < later->len && *errand->stops == 0; i++) {
            place(errand, later, i);
        }
    }
    errand->lead.choices[--errand->lead.placed] = 0;
    g_array_set_size(errand->placed, errand->lead.placed);
}

tally_t errand_do(const hunt_t *hunt, uint64_t number, GArray *leads, lead_t *under_way,
                  const volatile int *stops) {
    g_autoptr(GArray) placed = causes_new();
    errand_t errand = {hunt,      {.errand = number, .quarry = errand_quarry(hunt, number)},
                       under_way, placed,
                       leads,     {0},
                       stops};
    const quarry_t *quarry = hunt_quarry(hunt, errand.lead.quarry);
    if (hunt->exhaustive > 0) {
        find_quarry(hunt, &number);
        place(&errand, quarry->first_faults, (uint32_t)number);
    } else {
        run_once(&errand, &(order_t){.quarry = quarry, .seed = errand_seed(hunt, number)});
    }
    return errand.tally;
}

GArray *lead_causes(const hunt_t *hunt, const lead_t *lead) {
    GArray *causes = causes_new();
    order_t order = {.quarry = hunt_quarry(hunt, lead->quarry),
                     .seed = errand_seed(hunt, lead->errand)};
    if (hunt->exhaustive == 0) {
        order.log = causes;
        result_of_run_t result = hunt_run(hunt, &order);
        result_of_run_clear(&result);
    }
    for (uint32_t i = 0; i < lead->placed; i++) {
        g_autoptr(GArray) packets = order.packets = causes_new();
        order.causes = causes;
        result_of_run_t result = hunt_run(hunt, &order);
        result_of_run_clear(&result);
        g_autoptr(GArray) choices = list_choices(order.quarry, packets, causes);
        if (lead->choices[i] < choices->len) {
            g_array_append_val(causes, g_array_index(choices, cause_t, lead->choices[i]));
        }
    }
    return causes;
}
