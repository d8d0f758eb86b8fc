/* Packets, shared by all who receive them and recycled within one world. */
#pragma once

#include "world/world.h"

#include <string.h>

#define PACKET_MAX_SIZE 8000U

typedef struct packet packet_t;
struct packet {
    packet_t *next; /* in a free list or a send queue */
    uint32_t references;
    uint32_t origin, origin_id; /* the device that first sent it: index and id */
    uint32_t number;
    uint32_t addressee; /* NO_DEVICE for a broadcast */
    uint32_t via;       /* the device that sent this hop */
    uint16_t size;
 uint16_t doubled_at; /* a bit for each hop on which a fault made this the copy */
 uint8_t hops;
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
} packet_pool_t;

/* With one reference. Only the size is filled in. */
packet_t *packet_new(packet_pool_t *pool, uint16_t size);
packet_t *packet_copy(packet_pool_t *pool, const packet_t *packet);

static inline void packet_unref(packet_pool_t *pool, packet_t *packet) {
    if (--packet->references == 0) {
        packet->next = pool->free[packet->size_class];
        pool->free[packet->size_class] = packet;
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
