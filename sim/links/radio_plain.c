/* A packet reaches each device in range once, with loss and latency drawn for each receiver.
 * It takes no time on the air, and nothing collides. */
#include "radio_profile.h"

#include <hal/hal.h>

G_GNUC_NO_INLINE static void send_to(radio_node_t *from, radio_node_t *to, packet_t *packet) {
    hop_t hop = {.from = from, .to = to, .packet = packet, .time_us = from->device->now_us};
    fate_t fate;
    if (radio_try_hop(&hop, &fate)) {
        uint64_t latency_us = from->radio->settings.latency_least_us + fate.amount[FAULT_DELAY];
        radio_deliver(&hop, hop.time_us + latency_us, &fate);
    }
}

/* What send_to() comes to when no fault is injected and nobody watches the packets. */
static void broadcast_unwatched(radio_node_t *from, neighbours_t neighbours, packet_t *packet) {
    radio_t *radio = from->radio;
    uint64_t key = draw(from->key, packet->number);
    uint64_t earliest_us = from->device->now_us + radio->settings.latency_least_us;
    uint64_t latest_us = from->device->now_us + radio->settings.latency_most_us;
    const chance_t loss = radio->loss;
    const uint32_t queue = radio->settings.queue;
    uint32_t delivered = 0;
    for (uint32_t i = 0; i < neighbours.count; i++) {
        radio_node_t *to = neighbours.nodes[i];
        uint64_t bits = radio_hop_bits(key, to->index, 0);
        if (G_UNLIKELY(draw_happens(bits, loss) || !to->listening || !inbox_has_room(&to->inbox) ||
                       to->inbox.count >= queue)) {
            send_to(from, to, packet);
            continue;
        }
        uint64_t arrival_us = draw_between(bits, earliest_us, latest_us);
        inbox_put(&to->inbox, packet, arrival_us);
        delivered++;
        if (G_UNLIKELY(to->awaited)) {
            device_wake(to->device, HAL_WAKE_RADIO, arrival_us);
        }
    }
    packet->references += delivered;
}

G_GNUC_NO_INLINE static void broadcast_watched(radio_node_t *from, packet_t *packet) {
    neighbours_t neighbours = radio_neighbours(from);
    for (uint32_t i = 0; i < neighbours.count; i++) {
        send_to(from, neighbours.nodes[i], packet);
    }
    radio_note_unreached(from, packet, from->device->now_us);
}

static void send(radio_node_t *from, packet_t *packet) {
    radio_t *radio = from->radio;
    world_t *world = radio->world;
    if (packet->addressee != NO_DEVICE) {
        send_to(from, world_device(world, packet->addressee)->radio, packet);
    } else if (faults_are_idle(world->faults) && !radio->has_channels &&
               !trace_wants(&world->trace, EVENT_FLIGHT) &&
               !trace_wants(&world->trace, EVENT_LOST)) {
        broadcast_unwatched(from, radio_neighbours(from), packet);
    } else {
        broadcast_watched(from, packet);
    }
    packet_unref(&radio->pool, packet);
}

const radio_profile_t RADIO_PLAIN_PROFILE = {
    .defaults = {.profile = RADIO_PLAIN,
                 .queue = 4096,
                 .range_m = 100,
                 .latency_least_us = 1000,
                 .latency_most_us = 1000},
    .max_size = PACKET_MAX_SIZE,
    .send = send,
};
