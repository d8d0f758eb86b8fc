/* Packets, shared by all who receive them and recycled within one world. */
#pragma once

#include "world/world.h"

#include <string.h>

#define PACKET_MAX_SIZE 8000U

/* Shared by all the copies of a packet that is relayed: how often it was sent to each device. */
typedef struct journey journey_t;
struct journey {
    uint32_t references;
    GHashTable *visits;
    journey_t *next_free;
};

typedef struct packet packet_t;
struct packet {
    packet_t *next;     /* in a free list or a send queue */
    journey_t *journey; /* may be NULL */
    uint32_t references;
    uint32_t origin, origin_id; /* the device that first sent it: index and id */
    uint32_t number;
    uint32_t addressee; /* NO_DEVICE for a broadcast */
    uint32_t via;       /* the device that sent this hop */
    uint16_t size;
    uint8_t size_class;
    bool held; /* back by a reorder fault */
    uint8_t bytes[];
};

enum {
    PACKET_SMALLEST_CELL = 64,
    PACKET_SIZE_CLASSES = 8,
};

typedef struct {
    world_t *world;
    packet_t *free[PACKET_SIZE_CLASSES];
    journey_t *free_journeys;
    GPtrArray *visit_tables;
} packet_pool_t;

void packet_pool_init(packet_pool_t *pool, world_t *world);
void packet_pool_release(packet_pool_t *pool);

/* With one reference. Only the size is filled in. */
packet_t *packet_new(packet_pool_t *pool, uint16_t size);
packet_t *packet_copy(packet_pool_t *pool, const packet_t *packet);

void packet_begin_journey(packet_pool_t *pool, packet_t *packet);
void packet_leave_journey(packet_pool_t *pool, packet_t *packet);
/* 1 the first time that any copy is sent to that device, then 2, and so on. */
uint16_t packet_count_visit(const packet_t *packet, uint32_t device);

static inline void packet_unref(packet_pool_t *pool, packet_t *packet) {
    if (--packet->references == 0) {
        if (UNLIKELY(packet->journey != NULL)) {
            packet_leave_journey(pool, packet);
        }
        packet->next = pool->free[packet->size_class];
        pool->free[packet->size_class] = packet;
    }
}

/* For a packet of one byte, the call to memcpy() would be most of the cost. */
static inline void copy_packet_bytes(uint8_t *to, const uint8_t *from, uint16_t size) {
    if (size == 1) {
        *to = *from;
    } else if (size > 0) {
        memcpy(to, from, size);
    }
}

/* A queue of packets that are in no other. */
typedef struct {
    packet_t *first, *last;
    uint32_t count;
} packet_queue_t;

void packet_queue_push(packet_queue_t *queue, packet_t *packet);
/* NULL if it is empty. */
packet_t *packet_queue_pop(packet_queue_t *queue);
