/* The shape of a painlessMesh network: who joins whom, and when a link is given up.
 *
 * Each node has at most one uplink. Nothing here moves unless the node's firmware services the
 * mesh, but for WiFi noticing that its access point has gone.
 * Left out: mesh time; the time that news of a change takes to spread (routes are known at once);
 * and half-closed links (when one live end closes, so does the other). */
#pragma once

#include "radio_profile.h"

typedef struct mesh_node mesh_node_t;

/* One end of a TCP connection. */
typedef struct mesh_end mesh_end_t;
struct mesh_end {
    mesh_end_t *next;
    mesh_node_t *owner, *peer;
    mesh_end_t *far; /* NULL once the peer has lost power, which this end cannot know */
    packet_queue_t queue;
    uint64_t free_us;         /* when it can send again */
    uint64_t last_arrival_us; /* TCP keeps the order */
    uint64_t request_us;      /* when to ask for the peer's topology */
    uint64_t deadline_us;     /* for the answer, or 0 */
    bool asked, answered;     /* each waits for the owner's firmware */
};

struct mesh_node {
    alarm_t alarm;
    uint64_t tick_us;
    radio_node_t *node;
    mesh_end_t *ends, *spare_ends;
    mesh_end_t *uplink; /* one of the ends, or NULL */
    uint32_t end_count;
    uint32_t stability; /* 0 to 1000: how readily it leaves its mesh for another */
    bool scanning;
    uint64_t scan_us;   /* when the scan ends, or the next one starts */
    uint64_t beacon_us; /* when the uplink's access point was last heard */
    uint64_t draws;
};

/* The node's firmware runs the mesh's timers. */
void mesh_tree_service(mesh_node_t *mesh, uint64_t now_us);
/* WiFi's own watch on the uplink; to be called about once a second. */
void mesh_tree_listen_for_beacon(mesh_node_t *mesh, uint64_t now_us);
void mesh_tree_lose_power(mesh_node_t *mesh, uint64_t now_us);
/* The end that leads towards `to`, or NULL if it is in another tree. */
mesh_end_t *mesh_tree_route(const mesh_node_t *from, const mesh_node_t *to);
/* Whether TCP gets through now, which takes both directions. */
bool mesh_end_is_open(const mesh_end_t *end);
