#include "agenda.h"

#include "base/hints.h"

#include <glib.h>

enum {
    FIRST_CAPACITY = 16,
    LANE_REACH = 16, /* how far from its end the lane takes an entry */
    SMALL_HEAP = 16, /* up to here it beats the wheel */
    /* The wheel is poured ahead, so that devices can be fetched before their turns. But a turn
     * that falls among those poured goes into the heap, so they are only a small share. */
    POURED_SHARE = 128,
    FEW_POURED = 18,
    POURED_AHEAD_US = 16000,
};

void agenda_init(agenda_t *agenda) {
    *agenda = (agenda_t){
        .rival_us = NO_ALARM_US,
        .latest = &agenda->lane,
        .heap = g_new(agenda_entry_t, FIRST_CAPACITY),
        .heap_capacity = FIRST_CAPACITY,
    };
    lane_init(&agenda->lane);
    lane_init(&agenda->poured);
}

void agenda_clear(agenda_t *agenda) {
    lane_clear(&agenda->lane);
    lane_clear(&agenda->poured);
    g_clear_pointer(&agenda->wheel, wheel_free);
    g_free(agenda->heap);
}

static inline uint64_t issue_ticket(agenda_t *agenda, alarm_t *alarm, rank_t rank) {
    alarm->ticket = ((uint64_t)rank << AGENDA_RANK_SHIFT) | ++agenda->serial;
    return alarm->ticket;
}

/* ---- The heap */

static void heap_place(agenda_t *agenda, size_t hole, agenda_entry_t entry) {
    while (hole > 0 && entry_is_before(&entry, &agenda->heap[(hole - 1) / 2])) {
        agenda->heap[hole] = agenda->heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    agenda->heap[hole] = entry;
}

/* Void entries are swept out before growing, or long sleeps cut short would pile up. */
static void heap_make_room(agenda_t *agenda) {
    size_t count = agenda->heap_count;
    agenda->heap_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (entry_is_live(&agenda->heap[i])) {
            heap_place(agenda, agenda->heap_count++, agenda->heap[i]);
        }
    }
    if (agenda->heap_count > agenda->heap_capacity / 2) {
        agenda->heap_capacity *= 2;
        agenda->heap = g_renew(agenda_entry_t, agenda->heap, agenda->heap_capacity);
    }
}

G_GNUC_NO_INLINE static void heap_drop_first(agenda_t *agenda) {
    size_t count = --agenda->heap_count;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child +=
            (child + 1 < count) & entry_is_before(&agenda->heap[child + 1], &agenda->heap[child]);
        agenda->heap[hole] = agenda->heap[child];
        hole = child;
    }
    heap_place(agenda, hole, agenda->heap[count]);
}

G_GNUC_NO_INLINE void agenda_set(agenda_t *agenda, alarm_t *alarm, uint64_t time_us, rank_t rank) {
    agenda_entry_t entry = {time_us, issue_ticket(agenda, alarm, rank), alarm};
    if (agenda->heap_count == agenda->heap_capacity) {
        heap_make_room(agenda);
    }
    heap_place(agenda, agenda->heap_count++, entry);
    agenda->rival_us = MIN(agenda->rival_us, time_us);
}

/* ---- Turns */

static void set_stray_turn(agenda_t *agenda, alarm_t *alarm, uint64_t time_us) {
    if (agenda->wheel == NULL && agenda->heap_count > SMALL_HEAP) {
        agenda->wheel = wheel_new();
    }
    agenda_entry_t entry = {time_us, issue_ticket(agenda, alarm, RANK_MODEL), alarm};
    if (agenda->wheel != NULL && wheel_put(agenda->wheel, entry)) {
        agenda->rival_us = MIN(agenda->rival_us, time_us);
    } else {
        agenda_set(agenda, alarm, time_us, RANK_MODEL);
    }
}

G_GNUC_NO_INLINE static void insert_turn(agenda_t *agenda, alarm_t *alarm, uint64_t time_us) {
    turn_lane_t *lane = &agenda->lane;
    if (lane_count(lane) > LANE_REACH &&
        lane_at(lane, lane->tail - LANE_REACH)->time_us > time_us) {
        set_stray_turn(agenda, alarm, time_us);
        return;
    }
    if (lane_is_full(lane)) {
        lane_make_room(lane);
    }
    size_t hole = lane->tail;
    for (; hole != lane->head && lane_at(lane, hole - 1)->time_us > time_us; hole--) {
        *lane_at(lane, hole) = *lane_at(lane, hole - 1);
    }
    *lane_at(lane, hole) =
        (agenda_entry_t){time_us, issue_ticket(agenda, alarm, RANK_MODEL), alarm};
    agenda->lane_last_us = lane_at(lane, lane->tail++)->time_us;
}

void agenda_set_turn(agenda_t *agenda, alarm_t *alarm, uint64_t time_us) {
    turn_lane_t *lane = &agenda->lane;
    size_t tail = lane->tail;
    if (UNLIKELY(lane_is_full(lane) || agenda->lane_last_us > time_us)) {
        insert_turn(agenda, alarm, time_us);
        return;
    }
    *lane_at(lane, tail) =
        (agenda_entry_t){time_us, issue_ticket(agenda, alarm, RANK_MODEL), alarm};
    lane->tail = tail + 1;
    agenda->lane_last_us = time_us;
}

/* ---- Taking */

uint64_t agenda_next_timer_us(const agenda_t *agenda) {
    return agenda->heap_count > 0 ? agenda->heap->time_us : NO_ALARM_US;
}

uint64_t agenda_next_us(const agenda_t *agenda) {
    return MIN(lane_first_us(&agenda->lane), agenda->rival_us);
}

static inline void find_rival(agenda_t *agenda) {
    agenda->rival_us = agenda_next_timer_us(agenda);
    if (agenda->wheel != NULL) {
        uint64_t stray_us = MIN(lane_first_us(&agenda->poured), wheel_next_us(agenda->wheel));
        agenda->rival_us = MIN(agenda->rival_us, stray_us);
    }
}

/* If there is a rival for the instant `next_us`, it is then in the heap or has been poured. */
static inline void pour_wheel(agenda_t *agenda, uint64_t next_us) {
    if (agenda->wheel == NULL) {
        return;
    }
    size_t few = MIN(wheel_count(agenda->wheel) / POURED_SHARE, FEW_POURED);
    uint64_t until_us = next_us + (few > 0 ? POURED_AHEAD_US : 0);
    if (lane_count(&agenda->poured) <= few && wheel_next_us(agenda->wheel) <= until_us) {
        wheel_pour(agenda->wheel, &agenda->poured, 2 * few + 1, until_us);
        find_rival(agenda);
    }
}

/* Of the two lanes; NULL if both are empty. */
static inline turn_lane_t *earlier_lane(agenda_t *agenda) {
    if (lane_count(&agenda->poured) == 0) {
        return lane_count(&agenda->lane) > 0 ? &agenda->lane : NULL;
    }
    return lane_count(&agenda->lane) > 0 &&
                   entry_is_before(lane_ahead(&agenda->lane, 0), lane_ahead(&agenda->poured, 0))
               ? &agenda->lane
               : &agenda->poured;
}

static inline void drop_first(agenda_t *agenda, turn_lane_t *lane) {
    if (lane != NULL) {
        lane->head++;
        agenda->latest = lane;
    } else {
        heap_drop_first(agenda);
    }
    find_rival(agenda);
}

G_GNUC_NO_INLINE bool agenda_take(agenda_t *agenda, uint64_t limit_us, ring_t only,
                                  agenda_entry_t *entry) {
    for (;;) {
        uint64_t next_us = agenda_next_us(agenda);
        if (next_us >= MIN(limit_us, NO_ALARM_US)) {
            return false;
        }
        pour_wheel(agenda, next_us);
        turn_lane_t *lane = earlier_lane(agenda);
        const agenda_entry_t *first = lane != NULL ? lane_ahead(lane, 0) : NULL;
        if (agenda->heap_count > 0 && (first == NULL || entry_is_before(agenda->heap, first))) {
            first = agenda->heap;
            lane = NULL;
        }
        if (UNLIKELY(first == NULL || first->time_us != next_us)) {
            /* The time was that of a void entry, or the start of one of the wheel's slots. */
            find_rival(agenda);
        } else if (UNLIKELY(!entry_is_live(first))) {
            drop_first(agenda, lane);
        } else if (only != NULL && first->alarm->ring != only) {
            return false;
        } else {
            *entry = *first;
            drop_first(agenda, lane);
            alarm_cancel(entry->alarm);
            return true;
        }
    }
}

alarm_t *agenda_take_turn(agenda_t *agenda, uint64_t limit_us, ring_t only, uint64_t *time_us) {
    const agenda_entry_t *first = lane_ahead(&agenda->lane, 0);
    if (UNLIKELY(lane_count(&agenda->lane) == 0 || first->time_us >= agenda->rival_us ||
                 first->time_us >= limit_us || !entry_is_live(first) ||
                 first->alarm->ring != only)) {
        agenda_entry_t entry;
        if (!agenda_take(agenda, limit_us, only, &entry)) {
            return NULL;
        }
        *time_us = entry.time_us;
        return entry.alarm;
    }
    agenda->lane.head++;
    agenda->latest = &agenda->lane;
    alarm_cancel(first->alarm);
    *time_us = first->time_us;
    return first->alarm;
}
