/* One run of one test, in a scenario that is loaded for it. */
#pragma once

#include "compare.h"
#include "junit.h"
#include "last_events.h"

#include "record/journal.h"
#include "world/digest.h"
#include "world/trace_order.h"

#define NO_TEST UINT32_MAX

typedef struct {
    bool digest, compare;
    FILE *trace_file; /* for all its events, or NULL */
    const char *trace_path;
    char *const *real; /* as --real gave them, or NULL */
} trial_wishes_t;

typedef struct {
    const scenario_options_t *options;
    trial_wishes_t wishes;
    uint32_t number;
    scenario_t *scenario;
    listener_t printer, writer;
    digest_t digest;
    comparison_t comparison;
    last_events_t last_events;
    journal_t *journal; /* NULL if it can be run a second time */
    trace_order_t *order;

    GString *printed, *boards, *line;
    gint64 started_us;
} trial_t;

/* With NO_TEST it is only to be looked at. */
bool trial_load(trial_t *trial, const scenario_options_t *options, const trial_wishes_t *wishes,
                uint32_t number);
/* Runs it, if it has loaded. The result owns its texts. */
result_t trial_run(trial_t *trial, const char *name);
void trial_close(trial_t *trial);
