#include "inbox.h"

enum {
    FIRST_CAPACITY = 8
};

/* The mask of a ring of no entries. */
#define NO_RING UINT32_MAX

void inbox_init(inbox_t *inbox) {
    *inbox = (inbox_t){.first_us = INBOX_EMPTY_US, .mask = NO_RING};
}

void inbox_grow(inbox_t *inbox, world_t *world) {
    uint32_t capacity = MAX(2 * inbox->count, FIRST_CAPACITY);
    arrival_t *ring = world_alloc(world, capacity * sizeof *ring);
    for (uint32_t i = 0; i < inbox->count; i++) {
        ring[i] = *inbox_at(inbox, i);
    }
    inbox->ring = ring;
    inbox->head = 0;
    inbox->mask = capacity - 1;
}

packet_t *inbox_remove(inbox_t *inbox, uint32_t position) {
    arrival_t removed = *inbox_at(inbox, position);
    for (; position > 0; position--) {
        *inbox_at(inbox, position) = *inbox_at(inbox, position - 1);
    }
    *inbox_at(inbox, 0) = removed;
    return inbox_take(inbox);
}
