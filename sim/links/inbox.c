#include "inbox.h"

enum {
    FIRST_CAPACITY = 8
};

static void move_to_new_ring(inbox_t *inbox, world_t *world, uint32_t capacity) {
    arrival_t *ring = world_alloc(world, capacity * sizeof *ring);
    for (uint32_t i = 0; i < capacity; i++) {
        ring[i] = i < inbox->count ? *inbox_at(inbox, i) : (arrival_t){INBOX_EMPTY_US, NULL};
    }
    inbox->first = inbox->ring = ring;
    inbox->head = 0;
    inbox->mask = capacity - 1;
}

void inbox_init(inbox_t *inbox, world_t *world) {
    *inbox = (inbox_t){0};
    move_to_new_ring(inbox, world, FIRST_CAPACITY);
}

void inbox_put(inbox_t *inbox, world_t *world, packet_t *packet, uint64_t arrival_us) {
    if (inbox->count == inbox_capacity(inbox)) {
        move_to_new_ring(inbox, world, 2 * inbox->count);
    }
    inbox_insert(inbox, packet, arrival_us);
}

packet_t *inbox_remove(inbox_t *inbox, uint32_t position) {
    arrival_t removed = *inbox_at(inbox, position);
    for (; position > 0; position--) {
        *inbox_at(inbox, position) = *inbox_at(inbox, position - 1);
    }
    *inbox_at(inbox, 0) = removed;
    return inbox_take(inbox);
}
