/* Bytes on their way from a UART's interrupt to port_get(). */
#ifndef HAL_AGENT_BYTE_RING_H
#define HAL_AGENT_BYTE_RING_H

#include "serial.h"

#define BYTE_RING_SIZE 64U

typedef struct {
    volatile uint8_t bytes[BYTE_RING_SIZE];
    volatile uint8_t added, taken;
} byte_ring_t;

static inline bool byte_ring_is_empty(const byte_ring_t *ring) {
    return ring->added == ring->taken;
}

/* A byte that finds no room is lost, and its frame is sent again. */
static inline void byte_ring_add(byte_ring_t *ring, uint8_t byte) {
    uint8_t added = ring->added;
    if ((uint8_t)(added - ring->taken) < BYTE_RING_SIZE) {
        ring->bytes[added % BYTE_RING_SIZE] = byte;
        ring->added = (uint8_t)(added + 1);
    }
}

static inline int16_t byte_ring_take(byte_ring_t *ring) {
    if (byte_ring_is_empty(ring)) {
        return SERIAL_NO_BYTE;
    }
    uint8_t byte = ring->bytes[ring->taken % BYTE_RING_SIZE];
    ring->taken = (uint8_t)(ring->taken + 1);
    return byte;
}

#endif
