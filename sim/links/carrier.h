/* What the links beside the radio share: a chance of loss, counts, and the way to the faults. */
#pragma once

#include "radio.h"
#include "world/faults.h"

typedef struct {
    link_t link;
    world_t *world;
    link_id_t id;
    chance_t loss;
    radio_counts_t counts;
} carrier_t;

/* One packet on its way to one receiver. Either end may be NO_DEVICE. */
typedef struct {
    uint32_t from, to, number;
    const uint8_t *bytes;
    uint32_t size;
    uint32_t code; /* for the trace */
} parcel_t;

/* `size` is that of the link's struct, which begins with its carrier_t. Hooks may be left NULL. */
void *carrier_add(world_t *world, link_id_t id, size_t size, link_t hooks);
void carrier_set_loss(carrier_t *carrier, double loss);

/* One count for all links, so that a packet's number names it. */
uint32_t carrier_next_number(const device_t *sender);
/* Differs for each packet, receiver and attempt. */
uint64_t carrier_draw(const carrier_t *carrier, const parcel_t *parcel, uint16_t attempt);
/* Why it does not get there, or NULL with the rest of its fate filled in. */
const char *carrier_try(carrier_t *carrier, const parcel_t *parcel, uint16_t attempt,
                        uint64_t time_us, fate_t *fate);
/* Why the device takes nothing, or NULL. */
const char *carrier_absence(const device_t *receiver);

void carrier_note_send(carrier_t *carrier, const parcel_t *parcel, uint64_t time_us);
void carrier_note_flight(const carrier_t *carrier, const parcel_t *parcel, uint64_t time_us,
                         uint64_t arrival_us);
void carrier_note_receive(carrier_t *carrier, const parcel_t *parcel, uint64_t time_us);
void carrier_note_loss(carrier_t *carrier, const parcel_t *parcel, uint64_t time_us,
                       const char *reason);
