/* Finds the first event in which a test's run differs from its run on the native engine. */
#pragma once

#include "script/scenario.h"

typedef struct {
    listener_t listener;
    scenario_options_t native;
    uint32_t test;
    GArray *hashes; /* of the native run's events */
    guint matched;
    event_t *differing; /* NULL while all agree */
} comparison_t;

/* Runs the test natively, and listens to `trace`, which is that of a scenario yet to be loaded. */
void comparison_begin(comparison_t *comparison, const scenario_options_t *options, uint32_t test,
                      trace_t *trace);
/* After the test. False, with both events appended, if the runs differ. */
bool comparison_agrees(const comparison_t *comparison, scenario_t *scenario, GString *out);
void comparison_end(comparison_t *comparison);
