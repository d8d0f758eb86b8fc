/* Something that is to happen, and its entry in an agenda. Cancelling only voids the alarm's
 * ticket, so an alarm must live as long as its agenda. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct alarm alarm_t;
typedef void (*ring_t)(alarm_t *alarm);
struct alarm {
    uint64_t ticket; /* 0 while it is not set */
    ring_t ring;
};

/* The struct that holds `pointer` as its `member`. */
#define OWNER_OF(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

/* Later than any alarm. */
#define NO_ALARM_US (UINT64_MAX - 1)

typedef struct {
    uint64_t time_us;
    uint64_t ticket; /* the rank, above a serial number */
    alarm_t *alarm;
} agenda_entry_t;

static inline void alarm_cancel(alarm_t *alarm) {
    alarm->ticket = 0;
}

static inline bool alarm_is_set(const alarm_t *alarm) {
    return alarm->ticket != 0;
}

static inline bool entry_is_live(const agenda_entry_t *entry) {
    return entry->alarm->ticket == entry->ticket;
}

static inline bool entry_is_before(const agenda_entry_t *a, const agenda_entry_t *b) {
    /* Without a branch, which in a heap would be a coin toss. */
    return a->time_us < b->time_us + (a->ticket < b->ticket);
}
