/* Addresses and outcomes over ESP-NOW. C99, no heap.
 *
 * A device's id is part of its station's address. So a packet needs no header, and can be sent to
 * a device that has not been heard yet, whose radio then confirms it. */
#ifndef HEXBENCH_ESPNOW_LINK_H
#define HEXBENCH_ESPNOW_LINK_H

#include <hal/hal.h>

#define ESPNOW_ADDRESS_BYTES 6U
#define ESPNOW_LARGEST_PACKET 250U
#define ESPNOW_MOST_SENDING 16U
#define ESPNOW_PREFIX 0x0268U /* a locally administered address of one station */

/* For the id 0, the broadcast address. */
static inline void espnow_address_of(uint32_t id, uint8_t *address) {
    uint64_t bits = id != 0 ? (uint64_t)ESPNOW_PREFIX << 32 | id : UINT64_MAX;
    for (uint8_t i = ESPNOW_ADDRESS_BYTES; i > 0; i--, bits >>= 8) {
        address[i - 1] = (uint8_t)bits;
    }
}

/* 0 for a stranger. */
static inline uint32_t espnow_id_of(const uint8_t *address) {
    uint64_t bits = 0;
    for (uint8_t i = 0; i < ESPNOW_ADDRESS_BYTES; i++) {
        bits = bits << 8 | address[i];
    }
    return bits >> 32 == ESPNOW_PREFIX ? (uint32_t)bits : 0;
}

typedef struct {
    uint8_t queued; /* by the firmware's task */
    bool wants_ack;
    volatile uint8_t finished; /* by the radio's */
    volatile bool was_acked;
} espnow_sends_t;

static inline bool espnow_has_room(const espnow_sends_t *sends, uint16_t size) {
    return size <= ESPNOW_LARGEST_PACKET &&
           (uint8_t)(sends->queued - sends->finished) < ESPNOW_MOST_SENDING;
}

static inline void espnow_note_queued(espnow_sends_t *sends, uint32_t to) {
    sends->queued++;
    sends->wants_ack = to != 0;
}

static inline void espnow_note_finished(espnow_sends_t *sends, bool was_acked) {
    sends->was_acked = was_acked;
    __sync_synchronize();
    sends->finished = (uint8_t)(sends->finished + 1);
}

static inline uint8_t espnow_status(const espnow_sends_t *sends) {
    if (sends->queued != sends->finished) {
        return HAL_RADIO_SENDING;
    }
    __sync_synchronize();
    /* The radio reports every broadcast as a success. */
    if (!sends->wants_ack) {
        return HAL_RADIO_IDLE;
    }
    return sends->was_acked ? HAL_RADIO_ACKED : HAL_RADIO_UNANSWERED;
}

#endif
