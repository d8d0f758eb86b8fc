/* One run of a scenario from time 0, with what listens to it and what feeds it.
 *
 * Make it, load its scenario, start it, advance it, and end it. */
#pragma once

#include "facts.h"
#include "feed.h"
#include "record/history.h"
#include "world/digest.h"
#include "world/trace_order.h"

#define SPOKEN_EVENTS                                                                              \
    (EVENT_BIT(EVENT_LOG) | EVENT_BIT(EVENT_NOTE) | EVENT_BIT(EVENT_CRASH) |                       \
     EVENT_BIT(EVENT_TROUBLE) | EVENT_BIT(EVENT_BOARD))

typedef enum {
    KEEPS_NOTHING,
    KEEPS_LITTLE,  /* a journal that is written or read as it grows */
    KEEPS_JOURNAL, /* that may be written later */
    KEEPS_HISTORY, /* for windows too */
} keeping_t;

typedef struct {
    scenario_options_t options;
    cue_t cue;
    keeping_t keeping;
    event_mask_t printed; /* to standard output */
    bool has_digest, has_random_inputs;
} take_plan_t;

typedef struct {
    take_plan_t plan;
    scenario_t *scenario;
    world_t *world;
    digest_t digest;
    journal_t *journal; /* each may be NULL, and may be taken away before take_free() */
    history_t *history;
    feed_t *feed;
    uint64_t known_until_us; /* it has been run this far before: no printing, no random inputs */
    uint64_t step_us, random_us;
    gint64 worked_us; /* by the wall clock */
    listener_t printer;
    trace_order_t *print_order;
    GString *line;
} take_t;

take_t *take_new(const take_plan_t *plan);
void take_free(take_t *take);
/* Starts the test, or play. */
bool take_start(take_t *take, GError **error);
/* One stretch towards that time, short enough for the wall clock that the caller can look up. False
 * once it is there or over, or waits for a join. */
bool take_step(take_t *take, uint64_t until_us);
void take_advance(take_t *take, uint64_t until_us);
/* With `is_finished` it is judged, and otherwise only stopped. */
void take_end(take_t *take, bool is_finished);
