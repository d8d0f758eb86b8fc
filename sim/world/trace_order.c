#include "trace_order.h"

#include <string.h>

struct trace_order {
    listener_t ear;
    const world_t *world;
    listener_t *listener;
    GSequence *held; /* of event_t */
};

event_t *event_copy(const event_t *event) {
    event_t *copy = g_malloc(sizeof *copy + event->size);
    *copy = *event;
    if (event->size > 0) {
        copy->data = memcpy(copy + 1, event->data, event->size);
    }
    return copy;
}

/* GSequence inserts after the elements that compare equal, which keeps ties in order. */
static int compare_times(const void *a, const void *b, void *unused) {
    (void)unused;
    return ((const event_t *)a)->time_us > ((const event_t *)b)->time_us ? 1 : -1;
}

void trace_order_release(trace_order_t *order, uint64_t time_us) {
    while (!g_sequence_is_empty(order->held)) {
        GSequenceIter *first = g_sequence_get_begin_iter(order->held);
        const event_t *event = g_sequence_get(first);
        if (event->time_us > time_us) {
            return;
        }
        order->listener->hear(order->listener, event);
        g_sequence_remove(first);
    }
}

static void hold(listener_t *ear, const event_t *event) {
    trace_order_t *order = OWNER_OF(ear, trace_order_t, ear);
    trace_order_release(order, order->world->now_us);
    if (event->time_us <= order->world->now_us) {
        order->listener->hear(order->listener, event);
    } else {
        g_sequence_insert_sorted(order->held, event_copy(event), compare_times, NULL);
    }
}

trace_order_t *trace_order_new(world_t *world, listener_t *listener) {
    trace_order_t *order = g_new(trace_order_t, 1);
    *order = (trace_order_t){
        .ear = {.mask = listener->mask, .hear = hold},
        .world = world,
        .listener = listener,
        .held = g_sequence_new(g_free),
    };
    trace_attach(&world->trace, &order->ear);
    return order;
}

void trace_order_free(trace_order_t *order) {
    g_sequence_free(order->held);
    g_free(order);
}
