/* What the painlessMesh look-alike needs of the mesh beyond its packets. */
#include "mesh_tree.h"

#define LOCK_PATIENCE_US 10000U

typedef struct {
    radio_node_t *node;
    uint32_t via;
    bool is_dead; /* it has lost power, and stays in the list until its link is given up */
} reached_t;

static void add_tree(GArray *reached, uint16_t capacity) {
    for (guint i = 0; i < MIN(reached->len, capacity); i++) {
        reached_t here = g_array_index(reached, reached_t, i);
        const radio_node_t *back = g_array_index(reached, reached_t, here.via).node;
        const mesh_node_t *mesh = here.node->state;
        for (const mesh_end_t *end = here.is_dead ? NULL : mesh->ends; end != NULL;
             end = end->next) {
            if (end->peer->node != back) {
                g_array_append_val(reached, ((reached_t){end->peer->node, i, end->far == NULL}));
            }
        }
    }
}

/* The other profiles have no relays. */
static void add_neighbours(GArray *reached, radio_node_t *node) {
    neighbours_t neighbours = radio_neighbours(node);
    for (uint32_t i = 0; i < neighbours.count; i++) {
        if (radio_obstacle(node, neighbours.nodes[i]) == NULL) {
            g_array_append_val(reached, ((reached_t){neighbours.nodes[i], 0, false}));
        }
    }
}

uint16_t mesh_view_nodes(device_t *device, void *nodes, uint16_t capacity) {
    radio_node_t *node = device->radio;
    g_autoptr(GArray) reached = g_array_new(FALSE, FALSE, sizeof(reached_t));
    g_array_append_val(reached, ((reached_t){node, 0, false}));
    if (node->listening && node->radio->settings.profile == RADIO_MESH) {
        add_tree(reached, capacity);
    } else if (node->listening) {
        add_neighbours(reached, node);
    }
    uint16_t count = (uint16_t)MIN(reached->len, capacity);
    for (uint16_t i = 0; i < count; i++) {
        const reached_t *one = &g_array_index(reached, reached_t, i);
        hal_mesh_node_t entry = {one->node->device->id, one->via};
        memcpy((hal_mesh_node_t *)nodes + i, &entry, sizeof entry);
    }
    return count;
}

bool mesh_view_unlock(device_t *device, uint32_t held_us) {
    radio_node_t *node = device->radio;
    uint32_t count = node->inbox.count;
    for (uint32_t i = 0; i < node->inbox.count;) {
        uint64_t arrival_us = inbox_at(&node->inbox, i)->arrival_us;
        if (arrival_us + held_us < device->now_us ||
            arrival_us + LOCK_PATIENCE_US >= device->now_us) {
            i++;
            continue;
        }
        packet_t *packet = inbox_remove(&node->inbox, i);
        radio_lose(&(hop_t){.from = world_device(device->world, packet->via)->radio,
                            .to = node,
                            .packet = packet,
                            .time_us = device->now_us},
                   "mesh lock held");
        packet_unref(&node->radio->pool, packet);
    }
    return node->inbox.count < count;
}
