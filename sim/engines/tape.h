/* Stands in for a board or a joined program, by saying again what it said in a recorded run. */
#pragma once

#include "agent_link.h"
#include "native.h"

typedef struct {
    /* The device's next EVENT_AGENT or EVENT_TROUBLE; false if there is none. */
    bool (*next)(void *context, event_t *event);
    void *context;
    bool live;
    const char *real; /* its parts that were, as a bench file names them; may be NULL */
} tape_t;

/* Makes this the device's engine. */
void tape_install(device_t *device, const tape_t *tape);
void tape_use_real(device_t *device, const real_t *real);
