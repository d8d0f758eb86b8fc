/* ESP-NOW at 1 Mbit/s. A sender waits until the air around it is free. A unicast is acknowledged
 * by the receiving radio, not by its firmware, and is tried again if it is not.
 * Left out: the peer table, encryption, and collisions of senders that cannot hear each
 * other. */
#include "radio_profile.h"

#include <hal/hal.h>

enum {
    MAX_SIZE = 250,
    PREAMBLE_US = 192,
    OVERHEAD_BYTES = 43,
    US_PER_BYTE = 8,
    ACK_US = 10 + PREAMBLE_US + 14 * US_PER_BYTE, /* a short gap, then a 14-byte frame */
    GAP_US = 50,
    ATTEMPTS = 6,
    SEND_QUEUE = 16,
};

typedef struct {
    alarm_t alarm;
    radio_node_t *node;
    packet_queue_t queue;
    uint64_t queued_us[SEND_QUEUE]; /* by packet number; a turn runs ahead of the world */
    uint64_t air_free_us;
    /* Of the first packet in the queue. */
    bool on_air;
    uint16_t attempt;
    bool delivered, acked;
} station_t;

static station_t *station_of(radio_node_t *node);

static void occupy_air(radio_node_t *node, neighbours_t neighbours, uint64_t until_us) {
    station_of(node)->air_free_us = until_us + GAP_US;
    for (uint32_t i = 0; i < neighbours.count; i++) {
        station_t *other = station_of(neighbours.nodes[i]);
        other->air_free_us = MAX(other->air_free_us, until_us);
    }
}

static bool carry(const hop_t *hop, uint64_t end_us, bool is_repeat) {
    fate_t fate;
    if (!radio_try_hop(hop, &fate)) {
        return false;
    }
    /* The receiving radio knows a repeat by its sequence number. */
    if (!is_repeat) {
        uint64_t latency_us =
            hop->from->radio->settings.latency_least_us + fate.amount[FAULT_DELAY];
        radio_deliver(hop, end_us + latency_us, &fate);
    }
    return true;
}

static void transmit(station_t *station) {
    radio_node_t *node = station->node;
    world_t *world = node->radio->world;
    packet_t *packet = station->queue.first;
    hop_t hop = {.from = node, .packet = packet, .time_us = world->now_us};
    uint64_t end_us =
        world->now_us + PREAMBLE_US + (uint64_t)(OVERHEAD_BYTES + packet->size) * US_PER_BYTE;
    neighbours_t neighbours = radio_neighbours(node);
    if (packet->addressee == NO_DEVICE) {
        for (uint32_t i = 0; i < neighbours.count; i++) {
            hop.to = neighbours.nodes[i];
            carry(&hop, end_us, false);
        }
        radio_note_unreached(node, packet, world->now_us);
    } else {
        hop.to = world_device(world, packet->addressee)->radio;
        hop.attempt = ++station->attempt;
        if (carry(&hop, end_us, station->delivered)) {
            fate_t ack_fate;
            hop.ack = station->delivered = true;
            station->acked = radio_try_hop(&hop, &ack_fate);
        }
        end_us += ACK_US;
    }
    occupy_air(node, neighbours, end_us);
    station->on_air = true;
    agenda_set(&world->agenda, &station->alarm, end_us, RANK_MODEL);
}

static void drop_first(station_t *station) {
    packet_unref(&station->node->radio->pool, packet_queue_pop(&station->queue));
    station->on_air = station->delivered = station->acked = false;
    station->attempt = 0;
}

static void end_transmission(station_t *station) {
    bool is_broadcast = station->queue.first->addressee == NO_DEVICE;
    station->on_air = false;
    if (!is_broadcast && !station->acked && station->attempt < ATTEMPTS) {
        return;
    }
    if (station->queue.count == 1) {
        uint8_t outcome = station->acked ? HAL_RADIO_ACKED : HAL_RADIO_UNANSWERED;
        station->node->status = is_broadcast ? HAL_RADIO_IDLE : outcome;
    }
    drop_first(station);
}

static void go_on(alarm_t *alarm) {
    station_t *station = OWNER_OF(alarm, station_t, alarm);
    world_t *world = station->node->radio->world;
    if (station->on_air) {
        end_transmission(station);
    }
    if (station->queue.count == 0) {
        return;
    }
    uint64_t start_us =
        MAX(station->air_free_us, station->queued_us[station->queue.first->number % SEND_QUEUE]);
    if (start_us > world->now_us) {
        agenda_set(&world->agenda, alarm, start_us, RANK_MODEL);
    } else {
        transmit(station);
    }
}

static station_t *station_of(radio_node_t *node) {
    if (node->state == NULL) {
        station_t *station = world_alloc(node->radio->world, sizeof *station);
        *station = (station_t){.alarm.ring = go_on, .node = node};
        node->state = station;
    }
    return node->state;
}

static uint8_t send_room(radio_node_t *node) {
    return (uint8_t)(SEND_QUEUE - station_of(node)->queue.count);
}

static const char *refusal(radio_node_t *node, uint32_t addressee) {
    (void)addressee;
    return send_room(node) == 0 ? "send queue full" : NULL;
}

static void send(radio_node_t *node, packet_t *packet) {
    station_t *station = station_of(node);
    packet_queue_push(&station->queue, packet);
    station->queued_us[packet->number % SEND_QUEUE] = node->device->now_us;
    node->status = HAL_RADIO_SENDING;
    if (!alarm_is_set(&station->alarm)) {
        agenda_set(&node->radio->world->agenda, &station->alarm, node->device->now_us, RANK_MODEL);
    }
}

static void switched(radio_node_t *node, bool on) {
    (void)on;
    station_t *station = station_of(node);
    alarm_cancel(&station->alarm);
    while (station->queue.count > 0) {
        const packet_t *packet = station->queue.first;
        if (!station->on_air) {
            TRACE(&node->radio->world->trace, EVENT_LOST, .time_us = device_stamp(node->device),
                  .device = node->index, .peer = packet->addressee, .origin = node->index,
                  .number = packet->number, .name = "sender off", .data = packet->bytes,
                  .size = packet->size);
        }
        drop_first(station);
    }
}

const radio_profile_t RADIO_ESPNOW_PROFILE = {
    .defaults = {.profile = RADIO_ESPNOW,
                 .queue = 32,
                 .range_m = 100,
                 .latency_least_us = 1000,
                 .latency_most_us = 3000},
    .max_size = MAX_SIZE,
    .refusal = refusal,
    .send = send,
    .send_room = send_room,
    .switched = switched,
};
