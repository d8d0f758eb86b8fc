/* The one radio channel that all devices share. How it behaves is its profile's business. */
#pragma once

#include "world/device.h"

typedef struct packet packet_t;
typedef struct radio radio_t;
typedef struct radio_node radio_node_t;

typedef enum {
    RADIO_PLAIN,
    RADIO_ESPNOW,
    RADIO_MESH,
} radio_profile_id_t;

/* By radio_profile_id_t, ending in NULL. */
extern const char *const RADIO_PROFILE_NAMES[];

typedef struct {
    radio_profile_id_t profile;
    uint32_t queue; /* packets that may wait at a receiver, or be on their way there */
    double range_m;
    double loss;
    uint64_t latency_least_us, latency_most_us;
    uint64_t join_least_us, join_most_us; /* mesh: from starting a scan to being connected */
    uint64_t timeout_us;                  /* mesh: for the answer to a topology request */
} radio_settings_t;

typedef struct {
    uint64_t sent;     /* packets that firmware queued */
    uint64_t received; /* that firmware took */
    uint64_t lost;     /* for each receiver and attempt */
} radio_counts_t;

/* What somebody has chosen, and a new profile leaves alone. */
typedef struct {
    bool profile, latency, queue;
} radio_choices_t;

/* The world owns it. */
radio_t *radio_add(world_t *world);
radio_settings_t radio_defaults(radio_profile_id_t profile);
radio_choices_t *radio_choices(radio_t *radio);
/* What has been chosen stays; the rest follows the profile. */
radio_settings_t radio_settings_with(const radio_t *radio, radio_profile_id_t profile);
const radio_settings_t *radio_settings(const radio_t *radio);
bool radio_has_sketches(const radio_t *radio);
/* The profile may change only while nothing has been sent. */
void radio_configure(radio_t *radio, const radio_settings_t *settings);
radio_counts_t radio_counts(const radio_t *radio);
/* Whether a packet from one could reach the other now: directly, or over the mesh's tree. */
bool radio_connects(const device_t *from, const device_t *to);

/* From now on its firmware gets nothing from the air, only what it is fed. */
void radio_feed_only(radio_node_t *node);
void radio_feed(radio_node_t *node, const device_t *origin, const void *data, uint32_t size);

/* ---- Within a device's turn */

bool radio_broadcast(radio_node_t *node, const void *data, uint16_t size);
bool radio_send(radio_node_t *node, uint32_t to_id, const void *data, uint16_t size);
/* The next packet for the firmware, which must then be handed over; or NULL. */
packet_t *radio_receive(radio_node_t *node);
uint16_t radio_hand_over(radio_node_t *node, packet_t *packet, void *data, uint16_t capacity,
                         uint32_t *from_id);
/* Unless the node sifts, radio_receive() comes to the next two and an event. */
bool radio_sifts(const radio_node_t *node);
bool radio_has_arrival(const radio_node_t *node, uint64_t now_us);
packet_t *radio_take_arrival(radio_node_t *node);
uint8_t radio_status(const radio_node_t *node);
/* What will hold for the rest of the turn, so that an agent need not ask. */
typedef struct {
    uint64_t first_arrival_us; /* of what has been sent so far */
    uint64_t least_latency_us;
    uint16_t max_size;
    uint8_t send_room; /* so many broadcasts will be accepted */
} radio_outlook_t;

radio_outlook_t radio_outlook(radio_node_t *node);
/* The device has begun to wait for HAL_WAKE_RADIO. */
void radio_await(radio_node_t *node);

/* Lines of the processor's cache, for a node and the first inbox and neighbours that follow it. */
#define RADIO_NODE_LINES 5U
#define RADIO_FETCH_STEPS 3U

/* Asks the processor's cache for what the node's next turn will touch. Each step reads what the
 * one before has fetched. */
void radio_fetch(const radio_node_t *node, size_t step);
