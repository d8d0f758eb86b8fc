/* What a radio profile provides, and what radio.c does for all of them. */
#pragma once

#include "base/memory.h"
#include "inbox.h"
#include "nearby.h"
#include "radio.h"
#include "wifi.h"
#include "world/faults.h"

typedef struct {
    radio_settings_t defaults;
    uint16_t max_size;
    /* The reason to refuse a packet, or NULL. May be NULL itself. */
    const char *(*refusal)(radio_node_t *node, uint32_t addressee);
    /* Takes over the reference, and may keep it as the node's `latest`. */
    void (*send)(radio_node_t *node, packet_t *packet);
    /* The rest may be NULL. */
    uint8_t (*send_room)(radio_node_t *node); /* broadcasts that `refusal` is sure to let through */
    void (*switched)(radio_node_t *node, bool on);
    /* The firmware gives the radio's software a chance to run. */
    void (*service)(radio_node_t *node, uint64_t now_us);
    /* With `service`: sees each packet before firmware does; false if it is not for this device. */
    bool (*pass_on)(radio_node_t *node, const packet_t *packet);
    bool (*connects)(const radio_node_t *from, const radio_node_t *to);
} radio_profile_t;

extern const radio_profile_t RADIO_PLAIN_PROFILE, RADIO_ESPNOW_PROFILE, RADIO_MESH_PROFILE;

struct radio_node {
    /* What a sender touches comes first. */
    inbox_t inbox;
    /* Below this count it listens, has room and need not be woken. The plain profile raises it. */
    uint32_t sure_room;
    bool listening;
    bool awaited; /* the device may be asleep until a packet comes */
    bool is_fed;  /* its firmware gets only the packets whose `via` is itself */
    bool sifts;   /* it is fed, or its profile has a `service` */
    radio_t *radio;
    uint64_t key;

    device_t *device;
    /* One reference to what it sent last, or NULL. The next packet can then use its memory, and no
     * receiver need guess whether it is the last. */
    packet_t *latest;
    uint32_t index, packets_sent;
    uint32_t neighbour_count;
    uint16_t neighbour_capacity;
    uint8_t status;
    uint64_t neighbours_layout;
    radio_node_t **neighbours;
    void *state;  /* the profile's */
    wifi_t *wifi; /* NULL if its radio is always on, and hears every channel */
};

G_STATIC_ASSERT(sizeof(radio_node_t) <= 2 * (size_t)CACHE_LINE_BYTES);

struct radio {
    link_t link;
    world_t *world;
    radio_profile_t profile;
    radio_settings_t settings;
    radio_choices_t chosen;
    bool has_channels; /* a node has `wifi` */
    chance_t loss;
    radio_counts_t counts;
    packet_pool_t pool;
    uint64_t layout; /* changes whenever a neighbour list may have */
    nearby_t *nearby;
    GPtrArray *many_neighbours;
};

typedef struct {
    radio_node_t *const *nodes;
    uint32_t count;
} neighbours_t;

/* After its power or its channel has changed. */
void radio_follow_switch(radio_node_t *node);
/* Those in range, whether on or off. Valid until the next call. */
neighbours_t radio_neighbours(radio_node_t *node);

/* Whether the node's own list is that. */
static inline bool radio_knows_neighbours(const radio_node_t *node) {
    return node->neighbours_layout == node->radio->layout;
}

/* Why nothing gets from one to the other now, or NULL. */
const char *radio_obstacle(const radio_node_t *from, const radio_node_t *to);
/* Traces, in a small world, those whom a broadcast did not reach for distance. */
void radio_note_unreached(radio_node_t *from, const packet_t *packet, uint64_t time_us);

/* One try at getting a packet from one node to the next. */
typedef struct {
    radio_node_t *from, *to;
    packet_t *packet;
    uint64_t time_us;
    uint16_t attempt;
    bool ack;
} hop_t;

static inline uint64_t radio_packet_key(const radio_t *radio, const packet_t *packet) {
    return draw(world_device(radio->world, packet->origin)->radio->key, packet->number);
}

/* One draw decides both loss and latency. */
static inline uint64_t radio_hop_bits(uint64_t packet_key, const radio_node_t *to,
                                      uint32_t try_number) {
    return draw_pair(try_number == 0 ? packet_key : draw(packet_key, try_number), to->key);
}

static inline uint64_t radio_jitter_us(const radio_t *radio, uint64_t bits) {
    return draw_between(bits, 0,
                        radio->settings.latency_most_us - radio->settings.latency_least_us);
}

/* Lets the scenario's faults have their say on `fate`. A drop is traced as a loss: false. */
bool radio_settle_fate(const hop_t *hop, fate_t *fate);
/* Obstacles, then the link's own loss and latency, then faults. False if the packet is lost. */
bool radio_try_hop(const hop_t *hop, fate_t *fate);
/* Queues the packet at the receiver, with its fate's corruption, copy or reordering. */
void radio_deliver(const hop_t *hop, uint64_t arrival_us, const fate_t *fate);
void radio_lose(const hop_t *hop, const char *reason);
