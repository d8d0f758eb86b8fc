/* The devices that were dealt with last, each with a number. C99, no heap. */
#ifndef HEXBENCH_RECENT_IDS_H
#define HEXBENCH_RECENT_IDS_H

#include <stdint.h>
#include <string.h>

#define RECENT_IDS 16U

typedef struct {
    struct {
        uint32_t id, value;
    } entries[RECENT_IDS]; /* the latest first; no device has the id 0 */
} recent_ids_t;

/* 0 if the id is not among them. */
static inline uint32_t recent_ids_find(const recent_ids_t *recent, uint32_t id) {
    for (uint8_t i = 0; i < RECENT_IDS; i++) {
        if (recent->entries[i].id == id) {
            return recent->entries[i].value;
        }
    }
    return 0;
}

/* Returns the id that had to make room, or 0. */
static inline uint32_t recent_ids_note(recent_ids_t *recent, uint32_t id, uint32_t value) {
    uint8_t place = 0;
    while (place < RECENT_IDS - 1 && recent->entries[place].id != id) {
        place++;
    }
    uint32_t displaced = recent->entries[place].id;
    memmove(recent->entries + 1, recent->entries, place * sizeof recent->entries[0]);
    recent->entries[0].id = id;
    recent->entries[0].value = value;
    return displaced != id ? displaced : 0;
}

#endif
