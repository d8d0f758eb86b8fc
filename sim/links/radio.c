/* The radio's settings and nodes, and the firmware's side of it. */
#include "radio_profile.h"

#include <hal/hal.h>

enum {
    FIRST_NEIGHBOURS = 8,
    /* Longer lists would make memory grow with the square of a crowd. */
    MOST_NEIGHBOURS_KEPT = 256,
};

const char *const RADIO_PROFILE_NAMES[] = {"plain", "espnow", "mesh", NULL};
static const radio_profile_t *const PROFILES[] = {&RADIO_PLAIN_PROFILE, &RADIO_ESPNOW_PROFILE,
                                                  &RADIO_MESH_PROFILE};

static void follow_place(link_t *link, device_t *device) {
    radio_t *radio = OWNER_OF(link, radio_t, link);
    radio->layout++;
    nearby_follow(radio->nearby, device);
}

static void add_node(link_t *link, device_t *device) {
    radio_t *radio = OWNER_OF(link, radio_t, link);
    radio_node_t *node = world_alloc(radio->world, sizeof *node);
    *node = (radio_node_t){
        .radio = radio,
        .device = device,
        .index = device->index,
        .sifts = radio->profile.service != NULL,
        .key = draw_key(radio->world->seed, DRAW_RADIO, device->index),
    };
    inbox_init(&node->inbox, radio->world);
    node->neighbour_capacity = FIRST_NEIGHBOURS;
    node->neighbours = world_alloc(radio->world, FIRST_NEIGHBOURS * sizeof(void *));
    device->radio = node;
    follow_place(link, device);
}

static void set_listening(radio_node_t *node, bool on) {
    radio_t *radio = node->radio;
    if (node->listening == on) {
        return;
    }
    node->listening = on;
    node->sure_room = 0;
    node->status = HAL_RADIO_IDLE;
    while (node->inbox.count > 0) {
        packet_t *packet = inbox_take(&node->inbox);
        radio_lose(&(hop_t){.from = world_device(radio->world, packet->via)->radio,
                            .to = node,
                            .packet = packet,
                            .time_us = device_stamp(node->device)},
                   "receiver off");
        packet_unref(&radio->pool, packet);
    }
    if (radio->profile.switched != NULL) {
        radio->profile.switched(node, on);
    }
}

void radio_follow_switch(radio_node_t *node) {
    set_listening(node, device_is_running(node->device) &&
                            (node->wifi == NULL || node->wifi->own.channel != 0));
}

static void follow_power(link_t *link, device_t *device) {
    (void)link;
    if (device->radio->wifi != NULL && !device_is_running(device)) {
        wifi_lose_power(device->radio->wifi);
    }
    radio_follow_switch(device->radio);
}

static void release(link_t *link) {
    radio_t *radio = OWNER_OF(link, radio_t, link);
    nearby_free(radio->nearby);
    packet_pool_release(&radio->pool);
    g_ptr_array_unref(radio->many_neighbours);
}

radio_t *radio_add(world_t *world) {
    radio_t *radio = world_alloc(world, sizeof *radio);
    *radio = (radio_t){
        .link = {add_node, follow_place, follow_power, release, NULL},
        .world = world,
        .profile = RADIO_PLAIN_PROFILE,
        .nearby = nearby_new(world),
        .many_neighbours = g_ptr_array_new(),
    };
    packet_pool_init(&radio->pool, world);
    world_add_link(world, &radio->link);
    radio_configure(radio, &RADIO_PLAIN_PROFILE.defaults);
    return radio;
}

radio_settings_t radio_defaults(radio_profile_id_t profile) {
    return PROFILES[profile]->defaults;
}

radio_choices_t *radio_choices(radio_t *radio) {
    return &radio->chosen;
}

radio_settings_t radio_settings_with(const radio_t *radio, radio_profile_id_t profile) {
    const radio_settings_t *old = &radio->settings;
    if (profile == old->profile) {
        return *old;
    }
    radio_settings_t settings = radio_defaults(profile);
    settings.range_m = old->range_m;
    settings.loss = old->loss;
    if (radio->chosen.latency) {
        settings.latency_least_us = old->latency_least_us;
        settings.latency_most_us = old->latency_most_us;
    }
    settings.queue = radio->chosen.queue ? old->queue : settings.queue;
    return settings;
}

bool radio_has_sketches(const radio_t *radio) {
    return radio->has_channels;
}

const radio_settings_t *radio_settings(const radio_t *radio) {
    return &radio->settings;
}

radio_counts_t radio_counts(const radio_t *radio) {
    return radio->counts;
}

static void change_profile(radio_t *radio, radio_profile_id_t profile) {
    g_assert(radio->counts.sent == 0);
    const GPtrArray *devices = radio->world->devices;
    for (guint i = 0; i < devices->len; i++) {
        radio_node_t *node = world_device(radio->world, i)->radio;
        set_listening(node, false);
        node->state = NULL;
        node->sifts = node->is_fed || PROFILES[profile]->service != NULL;
    }
    radio->profile = *PROFILES[profile];
    for (guint i = 0; i < devices->len; i++) {
        follow_power(&radio->link, devices->pdata[i]);
    }
}

void radio_configure(radio_t *radio, const radio_settings_t *settings) {
    bool new_profile = settings->profile != radio->settings.profile;
    radio->layout += settings->range_m != radio->settings.range_m;
    for (guint i = 0; settings->queue < radio->settings.queue && i < radio->world->devices->len;
         i++) {
        world_device(radio->world, i)->radio->sure_room = 0;
    }
    radio->settings = *settings;
    radio->loss = chance_of(settings->loss);
    if (new_profile) {
        change_profile(radio, settings->profile);
    }
    TRACE(&radio->world->trace, EVENT_RADIO, .time_us = radio->world->now_us, .device = NO_DEVICE,
          .name = RADIO_PROFILE_NAMES[settings->profile], .data = settings,
          .size = sizeof *settings);
}

bool radio_connects(const device_t *from, const device_t *to) {
    const radio_profile_t *profile = &from->radio->radio->profile;
    return profile->connects != NULL
               ? profile->connects(from->radio, to->radio)
               : from->radio->listening && radio_obstacle(from->radio, to->radio) == NULL;
}

G_GNUC_NO_INLINE static neighbours_t find_neighbours(radio_node_t *node) {
    radio_t *radio = node->radio;
    const GPtrArray *found = nearby_find(radio->nearby, node->device, radio->settings.range_m);
    radio_node_t **nodes = NULL;
    if (found->len > MOST_NEIGHBOURS_KEPT) {
        g_ptr_array_set_size(radio->many_neighbours, (gint)found->len);
        nodes = (radio_node_t **)radio->many_neighbours->pdata;
    } else {
        if (found->len > node->neighbour_capacity) {
            node->neighbour_capacity = (uint16_t)MAX(found->len, 2U * node->neighbour_capacity);
            node->neighbours = world_alloc(radio->world, node->neighbour_capacity * sizeof(void *));
        }
        nodes = node->neighbours;
        node->neighbour_count = found->len;
        node->neighbours_layout = radio->layout;
    }
    for (guint i = 0; i < found->len; i++) {
        nodes[i] = ((const device_t *)found->pdata[i])->radio;
    }
    return (neighbours_t){nodes, found->len};
}

neighbours_t radio_neighbours(radio_node_t *node) {
    if (UNLIKELY(!radio_knows_neighbours(node))) {
        return find_neighbours(node);
    }
    return (neighbours_t){node->neighbours, node->neighbour_count};
}

G_GNUC_NO_INLINE static bool refuse(const radio_node_t *node, uint32_t addressee,
                                    const char *reason) {
    TRACE(&node->radio->world->trace, EVENT_LOST, .time_us = node->device->now_us,
          .device = node->index, .peer = addressee, .origin = node->index, .name = reason);
    return false;
}

static inline void trace_packet(const radio_node_t *node, event_kind_t kind, uint32_t peer,
                                const packet_t *packet) {
    TRACE(&node->radio->world->trace, kind, .time_us = node->device->now_us, .device = node->index,
          .peer = peer, .origin = packet->origin, .number = packet->number, .data = packet->bytes,
          .size = packet->size);
}

G_GNUC_NO_INLINE static packet_t *new_packet(radio_node_t *node, uint16_t size) {
    packet_pool_t *pool = &node->radio->pool;
    if (node->latest != NULL) {
        packet_unref(pool, g_steal_pointer(&node->latest));
    }
    packet_t *packet = packet_new(pool, size);
    packet->origin = packet->via = node->index;
    packet->origin_id = node->device->id;
    return packet;
}

static inline bool queue_packet(radio_node_t *node, uint32_t addressee, const void *data,
                                uint16_t size) {
    radio_t *radio = node->radio;
    if (UNLIKELY(size == 0 || size > radio->profile.max_size)) {
        return refuse(node, addressee, size == 0 ? "empty" : "too large");
    }
    if (UNLIKELY(!node->listening)) {
        return refuse(node, addressee, "WiFi off");
    }
    const char *reason =
        radio->profile.refusal != NULL ? radio->profile.refusal(node, addressee) : NULL;
    if (UNLIKELY(reason != NULL)) {
        return refuse(node, addressee, reason);
    }
    packet_t *packet = node->latest;
    if (UNLIKELY(packet == NULL || packet->references != 1 || packet->size != size)) {
        packet = new_packet(node, size);
    }
    copy_packet_bytes(packet->bytes, data, size);
    packet->number = ++node->packets_sent;
    packet->addressee = addressee;
    radio->counts.sent++;
    trace_packet(node, EVENT_SEND, addressee, packet);
    radio->profile.send(node, packet);
    return true;
}

bool radio_broadcast(radio_node_t *node, const void *data, uint16_t size) {
    return queue_packet(node, NO_DEVICE, data, size);
}

bool radio_send(radio_node_t *node, uint32_t to_id, const void *data, uint16_t size) {
    const device_t *addressee = world_device_with_id(node->radio->world, to_id);
    if (addressee == NULL || addressee == node->device) {
        return refuse(node, NO_DEVICE, "no other device has that id");
    }
    return queue_packet(node, addressee->index, data, size);
}

/* It is apart so that the commonest case need not save a register. */
G_GNUC_NO_INLINE static uint16_t copy_and_let_go(void *data, uint16_t capacity, radio_t *radio,
                                                 packet_t *packet) {
    uint16_t size = MIN(packet->size, capacity);
    copy_packet_bytes(data, packet->bytes, size);
    packet_unref(&radio->pool, packet);
    return size;
}

uint16_t radio_hand_over(radio_node_t *node, packet_t *packet, void *data, uint16_t capacity,
                         uint32_t *from_id) {
    radio_t *radio = node->radio;
    radio->counts.received++;
    if (from_id != NULL) {
        *from_id = packet->origin_id;
    }
    if (UNLIKELY(packet->size != 1 || capacity == 0 || packet->references == 1)) {
        return copy_and_let_go(data, capacity, radio, packet);
    }
    packet->references--;
    *(uint8_t *)data = *packet->bytes;
    return 1;
}

bool radio_sifts(const radio_node_t *node) {
    return node->sifts;
}

bool radio_has_arrival(const radio_node_t *node, uint64_t now_us) {
    return inbox_first_us(&node->inbox) <= now_us;
}

packet_t *radio_take_arrival(radio_node_t *node) {
    return inbox_take(&node->inbox);
}

packet_t *radio_receive(radio_node_t *node) {
    radio_t *radio = node->radio;
    uint64_t now_us = node->device->now_us;
    bool has_service = radio->profile.service != NULL;
    if (has_service && node->listening) {
        radio->profile.service(node, now_us);
    }
    while (radio_has_arrival(node, now_us)) {
        packet_t *packet = radio_take_arrival(node);
        bool is_fed_to_it = node->is_fed && packet->via == node->index;
        if (is_fed_to_it ||
            ((!has_service || radio->profile.pass_on(node, packet)) && !node->is_fed)) {
            trace_packet(node, EVENT_RECEIVE, packet->via, packet);
            return packet;
        }
        packet_unref(&radio->pool, packet);
    }
    return NULL;
}

uint8_t radio_status(const radio_node_t *node) {
    return node->status;
}

radio_outlook_t radio_outlook(radio_node_t *node) {
    const radio_profile_t *profile = &node->radio->profile;
    uint8_t unlimited = profile->refusal == NULL ? UINT8_MAX : 0;
    return (radio_outlook_t){inbox_first_us(&node->inbox), node->radio->settings.latency_least_us,
                             profile->max_size,
                             profile->send_room != NULL ? profile->send_room(node) : unlimited};
}

void radio_await(radio_node_t *node) {
    node->awaited = true;
    node->sure_room = 0;
    if (node->radio->profile.service != NULL && node->listening) {
        node->radio->profile.service(node, device_stamp(node->device));
    }
    device_wake(node->device, HAL_WAKE_RADIO, inbox_first_us(&node->inbox));
}

void radio_feed_only(radio_node_t *node) {
    node->is_fed = node->sifts = true;
}

void radio_feed(radio_node_t *node, const device_t *origin, const void *data, uint32_t size) {
    radio_t *radio = node->radio;
    if (!node->is_fed || !node->listening || size == 0 || size > PACKET_MAX_SIZE) {
        return;
    }
    packet_t *packet = packet_new(&radio->pool, (uint16_t)size);
    memcpy(packet->bytes, data, size);
    packet->origin = origin->index;
    packet->origin_id = origin->id;
    packet->number = 0;
    packet->via = packet->addressee = node->index;
    inbox_put(&node->inbox, radio->world, packet, radio->world->now_us);
    device_wake(node->device, HAL_WAKE_RADIO, radio->world->now_us);
}
