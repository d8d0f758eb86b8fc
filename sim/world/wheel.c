/* A time is four digits of 12 bits, and each digit has a dial. An entry hangs on the dial of the
 * highest digit in which it differs from the hand. When the hand gets to a slot of the lowest dial
 * its entries are due; those of a higher one are hung again, lower down. */
#include "wheel.h"

#include "base/hints.h"

#include <glib.h>

enum {
    WORD_BITS = 64,
    DIGIT_BITS = 12,
    SLOTS = 1 << DIGIT_BITS,
    DIALS = 4,
    FIRST_CAPACITY = 256,
    NO_PEG = 0,
};

typedef struct {
    agenda_entry_t entry;
    uint32_t next;
} peg_t;

typedef struct {
    uint64_t used_words; /* a bit for each of `used` */
    uint64_t used[SLOTS / WORD_BITS];
    struct {
        uint32_t first, last;
    } slots[SLOTS];
} dial_t;

struct wheel {
    uint64_t hand_us; /* all before it has been poured */
    uint64_t next_us;
    peg_t *pegs; /* the one at NO_PEG holds nothing */
    uint32_t capacity, free, count;
    dial_t dials[DIALS];
};

static void free_peg(wheel_t *wheel, uint32_t peg) {
    wheel->pegs[peg].next = wheel->free;
    wheel->free = peg;
    wheel->count--;
}

static void grow(wheel_t *wheel, uint32_t capacity) {
    wheel->pegs = g_renew(peg_t, wheel->pegs, capacity);
    for (uint32_t peg = capacity - 1; peg >= MAX(wheel->capacity, NO_PEG + 1); peg--) {
        wheel->count++;
        free_peg(wheel, peg);
    }
    wheel->capacity = capacity;
}

wheel_t *wheel_new(void) {
    wheel_t *wheel = g_new0(wheel_t, 1);
    wheel->next_us = NO_ALARM_US;
    grow(wheel, FIRST_CAPACITY);
    return wheel;
}

void wheel_free(wheel_t *wheel) {
    g_free(wheel->pegs);
    g_free(wheel);
}

size_t wheel_count(const wheel_t *wheel) {
    return wheel->count;
}

size_t wheel_capacity(const wheel_t *wheel) {
    return wheel->capacity;
}

static inline unsigned dial_of(const wheel_t *wheel, uint64_t time_us) {
    return (unsigned)(WORD_BITS - 1 - __builtin_clzll((time_us ^ wheel->hand_us) | 1)) / DIGIT_BITS;
}

static inline void hang(wheel_t *wheel, uint32_t peg) {
    uint64_t time_us = wheel->pegs[peg].entry.time_us;
    unsigned digit = dial_of(wheel, time_us);
    dial_t *dial = &wheel->dials[digit];
    unsigned slot = (time_us >> digit * DIGIT_BITS) % SLOTS;
    uint32_t last = dial->slots[slot].last;
    wheel->pegs[last].next = peg;
    wheel->pegs[peg].next = NO_PEG;
    /* An empty slot has NO_PEG in both. A branch here would be a coin toss. */
    dial->slots[slot].first |= peg & -(uint32_t)(last == NO_PEG);
    dial->slots[slot].last = peg;
    dial->used[slot / WORD_BITS] |= UINT64_C(1) << slot % WORD_BITS;
    dial->used_words |= UINT64_C(1) << slot / WORD_BITS;
}

/* Empties the slot, and gives its first peg. */
static inline uint32_t unhang(dial_t *dial, unsigned slot) {
    uint32_t first = dial->slots[slot].first;
    dial->slots[slot].first = dial->slots[slot].last = NO_PEG;
    uint64_t left = dial->used[slot / WORD_BITS] &= ~(UINT64_C(1) << slot % WORD_BITS);
    dial->used_words &= ~((uint64_t)(left == 0) << slot / WORD_BITS);
    return first;
}

static inline unsigned first_slot(const dial_t *dial) {
    unsigned word = (unsigned)__builtin_ctzll(dial->used_words);
    return word * WORD_BITS + (unsigned)__builtin_ctzll(dial->used[word]);
}

/* Void entries are swept out before growing, or long sleeps cut short would pile up. */
G_GNUC_NO_INLINE static void make_room(wheel_t *wheel) {
    for (dial_t *dial = wheel->dials; dial != wheel->dials + DIALS; dial++) {
        uint32_t live = NO_PEG;
        uint32_t *end = &live;
        while (dial->used_words != 0) {
            for (uint32_t next = unhang(dial, first_slot(dial)); next != NO_PEG;) {
                uint32_t peg = next;
                next = wheel->pegs[peg].next;
                if (entry_is_live(&wheel->pegs[peg].entry)) {
                    *end = peg;
                    end = &wheel->pegs[peg].next;
                } else {
                    free_peg(wheel, peg);
                }
            }
        }
        *end = NO_PEG;
        while (live != NO_PEG) {
            uint32_t peg = live;
            live = wheel->pegs[peg].next;
            hang(wheel, peg);
        }
    }
    if (wheel->count > wheel->capacity / 2) {
        grow(wheel, 2 * wheel->capacity);
    }
}

bool wheel_put(wheel_t *wheel, agenda_entry_t entry) {
    if (entry.time_us < wheel->hand_us || UNLIKELY(dial_of(wheel, entry.time_us) >= DIALS)) {
        return false;
    }
    if (UNLIKELY(wheel->free == NO_PEG)) {
        make_room(wheel);
    }
    uint32_t peg = wheel->free;
    wheel->free = wheel->pegs[peg].next;
    wheel->pegs[peg].entry = entry;
    wheel->count++;
    hang(wheel, peg);
    wheel->next_us = MIN(wheel->next_us, entry.time_us);
    return true;
}

uint64_t wheel_next_us(const wheel_t *wheel) {
    return wheel->next_us;
}

static inline void pour_one(wheel_t *wheel, uint32_t peg, turn_lane_t *lane) {
    if (UNLIKELY(lane_is_full(lane))) {
        lane_make_room(lane);
    }
    *lane_at(lane, lane->tail) = wheel->pegs[peg].entry;
    lane->tail += entry_is_live(&wheel->pegs[peg].entry);
    free_peg(wheel, peg);
}

G_GNUC_NO_INLINE void wheel_pour(wheel_t *wheel, turn_lane_t *lane, size_t enough,
                                 uint64_t until_us) {
    for (;;) {
        unsigned digit = 0;
        while (digit < DIALS && wheel->dials[digit].used_words == 0) {
            digit++;
        }
        if (digit == DIALS) {
            wheel->next_us = NO_ALARM_US;
            return;
        }
        unsigned slot = first_slot(&wheel->dials[digit]);
        unsigned shift = digit * DIGIT_BITS;
        wheel->next_us = (wheel->hand_us >> shift >> DIGIT_BITS << DIGIT_BITS | slot) << shift;
        if (wheel->next_us > until_us || lane_count(lane) >= enough) {
            return;
        }
        wheel->hand_us = wheel->next_us;
        for (uint32_t next = unhang(&wheel->dials[digit], slot); next != NO_PEG;) {
            uint32_t peg = next;
            next = wheel->pegs[peg].next;
            if (digit == 0) {
                pour_one(wheel, peg, lane);
            } else {
                hang(wheel, peg);
            }
        }
    }
}
