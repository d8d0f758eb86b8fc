/* What happens next. Alarms ring in the order of (time, rank, when they were set).
 *
 * Most alarms are the next pass of a device, and come in nearly sorted. Those go into a sorted
 * ring, at constant cost; all others into a heap. Cancelling only voids the alarm's ticket, so an
 * alarm must live as long as its agenda. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct alarm alarm_t;
struct alarm {
    uint64_t ticket; /* 0 while it is not set */
    void (*ring)(alarm_t *alarm);
};

/* The struct that holds `pointer` as its `member`. */
#define OWNER_OF(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

typedef enum {
    RANK_PLAYER,
    RANK_FAULT,
    RANK_MODEL,
} rank_t;

enum {
    AGENDA_RANK_SHIFT = 62
};

typedef struct {
    uint64_t time_us;
    uint64_t ticket; /* the rank, above a serial number */
    alarm_t *alarm;
} agenda_entry_t;

typedef struct {
    agenda_entry_t *lane;
    size_t lane_mask, lane_head, lane_tail; /* head and tail count up for ever */
    uint64_t lane_last_us;                  /* none in the ring is later */
    uint64_t timer_us;                      /* the first in the heap */
    agenda_entry_t *heap;
    size_t heap_count, heap_capacity;
    uint64_t serial;
} agenda_t;

void agenda_init(agenda_t *agenda);
void agenda_clear(agenda_t *agenda);

/* Setting an alarm again replaces its earlier time. */
void agenda_set(agenda_t *agenda, alarm_t *alarm, uint64_t time_us, rank_t rank);
/* As agenda_set with RANK_MODEL; faster when the time is likely to be the latest so far. */
void agenda_set_turn(agenda_t *agenda, alarm_t *alarm, uint64_t time_us);
/* No alarm that was set with agenda_set() rings before this. */
uint64_t agenda_next_timer_us(const agenda_t *agenda);
/* No alarm rings before this. */
uint64_t agenda_next_us(const agenda_t *agenda);
/* Takes out the first alarm that is due before `limit_us`, and unsets it. */
bool agenda_take(agenda_t *agenda, uint64_t limit_us, agenda_entry_t *entry);
/* The same for the usual case alone: a turn with this function that is due before any timer.
 * Otherwise it changes nothing, and gives NULL. */
const agenda_entry_t *agenda_take_turn(agenda_t *agenda, uint64_t limit_us,
                                       void (*ring)(alarm_t *));

static inline size_t agenda_turn_count(const agenda_t *agenda) {
    return agenda->lane_tail - agenda->lane_head;
}

/* Most likely the turn after so many others, which must be fewer than the count. */
static inline const alarm_t *agenda_turn_ahead(const agenda_t *agenda, size_t others) {
    return agenda->lane[(agenda->lane_head + others) & agenda->lane_mask].alarm;
}

static inline void alarm_cancel(alarm_t *alarm) {
    alarm->ticket = 0;
}

static inline bool alarm_is_set(const alarm_t *alarm) {
    return alarm->ticket != 0;
}
