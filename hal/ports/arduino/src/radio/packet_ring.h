/* Received packets, oldest first. One task may add while another takes. C99, no heap. */
#ifndef HEXBENCH_PACKET_RING_H
#define HEXBENCH_PACKET_RING_H

#include <stdbool.h>
#include <stdint.h>

#define PACKET_RING_BYTES 8192U /* 32 of ESP-NOW's largest; it must divide 65536 */
#define PACKET_RING_HEAD 6U     /* the size and the sender */

typedef struct {
    volatile uint16_t added, taken; /* counts of bytes, each written by one side only */
    uint8_t bytes[PACKET_RING_BYTES];
} packet_ring_t;

static inline void packet_ring_copy_in(packet_ring_t *ring, uint32_t at, const void *data,
                                       uint16_t size) {
    for (uint16_t i = 0; i < size; i++) {
        ring->bytes[(at + i) % PACKET_RING_BYTES] = ((const uint8_t *)data)[i];
    }
}

static inline void packet_ring_copy_out(const packet_ring_t *ring, uint32_t at, void *data,
                                        uint16_t size) {
    for (uint16_t i = 0; i < size; i++) {
        ((uint8_t *)data)[i] = ring->bytes[(at + i) % PACKET_RING_BYTES];
    }
}

/* False, with nothing done, if it is empty or there is no room. */
static inline bool packet_ring_add(packet_ring_t *ring, uint32_t from, const void *data,
                                   uint16_t size) {
    uint32_t at = ring->added;
    uint32_t used = (uint16_t)(at - ring->taken);
    if (size == 0 || used + PACKET_RING_HEAD + size > PACKET_RING_BYTES) {
        return false;
    }
    __sync_synchronize();
    packet_ring_copy_in(ring, at, &size, sizeof size);
    packet_ring_copy_in(ring, at + sizeof size, &from, sizeof from);
    packet_ring_copy_in(ring, at + PACKET_RING_HEAD, data, size);
    __sync_synchronize();
    ring->added = (uint16_t)(at + PACKET_RING_HEAD + size);
    return true;
}

static inline bool packet_ring_has_any(const packet_ring_t *ring) {
    return ring->added != ring->taken;
}

/* There must be one. Returns how many bytes it stored. */
static inline uint16_t packet_ring_take(packet_ring_t *ring, void *data, uint16_t capacity,
                                        uint32_t *from) {
    uint32_t at = ring->taken;
    uint16_t size = 0;
    __sync_synchronize();
    packet_ring_copy_out(ring, at, &size, sizeof size);
    packet_ring_copy_out(ring, at + sizeof size, from, sizeof *from);
    uint16_t stored = size < capacity ? size : capacity;
    packet_ring_copy_out(ring, at + PACKET_RING_HEAD, data, stored);
    __sync_synchronize();
    ring->taken = (uint16_t)(at + PACKET_RING_HEAD + size);
    return stored;
}

#endif
