#include "last_events.h"

#include "base/duration.h"
#include "world/trace_order.h"

/* Packets and outputs are many, so they are heard only near the end. */
#define FREQUENT_EVENTS                                                                            \
    (EVENT_BIT(EVENT_SEND) | EVENT_BIT(EVENT_RECEIVE) | EVENT_BIT(EVENT_LOST) |                    \
     EVENT_BIT(EVENT_FAULT) | EVENT_BIT(EVENT_OUTPUT))
#define NEAR_THE_END_US (5 * US_PER_S)

enum {
    LAST_EVENTS = 16,
    EARLIER_LANDMARKS = 8,
};

static bool is_landmark(const event_t *event) {
    return event->kind == EVENT_LOG || event->kind == EVENT_NOTE || event->kind == EVENT_FAULT ||
           (event->kind == EVENT_POWER && event->time_us > 0);
}

static int compare_times(const void *a, const void *b, void *unused) {
    (void)unused;
    return ((const event_t *)a)->time_us > ((const event_t *)b)->time_us ? 1 : -1;
}

static void remember(listener_t *listener, const event_t *event) {
    last_events_t *memory = OWNER_OF(listener, last_events_t, listener);
    if ((EVENT_BIT(event->kind) & FREQUENT_EVENTS) != 0 && event->time_us < memory->near_us) {
        return;
    }
    /* The link's own losses are told as lost packets, and its jitter would crowd out the rest. */
    if (event->kind == EVENT_CRASH || event->kind == EVENT_TROUBLE || event->kind == EVENT_BOARD ||
        (event->kind == EVENT_FAULT && !((const fault_t *)event->data)->injected)) {
        return;
    }
    /* Of an animation, only the latest frame. */
    for (GList *link = memory->last.head; event->kind == EVENT_OUTPUT && link != NULL;
         link = link->next) {
        event_t *old = link->data;
        if (old->kind == EVENT_OUTPUT && (old->code == PART_PIXELS || old->code == PART_SCREEN) &&
            old->device == event->device && old->number == event->number) {
            g_free(old);
            g_queue_delete_link(&memory->last, link);
            break;
        }
    }
    g_queue_insert_sorted(&memory->last, event_copy(event), compare_times, NULL);
    if (memory->last.length > LAST_EVENTS) {
        event_t *oldest = g_queue_pop_head(&memory->last);
        if (is_landmark(oldest)) {
            g_queue_push_tail(&memory->landmarks, g_steal_pointer(&oldest));
        }
        g_free(memory->landmarks.length > EARLIER_LANDMARKS ? g_queue_pop_head(&memory->landmarks)
                                                            : oldest);
    }
}

static void append_queue(const narrator_t *narrator, const char *heading, const GQueue *events,
                         GString *out) {
    if (events->length > 0) {
        g_string_append_printf(out, "\n%s:", heading);
    }
    for (const GList *link = events->head; link != NULL; link = link->next) {
        narrate_event(narrator, link->data, g_string_append(out, "\n  "));
    }
}

void last_events_listen(last_events_t *memory, trace_t *trace, uint64_t end_us) {
    *memory = (last_events_t){.listener = {.mask = NARRATED_EVENTS, .hear = remember},
                              .near_us = end_us - MIN(end_us, NEAR_THE_END_US)};
    trace_attach(trace, &memory->listener);
}

void last_events_append(const last_events_t *memory, scenario_t *scenario, GString *out) {
    narrator_t narrator = scenario_narrator(scenario);
    append_queue(&narrator, "earlier", &memory->landmarks, out);
    append_queue(&narrator, "last events", &memory->last, out);
}

void last_events_forget(last_events_t *memory) {
    g_queue_clear_full(&memory->last, g_free);
    g_queue_clear_full(&memory->landmarks, g_free);
}
