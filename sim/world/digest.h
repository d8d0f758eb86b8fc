/* One number for a whole run: the time, device and content of its inputs, packets, outputs, probes
 * and logs. It is a sum, so it does not depend on the order in which an engine reports. */
#pragma once

#include "trace.h"

typedef struct {
    listener_t listener;
    uint64_t value;
} digest_t;

void digest_attach(digest_t *digest, trace_t *trace);
