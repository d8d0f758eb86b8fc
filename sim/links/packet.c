#include "packet.h"

G_STATIC_ASSERT(offsetof(packet_t, bytes) + PACKET_MAX_SIZE <= PACKET_SMALLEST_CELL
                                                                   << (PACKET_SIZE_CLASSES - 1));

void packet_pool_init(packet_pool_t *pool, world_t *world) {
    *pool = (packet_pool_t){.world = world,
                            .visit_tables =
                                g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref)};
}

void packet_pool_release(packet_pool_t *pool) {
    g_ptr_array_unref(pool->visit_tables);
}

packet_t *packet_new(packet_pool_t *pool, uint16_t size) {
    uint8_t size_class = 0;
    while (offsetof(packet_t, bytes) + size > (size_t)PACKET_SMALLEST_CELL << size_class) {
        size_class++;
    }
    packet_t *packet = pool->free[size_class];
    if (LIKELY(packet != NULL)) {
        pool->free[size_class] = packet->next;
    } else {
        packet = world_alloc(pool->world, (size_t)PACKET_SMALLEST_CELL << size_class);
        packet->size_class = size_class;
    }
    packet->references = 1;
    packet->size = size;
    packet->held = false;
    return packet;
}

packet_t *packet_copy(packet_pool_t *pool, const packet_t *packet) {
    packet_t *copy = packet_new(pool, packet->size);
    memcpy(copy, packet, offsetof(packet_t, bytes) + packet->size);
    copy->references = 1;
    copy->held = false;
    if (copy->journey != NULL) {
        copy->journey->references++;
    }
    return copy;
}

void packet_begin_journey(packet_pool_t *pool, packet_t *packet) {
    journey_t *journey = pool->free_journeys;
    if (journey != NULL) {
        pool->free_journeys = journey->next_free;
    } else {
        journey = world_alloc(pool->world, sizeof *journey);
        journey->visits = g_hash_table_new(NULL, NULL);
        g_ptr_array_add(pool->visit_tables, journey->visits);
    }
    journey->references = 1;
    packet->journey = journey;
}

G_GNUC_NO_INLINE void packet_leave_journey(packet_pool_t *pool, packet_t *packet) {
    journey_t *journey = g_steal_pointer(&packet->journey);
    if (--journey->references == 0) {
        g_hash_table_remove_all(journey->visits);
        journey->next_free = pool->free_journeys;
        pool->free_journeys = journey;
    }
}

uint16_t packet_count_visit(const packet_t *packet, uint32_t device) {
    // NOLINTBEGIN(performance-no-int-to-ptr): GLib's way to keep numbers in a table
    GHashTable *visits = packet->journey->visits;
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(visits, GUINT_TO_POINTER(device))) + 1;
    g_hash_table_insert(visits, GUINT_TO_POINTER(device), GUINT_TO_POINTER(count));
    // NOLINTEND(performance-no-int-to-ptr)
    return (uint16_t)MIN(count, UINT16_MAX);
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
