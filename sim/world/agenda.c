#include "agenda.h"
#include "base/hints.h"

#include <glib.h>

enum {
    FIRST_CAPACITY = 16,
    LANE_REACH = 16, /* how far from its end the ring takes an entry */
};

#define NO_TIMER_US (UINT64_MAX - 1)

void agenda_init(agenda_t *agenda) {
    *agenda = (agenda_t){
        .lane = g_new(agenda_entry_t, FIRST_CAPACITY),
        .lane_mask = FIRST_CAPACITY - 1,
        .timer_us = NO_TIMER_US,
        .heap = g_new(agenda_entry_t, FIRST_CAPACITY),
        .heap_capacity = FIRST_CAPACITY,
    };
}

void agenda_clear(agenda_t *agenda) {
    g_free(agenda->lane);
    g_free(agenda->heap);
}

static inline bool is_before(const agenda_entry_t *a, const agenda_entry_t *b) {
    /* Without a branch, which in the heap would be a coin toss. */
    return a->time_us < b->time_us + (a->ticket < b->ticket);
}

static inline bool is_live(const agenda_entry_t *entry) {
    return entry->alarm->ticket == entry->ticket;
}

static inline uint64_t issue_ticket(agenda_t *agenda, alarm_t *alarm, rank_t rank) {
    alarm->ticket = ((uint64_t)rank << AGENDA_RANK_SHIFT) | ++agenda->serial;
    return alarm->ticket;
}

/* ---- The heap */

static void heap_place(agenda_t *agenda, size_t hole, agenda_entry_t entry) {
    while (hole > 0 && is_before(&entry, &agenda->heap[(hole - 1) / 2])) {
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
        if (is_live(&agenda->heap[i])) {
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
        child += (child + 1 < count) & is_before(&agenda->heap[child + 1], &agenda->heap[child]);
        agenda->heap[hole] = agenda->heap[child];
        hole = child;
    }
    heap_place(agenda, hole, agenda->heap[count]);
    agenda->timer_us = count > 0 ? agenda->heap->time_us : NO_TIMER_US;
}

G_GNUC_NO_INLINE void agenda_set(agenda_t *agenda, alarm_t *alarm, uint64_t time_us, rank_t rank) {
    agenda_entry_t entry = {time_us, issue_ticket(agenda, alarm, rank), alarm};
    if (agenda->heap_count == agenda->heap_capacity) {
        heap_make_room(agenda);
    }
    heap_place(agenda, agenda->heap_count++, entry);
    agenda->timer_us = agenda->heap->time_us;
}

/* ---- The ring */

static inline agenda_entry_t *lane_at(const agenda_t *agenda, size_t position) {
    return &agenda->lane[position & agenda->lane_mask];
}

static void lane_make_room(agenda_t *agenda) {
    size_t capacity = agenda->lane_mask + 1;
    agenda_entry_t *lane = g_new(agenda_entry_t, 2 * capacity);
    size_t count = 0;
    for (size_t i = agenda->lane_head; i != agenda->lane_tail; i++) {
        if (is_live(lane_at(agenda, i))) {
            lane[count++] = *lane_at(agenda, i);
        }
    }
    g_free(agenda->lane);
    agenda->lane = lane;
    agenda->lane_mask = (count > capacity / 2 ? 2 * capacity : capacity) - 1;
    agenda->lane_head = 0;
    agenda->lane_tail = count;
}

G_GNUC_NO_INLINE static void lane_insert(agenda_t *agenda, alarm_t *alarm, uint64_t time_us) {
    if (agenda->lane_tail - agenda->lane_head > agenda->lane_mask) {
        lane_make_room(agenda);
    }
    size_t hole = agenda->lane_tail;
    if (hole - agenda->lane_head > LANE_REACH &&
        lane_at(agenda, hole - LANE_REACH)->time_us > time_us) {
        agenda_set(agenda, alarm, time_us, RANK_MODEL);
        return;
    }
    for (; hole != agenda->lane_head && lane_at(agenda, hole - 1)->time_us > time_us; hole--) {
        *lane_at(agenda, hole) = *lane_at(agenda, hole - 1);
    }
    *lane_at(agenda, hole) =
        (agenda_entry_t){time_us, issue_ticket(agenda, alarm, RANK_MODEL), alarm};
    agenda->lane_last_us = lane_at(agenda, agenda->lane_tail++)->time_us;
}

void agenda_set_turn(agenda_t *agenda, alarm_t *alarm, uint64_t time_us) {
    size_t tail = agenda->lane_tail;
    if (UNLIKELY(tail - agenda->lane_head > agenda->lane_mask || agenda->lane_last_us > time_us)) {
        lane_insert(agenda, alarm, time_us);
        return;
    }
    *lane_at(agenda, tail) =
        (agenda_entry_t){time_us, issue_ticket(agenda, alarm, RANK_MODEL), alarm};
    agenda->lane_tail = tail + 1;
    agenda->lane_last_us = time_us;
}

uint64_t agenda_next_timer_us(const agenda_t *agenda) {
    return agenda->timer_us;
}

uint64_t agenda_next_us(const agenda_t *agenda) {
    uint64_t next_us = agenda_next_timer_us(agenda);
    return agenda->lane_head != agenda->lane_tail
               ? MIN(next_us, lane_at(agenda, agenda->lane_head)->time_us)
               : next_us;
}

bool agenda_take(agenda_t *agenda, uint64_t limit_us, agenda_entry_t *entry) {
    do {
        const agenda_entry_t *first = lane_at(agenda, agenda->lane_head);
        bool from_lane = agenda->lane_head != agenda->lane_tail &&
                         (agenda->heap_count == 0 || is_before(first, agenda->heap));
        if (UNLIKELY(!from_lane)) {
            if (agenda->heap_count == 0) {
                return false;
            }
            first = agenda->heap;
        }
        if (UNLIKELY(first->time_us >= limit_us)) {
            return false;
        }
        *entry = *first;
        if (LIKELY(from_lane)) {
            agenda->lane_head++;
        } else {
            heap_drop_first(agenda);
        }
    } while (UNLIKELY(!is_live(entry)));
    alarm_cancel(entry->alarm);
    return true;
}

const agenda_entry_t *agenda_take_turn(agenda_t *agenda, uint64_t limit_us,
                                       void (*ring)(alarm_t *)) {
    const agenda_entry_t *first = lane_at(agenda, agenda->lane_head);
    if (UNLIKELY(agenda->lane_head == agenda->lane_tail || first->time_us >= agenda->timer_us ||
                 first->time_us >= limit_us || !is_live(first) || first->alarm->ring != ring)) {
        return NULL;
    }
    agenda->lane_head++;
    alarm_cancel(first->alarm);
    return first;
}
