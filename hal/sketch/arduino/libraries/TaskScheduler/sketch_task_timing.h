/* When a task of TaskScheduler is due. Times are in the unit of its clock, and may wrap. */
#ifndef SKETCH_TASK_TIMING_H
#define SKETCH_TASK_TIMING_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t interval;
    uint32_t since, wait;    /* it is due at their sum */
    uint32_t runs, lateness; /* the last: of the latest run */
    int32_t left, planned;   /* runs; below 0 there is no end */
} sketch_timing_t;

/* With 0, an interval. */
static inline void sketch_timing_postpone(sketch_timing_t *timing, uint32_t now, uint32_t wait) {
    timing->since = now;
    timing->wait = wait != 0 ? wait : timing->interval;
}

static inline void sketch_timing_hasten(sketch_timing_t *timing, uint32_t now) {
    timing->since = now;
    timing->wait = 0;
}

static inline uint32_t sketch_timing_until_due(const sketch_timing_t *timing, uint32_t now) {
    return now - timing->since < timing->wait ? timing->wait - (now - timing->since) : 0;
}

/* Counts a run if one is due. The next is due an interval after this one was, so a task that is
 * held up catches up. */
static inline bool sketch_timing_take(sketch_timing_t *timing, uint32_t now) {
    if (sketch_timing_until_due(timing, now) > 0) {
        return false;
    }
    timing->since += timing->wait;
    timing->wait = timing->interval;
    timing->lateness = now - timing->since;
    timing->left -= timing->left > 0 ? 1 : 0;
    timing->runs++;
    return true;
}

#endif
