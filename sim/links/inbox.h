/* The packets that wait at one receiver or are on their way to it, in the order of arrival.
 * Firmware polls for them, so an arrival needs no alarm. */
#pragma once

#include "packet.h"

#define INBOX_EMPTY_US UINT64_MAX

typedef struct {
    uint64_t arrival_us; /* INBOX_EMPTY_US in a free slot */
    packet_t *packet;    /* one reference */
} arrival_t;

typedef struct {
    arrival_t *first; /* the slot at `head` */
    arrival_t *ring;
    uint64_t last_us; /* no arrival is later */
    uint32_t head, count, mask;
} inbox_t;

void inbox_init(inbox_t *inbox, world_t *world);
/* A packet goes behind those with the same time. */
void inbox_put(inbox_t *inbox, world_t *world, packet_t *packet, uint64_t arrival_us);
packet_t *inbox_remove(inbox_t *inbox, uint32_t position);

static inline arrival_t *inbox_at(const inbox_t *inbox, uint32_t position) {
    return &inbox->ring[(inbox->head + position) & inbox->mask];
}

/* INBOX_EMPTY_US if nothing is on its way. */
static inline uint64_t inbox_first_us(const inbox_t *inbox) {
    return inbox->first->arrival_us;
}

static inline uint32_t inbox_capacity(const inbox_t *inbox) {
    return inbox->mask + 1;
}

/* As inbox_put(), where there is room. */
static inline void inbox_insert(inbox_t *inbox, packet_t *packet, uint64_t arrival_us) {
    uint32_t hole = inbox->count++;
    if (LIKELY(arrival_us >= inbox->last_us)) {
        inbox->last_us = arrival_us;
    } else {
        for (; hole > 0 && inbox_at(inbox, hole - 1)->arrival_us > arrival_us; hole--) {
            *inbox_at(inbox, hole) = *inbox_at(inbox, hole - 1);
        }
    }
    *inbox_at(inbox, hole) = (arrival_t){arrival_us, packet};
}

/* It must not be empty. */
static inline packet_t *inbox_take(inbox_t *inbox) {
    arrival_t *first = inbox->first;
    inbox->head++;
    inbox->count--;
    inbox->first = inbox_at(inbox, 0);
    first->arrival_us = INBOX_EMPTY_US;
    return first->packet;
}
