/* Counts a field. A question floods outwards; each tile answers the first face that asked with the
 * size of its branch, and any other with 0. Whoever lacks an answer asks again. */
#ifndef TILES_FLOOD_H
#define TILES_FLOOD_H

#include <stdbool.h>
#include <stdint.h>

#define FLOOD_ROOT 6U /* in place of a face */
#define FLOOD_ALL_FACES 0x3FU

typedef struct {
    uint16_t tag; /* names one count; 0 before the first */
    uint16_t total;
    uint8_t parent;
    uint8_t awaited, owed; /* a bit for each face */
    uint16_t former_tag;
    uint8_t latecomers; /* the faces that still ask about the former count */
} flood_t;

static inline void flood_join(flood_t *flood, uint16_t tag, uint8_t parent) {
    flood->former_tag = flood->tag;
    flood->latecomers = 0;
    flood->tag = tag;
    flood->total = 1;
    flood->parent = parent;
    flood->owed = (uint8_t)(1U << parent);
    flood->awaited = (uint8_t)(FLOOD_ALL_FACES & ~flood->owed);
}

/* Of two counts that meet, the one with the higher tag takes the other's tiles. No tile goes
 * back to the count that it has left, or the tiles of a loop could await each other for ever. */
static inline void flood_hear_question(flood_t *flood, uint8_t face, uint16_t tag) {
    if (tag == flood->tag) {
        flood->awaited &= (uint8_t) ~(1U << face);
        flood->owed |= (uint8_t)(1U << face);
    } else if (tag == flood->former_tag) {
        flood->latecomers |= (uint8_t)((flood->awaited == 0 || tag > flood->tag) << face);
    } else if (flood->awaited == 0 || tag > flood->tag) {
        flood_join(flood, tag, face);
    }
}

static inline void flood_hear_answer(flood_t *flood, uint8_t face, uint16_t tag, uint16_t count) {
    if (tag == flood->tag && (flood->awaited >> face & 1) != 0) {
        flood->awaited &= (uint8_t) ~(1U << face);
        flood->total = (uint16_t)(flood->total + count);
    }
}

/* Whether an answer is due on that face, or for FLOOD_ROOT the result. It is then no longer owed.
 */
static inline bool flood_take_answer(flood_t *flood, uint8_t face, uint16_t *count) {
    if ((flood->owed >> face & 1) == 0 || (face == flood->parent && flood->awaited != 0)) {
        return false;
    }
    flood->owed &= (uint8_t) ~(1U << face);
    *count = face == flood->parent ? flood->total : 0;
    return true;
}

/* Whether that face is to be told 0 for the former count. It is then no longer owed. */
static inline bool flood_take_latecomer(flood_t *flood, uint8_t face) {
    bool is_due = (flood->latecomers >> face & 1) != 0;
    flood->latecomers &= (uint8_t) ~(1U << face);
    return is_due;
}

#endif
