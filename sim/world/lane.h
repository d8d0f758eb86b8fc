/* A ring of entries in the order in which they ring. */
#pragma once

#include "alarm.h"

typedef struct {
    agenda_entry_t *entries;
    size_t mask, head, tail; /* head and tail count up for ever */
} turn_lane_t;

void lane_init(turn_lane_t *lane);
void lane_clear(turn_lane_t *lane);
/* For one more entry. */
void lane_make_room(turn_lane_t *lane);

static inline size_t lane_count(const turn_lane_t *lane) {
    return lane->tail - lane->head;
}

static inline bool lane_is_full(const turn_lane_t *lane) {
    return lane_count(lane) > lane->mask;
}

static inline agenda_entry_t *lane_at(const turn_lane_t *lane, size_t position) {
    return &lane->entries[position & lane->mask];
}

/* The entry after so many others. */
static inline agenda_entry_t *lane_ahead(const turn_lane_t *lane, size_t others) {
    return lane_at(lane, lane->head + others);
}

static inline uint64_t lane_first_us(const turn_lane_t *lane) {
    return lane_count(lane) > 0 ? lane_ahead(lane, 0)->time_us : NO_ALARM_US;
}
