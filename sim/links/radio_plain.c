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

/* A broadcast while no fault is injected and nobody watches the packets. */
typedef struct {
    packet_t *packet;
    uint64_t key;
    uint64_t earliest_us, latency_choices;
    chance_t loss;
} volley_t;

static inline volley_t volley_of(const radio_node_t *from, packet_t *packet) {
    const radio_settings_t *settings = &from->radio->settings;
    return (volley_t){
        packet, draw(from->key, packet->number), from->device->now_us + settings->latency_least_us,
        settings->latency_most_us - settings->latency_least_us + 1, from->radio->loss};
}

/* What send_to() comes to where the receiver listens and has room, but for waking it. The packet
 * already has its reference. Gives the time of arrival, or INBOX_EMPTY_US. */
static inline uint64_t land(const volley_t *volley, radio_node_t *to) {
    uint64_t bits = radio_hop_bits(volley->key, to, 0);
    if (UNLIKELY(draw_happens(bits, volley->loss))) {
        to->radio->counts.lost++;
        volley->packet->references--;
        return INBOX_EMPTY_US;
    }
    uint64_t arrival_us = volley->earliest_us + draw_below(bits, volley->latency_choices);
    inbox_insert(&to->inbox, volley->packet, arrival_us);
    return arrival_us;
}

G_GNUC_NO_INLINE static void finish_volley(radio_node_t *from, packet_t *packet,
                                           radio_node_t *const *next, radio_node_t *const *end) {
    const volley_t volley = volley_of(from, packet);
    for (; next != end; next++) {
        radio_node_t *to = *next;
        uint32_t room =
            to->listening ? MIN(inbox_capacity(&to->inbox), from->radio->settings.queue) : 0;
        to->sure_room = to->awaited ? 0 : room;
        if (to->inbox.count >= room) {
            packet->references--;
            send_to(from, to, packet);
            continue;
        }
        uint64_t arrival_us = land(&volley, to);
        if (to->awaited) {
            device_wake(to->device, HAL_WAKE_RADIO, arrival_us);
        }
    }
}

/* This loop calls nothing, and so keeps all in registers. It hands over what it cannot do. */
static inline void send_volley(radio_node_t *from, packet_t *packet) {
    const volley_t volley = volley_of(from, packet);
    radio_node_t *const *end = from->neighbours + from->neighbour_count;
    packet->references += from->neighbour_count;
    for (radio_node_t *const *next = from->neighbours; next != end; next++) {
        if (UNLIKELY((*next)->inbox.count >= (*next)->sure_room)) {
            finish_volley(from, packet, next, end);
            return;
        }
        land(&volley, *next);
    }
}

static inline bool is_volley(const radio_t *radio, const packet_t *packet) {
    const world_t *world = radio->world;
    return LIKELY(packet->addressee == NO_DEVICE && !world->faults->decides &&
                  !radio->has_channels &&
                  !trace_wants_any(&world->trace, EVENT_BIT(EVENT_FAULT) | EVENT_BIT(EVENT_FLIGHT) |
                                                      EVENT_BIT(EVENT_LOST)));
}

G_GNUC_NO_INLINE static void send_in_full(radio_node_t *from, packet_t *packet) {
    if (packet->addressee != NO_DEVICE) {
        send_to(from, world_device(from->radio->world, packet->addressee)->radio, packet);
        return;
    }
    neighbours_t neighbours = radio_neighbours(from);
    if (is_volley(from->radio, packet)) {
        packet->references += neighbours.count;
        finish_volley(from, packet, neighbours.nodes, neighbours.nodes + neighbours.count);
        return;
    }
    for (uint32_t i = 0; i < neighbours.count; i++) {
        send_to(from, neighbours.nodes[i], packet);
    }
    radio_note_unreached(from, packet, from->device->now_us);
}

static void send(radio_node_t *from, packet_t *packet) {
    from->latest = packet;
    if (LIKELY(is_volley(from->radio, packet) && radio_knows_neighbours(from))) {
        send_volley(from, packet);
    } else {
        send_in_full(from, packet);
    }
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
