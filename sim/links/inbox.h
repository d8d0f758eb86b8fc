/* The packets that wait at one receiver or are on their way to it, in the order of arrival.
 * Firmware polls for them, so an arrival needs no alarm. */
#pragma once

#include "packet.h"

#define INBOX_EMPTY_US UINT64_MAX

typedef struct {
    uint64_t arrival_us;
    packet_t *packet; /* one reference */
} arrival_t;

typedef struct {
    uint64_t first_us; /* the first arrival, or INBOX_EMPTY_US */
    arrival_t *ring;
    uint32_t head, count, mask;
} inbox_t;

void inbox_init(inbox_t *inbox);
void inbox_grow(inbox_t *inbox, world_t *world);
packet_t *inbox_remove(inbox_t *inbox, uint32_t position);

static inline arrival_t *inbox_at(const inbox_t *inbox, uint32_t position) {
    return &inbox->ring[(inbox->head + position) & inbox->mask];
}

static inline bool inbox_has_room(const inbox_t *inbox) {
    return inbox->count != inbox->mask + 1;
}

/* There must be room. A packet goes behind those with the same time. */
static inline void inbox_put(inbox_t *inbox, packet_t *packet, uint64_t arrival_us) {
    const inbox_t before = *inbox;
    uint32_t hole = before.count;
    inbox->count = before.count + 1;
    inbox->first_us = MIN(before.first_us, arrival_us);
    for (; hole > 0 && inbox_at(&before, hole - 1)->arrival_us > arrival_us; hole--) {
        *inbox_at(&before, hole) = *inbox_at(&before, hole - 1);
    }
    *inbox_at(&before, hole) = (arrival_t){arrival_us, packet};
}

/* It must not be empty. */
static inline packet_t *inbox_take(inbox_t *inbox) {
    packet_t *packet = inbox_at(inbox, 0)->packet;
    inbox->head++;
    uint64_t next_us = inbox_at(inbox, 0)->arrival_us;
    inbox->first_us = --inbox->count > 0 ? next_us : INBOX_EMPTY_US;
    return packet;
}
