/* One face's infrared: a single LED that sends and receives, and a buffer of one packet. */
#include "tile_inside.h"

#include <string.h>

/* A symbol is the gap between two flashes. */
#define ONE_NS 193600U
#define ZERO_NS 475900U
#define SYNC_NS 758100U
/* Around the data: a short gap, a sync, the type byte 0x37, and the closing sync. */
#define FRAMING_NS (ONE_NS + SYNC_NS + 5 * ONE_NS + 3 * ZERO_NS + SYNC_NS)
#define NO_OFFER UINT64_MAX

static uint64_t by_clock_us(const tile_t *tile, uint32_t ns) {
    return ((uint64_t)ns * tile->slowness >> 16) / 1000;
}

static uint32_t airtime_ns(const face_packet_t *packet) {
    static const uint8_t ONES[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    uint32_t ones = 0;
    for (uint8_t i = 0; i < packet->size; i++) {
        ones += (uint32_t)(ONES[packet->bytes[i] & 15] + ONES[packet->bytes[i] >> 4]);
    }
    return FRAMING_NS + packet->size * 8U * ZERO_NS - ones * (ZERO_NS - ONE_NS);
}

G_GNUC_NO_INLINE static void lose(const face_t *face, const face_packet_t *packet,
                                  const char *reason) {
    carrier_t *carrier = &face->tile->table->carrier;
    parcel_t parcel = face_parcel(face, packet);
    carrier_note_loss(carrier, &parcel, carrier->world->now_us, reason);
}

/* ---- Packets that faults hold back */

static void hold_back(face_t *face, const face_packet_t *packet, uint64_t due_us,
                      bool awaits_next) {
    table_t *table = face->tile->table;
    late_packet_t *late =
        table->spare != NULL ? table->spare : world_alloc(table->carrier.world, sizeof *late);
    table->spare = late->next;
    late_packet_t **end = &face->late;
    while (*end != NULL) {
        end = &(*end)->next;
    }
    *late = (late_packet_t){NULL, due_us, awaits_next, *packet};
    *end = late;
}

static void discard(face_t *face, late_packet_t **link) {
    late_packet_t *late = *link;
    *link = late->next;
    late->next = face->tile->table->spare;
    face->tile->table->spare = late;
}

void face_take_late_packet(face_t *face, uint64_t now_us) {
    late_packet_t **first = &face->late;
    for (late_packet_t **link = first; *link != NULL; link = &(*link)->next) {
        first = (*link)->due_us < (*first)->due_us ? link : first;
    }
    if (!face->is_full && face->busy_until_us <= now_us && (*first)->due_us <= now_us) {
        face->slots[face->kept] = (*first)->packet;
        face->is_full = true;
        discard(face, first);
    }
}

G_GNUC_NO_INLINE static void accept_with_faults(face_t *face) {
    const face_packet_t *packet = &face->slots[face->kept];
    uint64_t arrival_us = face->offer_end_us + face->offer_delay_us;
    bool is_held = (face->offer_faults & 1U << FAULT_REORDER) != 0;
    for (late_packet_t *late = face->late; late != NULL && !is_held; late = late->next) {
        late->due_us = late->awaits_next ? MIN(late->due_us, arrival_us + 1) : late->due_us;
    }
    if (is_held || face->offer_delay_us > 0) {
        hold_back(face, packet, arrival_us + face->offer_hold_us, is_held);
        face->is_full = false;
    }
    if ((face->offer_faults & 1U << FAULT_DUPLICATE) != 0) {
        hold_back(face, packet, arrival_us + face->offer_copy_us, false);
    }
    face->offer_faults = 0;
    face->offer_delay_us = face->offer_hold_us = 0;
}

/* ---- Receiving */

static void refuse_offer(face_t *face, const char *reason) {
    lose(face, &face->slots[!face->kept], reason);
    face->offer_sync_us = NO_OFFER;
    face->offer_faults = 0;
    face->offer_delay_us = face->offer_hold_us = 0;
}

void face_settle_offer(face_t *face) {
    if (face->lit_until_us + SYNC_NS / 1000 > face->offer_sync_us) {
        refuse_offer(face, "collision");
    } else if (face->is_full) {
        refuse_offer(face, "buffer full");
    } else {
        face->kept = !face->kept;
        face->is_full = true;
        face->busy_until_us = face->offer_end_us;
        face->offer_sync_us = NO_OFFER;
        if (UNLIKELY(face->offer_faults != 0 || face->late != NULL)) {
            accept_with_faults(face);
        }
    }
}

void face_break(face_t *face, const char *reason, bool all) {
    uint64_t now_us = face->tile->table->carrier.world->now_us;
    face_has_packet(face, now_us);
    if (face->offer_sync_us != NO_OFFER) {
        refuse_offer(face, reason);
    }
    if (face->is_full && (all || face->busy_until_us > now_us)) {
        lose(face, &face->slots[face->kept], reason);
        face->is_full = false;
    }
    face->busy_until_us = 0;
    while (all && face->late != NULL) {
        lose(face, &face->late->packet, reason);
        discard(face, &face->late);
    }
}

uint64_t face_next_arrival_us(const face_t *face) {
    uint64_t next_us = face->offer_sync_us != NO_OFFER ? face->offer_end_us : UINT64_MAX;
    for (const late_packet_t *late = face->late; late != NULL; late = late->next) {
        next_us = MIN(next_us, MAX(late->due_us, face->busy_until_us));
    }
    return face->is_full ? face->busy_until_us : next_us;
}

/* ---- Sending */

/* Why the light does not get there, or NULL. Other faults go into the offer. */
G_GNUC_NO_INLINE static const char *meet_trouble(face_t *face) {
    carrier_t *carrier = &face->tile->table->carrier;
    face_packet_t *packet = &face->slots[!face->kept];
    parcel_t parcel = face_parcel(face, packet);
    fate_t fate = {0};
    const char *trouble = carrier_absence(face->tile->part.device);
    if (trouble != NULL ||
        (trouble = carrier_try(carrier, &parcel, 0, carrier->world->now_us, &fate)) != NULL) {
        return trouble;
    }
    if (fate_has(&fate, FAULT_CORRUPT)) {
        uint64_t bit = fate.amount[FAULT_CORRUPT];
        packet->bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    face->offer_faults = fate.happens;
    face->offer_delay_us = fate.amount[FAULT_DELAY];
    face->offer_hold_us = fate.amount[FAULT_REORDER];
    face->offer_copy_us = fate.amount[FAULT_DUPLICATE];
    return NULL;
}

static void offer(const face_t *from, face_t *to, uint64_t now_us) {
    const table_t *table = from->tile->table;
    const faults_t *faults = table->carrier.world->faults;
    device_t *device = to->tile->part.device;
    if (to->offer_sync_us != NO_OFFER) {
        face_settle_offer(to);
    }
    face_packet_t *packet = &to->slots[!to->kept];
    *packet = from->outgoing;
    bool is_plain = !faults->decides && table->carrier.loss == 0 && faults->partitions->len == 0 &&
                    device_is_running(device);
    const char *trouble = LIKELY(is_plain) ? NULL : meet_trouble(to);
    if (UNLIKELY(trouble != NULL)) {
        lose(to, packet, trouble);
        return;
    }
    to->offer_sync_us = now_us + by_clock_us(from->tile, ONE_NS + SYNC_NS);
    to->offer_end_us = from->lit_until_us;
    if (UNLIKELY((device->wake_on & HAL_WAKE_FACE) != 0)) {
        device_wake(device, HAL_WAKE_FACE, to->offer_end_us);
    }
}

uint64_t face_transmit(face_t *face, uint64_t now_us) {
    if (face->offer_sync_us <= now_us) {
        face_settle_offer(face);
    }
    if (face->busy_until_us > now_us) {
        return 0;
    }
    tile_t *tile = face->tile;
    face_packet_t *packet = &face->outgoing;
    packet->number = carrier_next_number(tile->part.device);
    uint32_t length_ns = airtime_ns(packet);
    tile->lit_until_us = face->lit_until_us = now_us + by_clock_us(tile, length_ns);
    uint32_t to = face->opposite != NULL ? face->opposite->tile->part.device->index : NO_DEVICE;
    carrier_note_send(&tile->table->carrier,
                      &(parcel_t){packet->origin, to, packet->number, packet->bytes, packet->size,
                                  face->number + 1U},
                      now_us);
    if (face->opposite != NULL) {
        offer(face, face->opposite, now_us);
    }
    /* The call returns as its last bit begins. */
    uint32_t last_bit_ns = (packet->bytes[packet->size - 1] & 0x80) != 0 ? ONE_NS : ZERO_NS;
    return now_us + by_clock_us(tile, length_ns - SYNC_NS - last_bit_ns);
}
