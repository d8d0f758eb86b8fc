/* One number for a whole run: the time, device and content of its inputs, packets, outputs, probes
 * and logs. It is a sum, so it does not depend on the order in which an engine reports. */
#pragma once

#include "trace.h"

#define DIGEST_EVENTS                                                                              \
    (EVENT_BIT(EVENT_PLACE) | EVENT_BIT(EVENT_POWER) | EVENT_BIT(EVENT_CRASH) |                    \
     EVENT_BIT(EVENT_INPUT) | EVENT_BIT(EVENT_OUTPUT) | EVENT_BIT(EVENT_PROBE) |                   \
     EVENT_BIT(EVENT_LOG) | EVENT_BIT(EVENT_STORE) | EVENT_BIT(EVENT_SEND) |                       \
     EVENT_BIT(EVENT_RECEIVE))

typedef struct {
    listener_t listener;
    uint64_t value;
} digest_t;

void digest_attach(digest_t *digest, trace_t *trace);
/* What one event adds to it. */
uint64_t digest_of_event(const event_t *event);
