/* What happened just before a test failed. */
#pragma once

#include "script/scenario.h"

typedef struct {
    listener_t listener;
    uint64_t near_us;
    GQueue last, landmarks; /* of event_t */
} last_events_t;

/* Listening slows a run down, and less so if the time of its end is known; else give 0. */
void last_events_listen(last_events_t *memory, trace_t *trace, uint64_t end_us);
void last_events_append(const last_events_t *memory, scenario_t *scenario, GString *out);
/* Also for one that is all zero. */
void last_events_forget(last_events_t *memory);
