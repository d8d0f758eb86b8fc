/* Hands a listener the trace in the order of time, by holding each event back until the world has
 * reached it. */
#pragma once

#include "world.h"

typedef struct trace_order trace_order_t;

/* Attaches itself, and must stay alive while the world runs. */
trace_order_t *trace_order_new(world_t *world, listener_t *listener);
void trace_order_free(trace_order_t *order);
/* Passes on what is held with a time up to `time_us`. */
void trace_order_release(trace_order_t *order, uint64_t time_us);

/* A copy that holds its data too; release it with g_free(). */
event_t *event_copy(const event_t *event);
