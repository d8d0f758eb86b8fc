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
    uint32_t queue;
} volley_t;

static inline volley_t volley_of(const radio_node_t *from, packet_t *packet) {
    const radio_settings_t *settings = &from->radio->settings;
    return (volley_t){packet,
                      draw(from->key, packet->number),
                      from->device->now_us + settings->latency_least_us,
                      settings->latency_most_us - settings->latency_least_us + 1,
                      from->radio->loss,
                      settings->queue};
}

typedef enum {
    LANDING_DONE, /* but for the packet's reference, and waking the receiver */
    LANDING_LOST, /* but not yet counted */
    LANDING_NOT_TRIED,
} landing_t;

/* What send_to() comes to for a volley. */
static inline landing_t land(const volley_t *volley, radio_node_t *to, uint64_t *arrival_us) {
    uint64_t bits = radio_hop_bits(volley->key, to, 0);
    if (UNLIKELY(draw_happens(bits, volley->loss) || !to->listening)) {
        return LANDING_LOST;
    }
    if (UNLIKELY(!inbox_has_room(&to->inbox) || to->inbox.count >= volley->queue)) {
        return LANDING_NOT_TRIED;
    }
    *arrival_us = volley->earliest_us + draw_below(bits, volley->latency_choices);
    inbox_insert(&to->inbox, volley->packet, *arrival_us);
    return LANDING_DONE;
}

static inline void count_loss(radio_t *radio, packet_t *packet) {
    radio->counts.lost++;
    packet->references--;
}

G_GNUC_NO_INLINE static void finish_volley(radio_node_t *from, radio_node_t *const *next,
                                           radio_node_t *const *end, packet_t *packet) {
    const volley_t volley = volley_of(from, packet);
    for (; next != end; next++) {
        uint64_t arrival_us = 0;
        landing_t landing = land(&volley, *next, &arrival_us);
        if (landing == LANDING_LOST) {
            count_loss(from->radio, packet);
        } else if (landing == LANDING_NOT_TRIED) {
            packet->references--;
            send_to(from, *next, packet);
        } else if ((*next)->awaited) {
            device_wake((*next)->device, HAL_WAKE_RADIO, arrival_us);
        }
    }
}

/* This loop calls nothing, and so keeps all in registers. It hands over what it cannot do. */
static inline void send_volley(radio_node_t *from, packet_t *packet) {
    neighbours_t neighbours = radio_neighbours(from);
    const volley_t volley = volley_of(from, packet);
    radio_node_t *const *end = neighbours.nodes + neighbours.count;
    packet->references += neighbours.count;
    for (radio_node_t *const *next = neighbours.nodes; next != end; next++) {
        uint64_t arrival_us = 0;
        landing_t landing =
            UNLIKELY((*next)->awaited) ? LANDING_NOT_TRIED : land(&volley, *next, &arrival_us);
        if (landing == LANDING_NOT_TRIED) {
            finish_volley(from, next, end, packet);
            return;
        }
        if (landing == LANDING_LOST) {
            count_loss((*next)->radio, packet);
        }
    }
}

G_GNUC_NO_INLINE static void send_in_full(radio_node_t *from, packet_t *packet) {
    if (packet->addressee != NO_DEVICE) {
        send_to(from, world_device(from->radio->world, packet->addressee)->radio, packet);
        return;
    }
    neighbours_t neighbours = radio_neighbours(from);
    for (uint32_t i = 0; i < neighbours.count; i++) {
        send_to(from, neighbours.nodes[i], packet);
    }
    radio_note_unreached(from, packet, from->device->now_us);
}

static void send(radio_node_t *from, packet_t *packet) {
    radio_t *radio = from->radio;
    world_t *world = radio->world;
    /* Held until the next one, so that no receiver need guess whether it is the last. */
    if (LIKELY(from->latest != NULL)) {
        packet_unref(&radio->pool, from->latest);
    }
    from->latest = packet;
    if (UNLIKELY(packet->addressee != NO_DEVICE || !faults_are_idle(world->faults) ||
                 radio->has_channels ||
                 trace_wants_any(&world->trace, EVENT_BIT(EVENT_FLIGHT) | EVENT_BIT(EVENT_LOST)))) {
        send_in_full(from, packet);
    } else {
        send_volley(from, packet);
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
