/* Messages over a painlessMesh tree. They are queued at once, but leave, and are relayed, only
 * while the firmware services the mesh. Each link is TCP: what the air loses is sent again, so
 * loss shows as delay. */
#include "mesh_tree.h"

#include <hal/hal.h>

enum {
    MAX_SIZE = 4400,
    SEND_QUEUE = 50,
    /* 461 messages a second at 10 bytes, and 28 at 4400. */
    MESSAGE_US = 2093,
    NS_PER_BYTE = 7641,
    WINDOW_US = 20000,  /* how far ahead TCP takes messages from the queue */
    RESEND_US = 200000, /* doubles each time */
    TRIES = 6,
    BUSY_TICK_US = 10000,
    IDLE_TICK_US = 500000,
};

/* What the air's loss comes to under TCP. */
static fate_t own_fate(const hop_t *hop) {
    const radio_t *radio = hop->from->radio;
    uint64_t key = radio_packet_key(radio, hop->packet);
    fate_t fate = {0};
    for (uint32_t tried = 0; tried < TRIES; tried++) {
        uint64_t bits = radio_hop_bits(key, hop->to, (uint32_t)hop->attempt * TRIES + tried);
        if (!draw_happens(bits, radio->loss)) {
            uint64_t delay_us =
                RESEND_US * ((UINT64_C(1) << tried) - 1) + radio_jitter_us(radio, bits);
            if (delay_us > 0) {
                fate_add(&fate, FAULT_DELAY, delay_us);
            }
            return fate;
        }
    }
    fate_add(&fate, FAULT_DROP, 0);
    return fate;
}

static void transmit(mesh_end_t *end, packet_t *packet, uint64_t now_us) {
    const radio_t *radio = end->owner->node->radio;
    hop_t hop = {
        .from = end->owner->node, .to = end->peer->node, .packet = packet, .time_us = now_us};
    /* A duplicate, or a tree that changes, can bring it again; its faults need another name. */
    hop.attempt = packet_count_visit(packet, hop.to->index);
    uint64_t start_us = MAX(now_us, end->free_us);
    uint64_t bytes_us = (uint64_t)packet->size * NS_PER_BYTE / 1000;
    end->free_us = start_us + MESSAGE_US + bytes_us;
    fate_t fate = own_fate(&hop);
    bool resent = fate.amount[FAULT_DELAY] >
                  radio->settings.latency_most_us - radio->settings.latency_least_us;
    if (!radio_settle_fate(&hop, &fate)) {
        return;
    }
    if (resent && radio->world->faults->listed == NULL) {
        radio_lose(&hop, "loss, sent again");
    }
    uint64_t arrival_us =
        start_us + bytes_us + radio->settings.latency_least_us + fate.amount[FAULT_DELAY];
    end->last_arrival_us = MAX(end->last_arrival_us, arrival_us);
    radio_deliver(&hop, end->last_arrival_us, &fate);
}

/* Returns whether anything is left that could go soon. */
static bool flush(mesh_end_t *end, uint64_t now_us) {
    if (end->queue.count == 0 || !mesh_end_is_open(end)) {
        return false;
    }
    radio_t *radio = end->owner->node->radio;
    while (end->queue.count > 0 && end->free_us <= now_us + WINDOW_US &&
           end->peer->node->inbox.count < radio->settings.queue) {
        packet_t *packet = packet_queue_pop(&end->queue);
        transmit(end, packet, now_us);
        packet_unref(&radio->pool, packet);
    }
    return end->queue.count > 0;
}

static void set_tick(mesh_node_t *mesh, uint64_t time_us) {
    mesh->tick_us = time_us;
    agenda_set(&mesh->node->radio->world->agenda, &mesh->alarm, time_us, RANK_MODEL);
}

static void flush_all(mesh_node_t *mesh, uint64_t now_us) {
    bool more = false;
    for (mesh_end_t *end = mesh->ends; end != NULL; end = end->next) {
        more |= flush(end, now_us);
    }
    if (more && mesh->tick_us > now_us + BUSY_TICK_US) {
        set_tick(mesh, now_us + BUSY_TICK_US);
    }
}

static void service(radio_node_t *node, uint64_t now_us) {
    mesh_tree_service(node->state, now_us);
    flush_all(node->state, now_us);
}

static void tick(alarm_t *alarm) {
    mesh_node_t *mesh = OWNER_OF(alarm, mesh_node_t, alarm);
    const device_t *device = mesh->node->device;
    world_t *world = device->world;
    set_tick(mesh, world->now_us + IDLE_TICK_US);
    mesh_tree_listen_for_beacon(mesh, world->now_us);
    if ((device->wake_on & HAL_WAKE_RADIO) != 0 && world->now_us >= device->stalled_until_us) {
        service(mesh->node, world->now_us);
    }
}

static void switched(radio_node_t *node, bool on) {
    world_t *world = node->radio->world;
    if (node->state == NULL) {
        mesh_node_t *fresh = world_alloc(world, sizeof *fresh);
        *fresh = (mesh_node_t){.alarm.ring = tick, .node = node};
        node->state = fresh;
    }
    mesh_node_t *mesh = node->state;
    if (on) {
        set_tick(mesh, world->now_us + IDLE_TICK_US);
    } else {
        alarm_cancel(&mesh->alarm);
        mesh_tree_lose_power(mesh, device_stamp(node->device));
    }
}

static mesh_end_t *route(const radio_node_t *from, uint32_t addressee) {
    const radio_node_t *to = world_device(from->radio->world, addressee)->radio;
    return to->state != NULL ? mesh_tree_route(from->state, to->state) : NULL;
}

static bool has_room(const mesh_end_t *end) {
    const wifi_t *wifi = end->owner->node->wifi;
    return end->queue.count <
           (wifi != NULL && wifi->own.mesh_queue != 0 ? wifi->own.mesh_queue : SEND_QUEUE);
}

static const char *refusal(radio_node_t *node, uint32_t addressee) {
    const mesh_node_t *mesh = node->state;
    const mesh_end_t *only = addressee != NO_DEVICE ? route(node, addressee) : NULL;
    if (mesh->ends == NULL || (addressee != NO_DEVICE && only == NULL)) {
        return "no route";
    }
    for (const mesh_end_t *end = mesh->ends; end != NULL; end = end->next) {
        if ((only == NULL || end == only) && has_room(end)) {
            return NULL;
        }
    }
    return "send queue full";
}

static void queue_on(mesh_end_t *end, const packet_t *packet) {
    radio_node_t *node = end->owner->node;
    if (!has_room(end)) {
        radio_lose(&(hop_t){.from = node,
                            .to = end->peer->node,
                            .packet = (packet_t *)packet,
                            .time_us = node->device->now_us},
                   "send queue full");
        return;
    }
    packet_t *copy = packet_copy(&node->radio->pool, packet);
    copy->via = node->index;
    packet_queue_push(&end->queue, copy);
}

static void forward(radio_node_t *node, const packet_t *packet) {
    const mesh_node_t *mesh = node->state;
    if (packet->addressee == NO_DEVICE) {
        for (mesh_end_t *end = mesh->ends; end != NULL; end = end->next) {
            if (end->peer->node->index != packet->via) {
                queue_on(end, packet);
            }
        }
        return;
    }
    mesh_end_t *end = route(node, packet->addressee);
    if (end != NULL) {
        queue_on(end, packet);
        return;
    }
    radio_lose(&(hop_t){.from = node,
                        .to = world_device(node->radio->world, packet->addressee)->radio,
                        .packet = (packet_t *)packet,
                        .time_us = node->device->now_us},
               "no route");
}

static void send(radio_node_t *node, packet_t *packet) {
    packet_begin_journey(&node->radio->pool, packet);
    forward(node, packet);
    packet_unref(&node->radio->pool, packet);
}

static bool pass_on(radio_node_t *node, const packet_t *packet) {
    if (packet->addressee == node->index) {
        return true;
    }
    /* While the tree changes, a message in flight can come back to where it started. */
    if (packet->origin == node->index) {
        return false;
    }
    forward(node, packet);
    flush_all(node->state, node->device->now_us);
    return packet->addressee == NO_DEVICE;
}

static bool connects(const radio_node_t *from, const radio_node_t *to) {
    while (from != to) {
        const mesh_end_t *end = from->listening ? route(from, to->index) : NULL;
        if (end == NULL || !mesh_end_is_open(end)) {
            return false;
        }
        from = end->peer->node;
    }
    return true;
}

const radio_profile_t RADIO_MESH_PROFILE = {
    .defaults = {.profile = RADIO_MESH,
                 .queue = 256,
                 .range_m = 100,
                 .latency_least_us = 2414, /* 2.49 ms with ten bytes */
                 .latency_most_us = 2414,
                 .join_least_us = 3000000,
                 .join_most_us = 8000000,
                 .timeout_us = 10000000},
    .max_size = MAX_SIZE,
    .refusal = refusal,
    .send = send,
    .switched = switched,
    .service = service,
    .pass_on = pass_on,
    .connects = connects,
};
