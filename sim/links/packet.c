#include "packet.h"

G_STATIC_ASSERT(offsetof(packet_t, bytes) + PACKET_MAX_SIZE <= PACKET_SMALLEST_CELL
                                                                   << (PACKET_SIZE_CLASSES - 1));

packet_t *packet_new(packet_pool_t *pool, uint16_t size) {
    uint8_t size_class = 0;
    while (offsetof(packet_t, bytes) + size > (size_t)PACKET_SMALLEST_CELL << size_class) {
        size_class++;
    }
    packet_t *packet = pool->free[size_class];
    if (G_LIKELY(packet != NULL)) {
        pool->free[size_class] = packet->next;
    } else {
        packet = world_alloc(pool->world, (size_t)PACKET_SMALLEST_CELL << size_class);
        packet->size_class = size_class;
    }
    packet->references = 1;
    packet->size = size;
    packet->held = false;
packet->doubled_at = 0;
packet->hops = 0;
    return packet;
}

packet_t *packet_copy(packet_pool_t *pool, const packet_t *packet) {
    packet_t *copy = packet_new(pool, packet->size);
    memcpy(copy, packet, offsetof(packet_t, bytes) + packet->size);
    copy->references = 1;
    copy->held = false;
    return copy;
}

void packet_queue_push(packet_queue_t *queue, packet_t *packet) {
    packet->next = NULL;
    *(queue->count++ == 0 ? &queue->first : &queue->last->next) = packet;
    queue->last = packet;
}

packet_t *packet_queue_pop(packet_queue_t *queue) {
    packet_t *packet = queue->first;
    if (packet != NULL) {
        queue->first = packet->next;
        queue->count--;
    }
    return packet;
}
