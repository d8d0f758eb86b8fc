/* What happened just before a test failed. */
#pragma once

#include "script/scenario.h"

typedef struct {
    listener_t listener;
    GQueue last, landmarks; /* of event_t */
} last_events_t;

/* Listening slows a run down, so it is for those that cannot be repeated. */
void last_events_listen(last_events_t *memory, trace_t *trace);
void last_events_append(const last_events_t *memory, scenario_t *scenario, GString *out);
/* Also for one that is all zero. */
void last_events_forget(last_events_t *memory);

/* Runs the test again, which fails in the same way, with a listener. */
void last_events_append_from_second_run(const scenario_options_t *options, uint32_t test,
                                        const char *failure, uint64_t failed_us, GString *out);
