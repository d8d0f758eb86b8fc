#include "trace.h"

#include <stddef.h>

void trace_attach(trace_t *trace, listener_t *listener) {
    listener->next = trace->listeners;
    trace->listeners = listener;
    trace->mask |= listener->mask;
}

void trace_widen(trace_t *trace, listener_t *listener, event_mask_t mask) {
    listener->mask |= mask;
    trace->mask |= mask;
}

__attribute__((noinline)) void trace_send(const trace_t *trace, const event_t *event) {
    for (listener_t *listener = trace->listeners; listener != NULL; listener = listener->next) {
        if ((listener->mask & EVENT_BIT(event->kind)) != 0) {
            listener->hear(listener, event);
        }
    }
}

void trace_detach(trace_t *trace, const listener_t *listener) {
    trace->mask = 0;
    for (listener_t **link = &trace->listeners; *link != NULL;) {
        if (*link == listener) {
            *link = listener->next;
        } else {
            trace->mask |= (*link)->mask;
            link = &(*link)->next;
        }
    }
}
