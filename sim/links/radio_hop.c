/* One packet's way from one node to the next: what stops it, and what faults do to it. */
#include "radio_profile.h"

#include <hal/hal.h>

enum {
    SMALL_WORLD = 16
};

const char *radio_obstacle(const radio_node_t *from, const radio_node_t *to) {
    const radio_t *radio = from->radio;
    if (!is_in_range(from->device, to->device, radio->settings.range_m)) {
        return "out of range";
    }
    if (faults_separate(radio->world->faults, from->index, to->index)) {
        return "partition";
    }
    if (to->listening) {
        return from->wifi != NULL && to->wifi != NULL ? wifi_obstacle(from->wifi, to->wifi) : NULL;
    }
    if (device_is_running(to->device)) {
        return "WiFi off";
    }
    return to->device->power == POWER_CRASHED ? "receiver crashed" : "receiver off";
}

static void trace_loss(const hop_t *hop, const char *reason) {
    const packet_t *packet = hop->packet;
    TRACE(&hop->from->radio->world->trace, EVENT_LOST, .time_us = hop->time_us,
          .device = hop->from->index, .peer = hop->to->index, .origin = packet->origin,
          .number = packet->number, .name = reason, .data = packet->bytes, .size = packet->size);
}

void radio_lose(const hop_t *hop, const char *reason) {
    hop->from->radio->counts.lost++;
    trace_loss(hop, reason);
}

void radio_note_unreached(radio_node_t *from, const packet_t *packet, uint64_t time_us) {
    const world_t *world = from->radio->world;
    if (!trace_wants(&world->trace, EVENT_LOST) || world->devices->len > SMALL_WORLD) {
        return;
    }
    for (guint i = 0; i < world->devices->len; i++) {
        const device_t *other = world_device(world, i);
        if (!is_in_range(from->device, other, from->radio->settings.range_m)) {
            trace_loss(&(hop_t){.from = from,
                                .to = other->radio,
                                .packet = (packet_t *)packet,
                                .time_us = time_us},
                       "out of range");
        }
    }
}

bool radio_settle_fate(const hop_t *hop, fate_t *fate) {
    const packet_t *packet = hop->packet;
    transit_t transit = {
        .passage = {packet->origin, hop->to->index, packet->number, hop->attempt, hop->ack,
                    LINK_RADIO},
        .time_us = hop->time_us,
        .bytes = packet->bytes,
        .size = packet->size,
    };
    faults_decide(hop->from->radio->world->faults, &transit, fate);
    if (!fate_has(fate, FAULT_DROP)) {
        return true;
    }
    bool injected = (fate->injected & (1U << FAULT_DROP)) != 0;
    radio_lose(hop, hop->ack ? "acknowledgement lost" : (injected ? "injected drop" : "loss"));
    return false;
}

bool radio_try_hop(const hop_t *hop, fate_t *fate) {
    const radio_t *radio = hop->from->radio;
    *fate = (fate_t){0};
    const char *obstacle =
        hop->ack ? radio_obstacle(hop->to, hop->from) : radio_obstacle(hop->from, hop->to);
    if (obstacle != NULL) {
        radio_lose(hop, hop->ack ? "acknowledgement lost" : obstacle);
        return false;
    }
    uint64_t bits =
        radio_hop_bits(radio_packet_key(radio, hop->packet), hop->to, 2U * hop->attempt + hop->ack);
    uint64_t jitter_us = hop->ack ? 0 : radio_jitter_us(radio, bits);
    if (draw_happens(bits, radio->loss)) {
        fate_add(fate, FAULT_DROP, 0);
    } else if (jitter_us > 0) {
        fate_add(fate, FAULT_DELAY, jitter_us);
    }
    return radio_settle_fate(hop, fate);
}

static void enqueue(const hop_t *hop, packet_t *packet, uint64_t arrival_us) {
    radio_node_t *to = hop->to;
    radio_t *radio = to->radio;
    if (to->inbox.count >= radio->settings.queue) {
        radio_lose(hop, "receive queue full");
        return;
    }
    packet->references++;
    inbox_put(&to->inbox, radio->world, packet, arrival_us);
    TRACE(&radio->world->trace, EVENT_FLIGHT, .time_us = hop->time_us, .device = hop->from->index,
          .peer = to->index, .origin = packet->origin, .number = packet->number,
          .value = (int64_t)arrival_us, .data = packet->bytes, .size = packet->size);
    device_wake(to->device, HAL_WAKE_RADIO, arrival_us);
}

/* Lets the packets that were held back for this one follow right behind it. */
static void release_held(inbox_t *inbox, const packet_t *overtaker, uint64_t arrival_us) {
    uint32_t position = inbox->count;
    while (position > 0 && inbox_at(inbox, position - 1)->arrival_us > arrival_us) {
        position--;
    }
    for (; position < inbox->count; position++) {
        packet_t *packet = inbox_at(inbox, position)->packet;
        if (packet->held && packet->origin == overtaker->origin) {
            packet->held = false;
            inbox_insert(inbox, inbox_remove(inbox, position), arrival_us);
        }
    }
}

void radio_deliver(const hop_t *hop, uint64_t arrival_us, const fate_t *fate) {
    packet_pool_t *pool = &hop->from->radio->pool;
    packet_t *packet = hop->packet;
    bool altered = fate_has(fate, FAULT_CORRUPT) || fate_has(fate, FAULT_REORDER);
    if (altered) {
        packet = packet_copy(pool, packet);
    }
    if (fate_has(fate, FAULT_CORRUPT)) {
        uint64_t bit = fate->amount[FAULT_CORRUPT];
        packet->bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    if (fate_has(fate, FAULT_REORDER)) {
        packet->held = true;
        enqueue(hop, packet, arrival_us + fate->amount[FAULT_REORDER]);
    } else {
        enqueue(hop, packet, arrival_us);
        release_held(&hop->to->inbox, packet, arrival_us);
    }
    if (fate_has(fate, FAULT_DUPLICATE)) {
        enqueue(hop, hop->packet, arrival_us + fate->amount[FAULT_DUPLICATE]);
    }
    if (altered) {
        packet_unref(pool, packet);
    }
}
