/* What happens next. Alarms ring in the order of (time, rank, when they were set).
 *
 * Most alarms are the next turn of a device. Those that come in nearly sorted go into a lane, and
 * many that do not onto a timing wheel; both at constant cost. All others go into a heap. */
#pragma once

#include "wheel.h"

typedef enum {
    RANK_PLAYER,
    RANK_FAULT,
    RANK_MODEL,
} rank_t;

enum {
    AGENDA_RANK_SHIFT = 62
};

typedef struct {
    turn_lane_t lane;
    uint64_t lane_last_us; /* none in the lane is later */
    uint64_t rival_us;     /* none outside it is earlier */
    uint64_t serial;
    const turn_lane_t *latest; /* whence the latest turn came: it most likely holds the next ones */
    agenda_entry_t *heap;
    size_t heap_count, heap_capacity;
    wheel_t *wheel;     /* NULL until it is first used */
    turn_lane_t poured; /* the wheel's first entries */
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
/* Takes out the first alarm and unsets it, if it is due before `limit_us` and has the function
 * `only`. NULL stands for any. */
bool agenda_take(agenda_t *agenda, uint64_t limit_us, ring_t only, agenda_entry_t *entry);
/* The same, and faster, where that function is one of turns. NULL if there is none. */
alarm_t *agenda_take_turn(agenda_t *agenda, uint64_t limit_us, ring_t only, uint64_t *time_us);
