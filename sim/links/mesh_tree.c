#include "mesh_tree.h"

#define SECONDS(count) ((count)*UINT64_C(1000000))
#define REQUEST_EVERY_US SECONDS(60)
#define RESCAN_ALONE_US SECONDS(15)
#define RESCAN_CONNECTED_US SECONDS(60)
#define BEACON_TIMEOUT_US SECONDS(6)

enum {
    STABILITY_STEP = 25,
    STABILITY_FULL = 1000,
};

static uint64_t next_draw(mesh_node_t *mesh) {
    uint64_t key = draw_key(mesh->node->radio->world->seed, DRAW_MESH, mesh->node->index);
    return draw(key, mesh->draws++);
}

static mesh_node_t *parent_of(const mesh_node_t *mesh) {
    return mesh->uplink != NULL && mesh->uplink->far != NULL ? mesh->uplink->peer : NULL;
}

static const mesh_node_t *root_of(const mesh_node_t *mesh) {
    while (parent_of(mesh) != NULL) {
        mesh = parent_of(mesh);
    }
    return mesh;
}

mesh_end_t *mesh_tree_route(const mesh_node_t *from, const mesh_node_t *to) {
    for (; parent_of(to) != NULL; to = parent_of(to)) {
        if (parent_of(to) == from) {
            return to->uplink->far;
        }
    }
    return to != from && to == root_of(from) ? from->uplink : NULL;
}

static bool can_talk(const radio_node_t *a, const radio_node_t *b) {
    return radio_obstacle(a, b) == NULL && radio_obstacle(b, a) == NULL;
}

bool mesh_end_is_open(const mesh_end_t *end) {
    return end->far != NULL && can_talk(end->owner->node, end->peer->node);
}

/* ---- Opening and closing links */

static void note_change(mesh_node_t *mesh, uint64_t now_us) {
    mesh->stability /= 2;
    for (mesh_end_t *end = mesh->ends; end != NULL; end = end->next) {
        end->request_us = now_us;
    }
}

static void trace_uplink(const mesh_node_t *child, const mesh_node_t *parent, uint64_t now_us,
                         bool up, const char *reason) {
    TRACE(&child->node->radio->world->trace, EVENT_TOPOLOGY, .time_us = now_us,
          .device = child->node->index, .peer = parent->node->index, .value = up, .name = reason);
}

static mesh_end_t *add_end(mesh_node_t *owner, mesh_node_t *peer, uint64_t now_us) {
    mesh_end_t *end = owner->spare_ends;
    if (end != NULL) {
        owner->spare_ends = end->next;
    } else {
        end = world_alloc(owner->node->radio->world, sizeof *end);
    }
    *end = (mesh_end_t){.next = owner->ends, .owner = owner, .peer = peer};
    owner->ends = end;
    owner->end_count++;
    note_change(owner, now_us);
    return end;
}

static void discard_queues(mesh_end_t *end, uint64_t now_us) {
    radio_node_t *node = end->owner->node;
    hop_t hop = {.from = node, .to = end->peer->node, .time_us = now_us};
    while ((hop.packet = packet_queue_pop(&end->queue)) != NULL) {
        radio_lose(&hop, "link closed");
        packet_unref(&node->radio->pool, hop.packet);
    }
    hop = (hop_t){.from = end->peer->node, .to = node, .time_us = now_us};
    for (uint32_t i = 0; i < node->inbox.count;) {
        if (inbox_at(&node->inbox, i)->packet->via != hop.from->index) {
            i++;
            continue;
        }
        hop.packet = inbox_remove(&node->inbox, i);
        radio_lose(&hop, "link closed");
        packet_unref(&node->radio->pool, hop.packet);
    }
}

static void remove_end(mesh_end_t *end, uint64_t now_us, const char *reason) {
    mesh_node_t *owner = end->owner;
    discard_queues(end, now_us);
    mesh_end_t **place = &owner->ends;
    while (*place != end) {
        place = &(*place)->next;
    }
    *place = end->next;
    end->next = owner->spare_ends;
    owner->spare_ends = end;
    owner->end_count--;
    if (owner->uplink == end) {
        trace_uplink(owner, end->peer, now_us, false, reason);
        owner->uplink = NULL;
        owner->scanning = false;
        owner->scan_us = now_us;
    }
    note_change(owner, now_us);
}

static void close_link(mesh_end_t *end, uint64_t now_us, const char *reason) {
    if (end->far != NULL) {
        remove_end(end->far, now_us, reason);
    }
    remove_end(end, now_us, reason);
}

static void close_dead_link(mesh_node_t *owner, const mesh_node_t *peer, uint64_t now_us) {
    for (mesh_end_t *end = owner->ends; end != NULL; end = end->next) {
        if (end->peer == peer) {
            close_link(end, now_us, "replaced");
            return;
        }
    }
}

static void join(mesh_node_t *child, mesh_node_t *parent, uint64_t now_us) {
    close_dead_link(parent, child, now_us);
    close_dead_link(child, parent, now_us);
    child->uplink = add_end(child, parent, now_us);
    child->uplink->far = add_end(parent, child, now_us);
    child->uplink->far->far = child->uplink;
    child->beacon_us = now_us;
    trace_uplink(child, parent, now_us, true, "joined");
}

void mesh_tree_lose_power(mesh_node_t *mesh, uint64_t now_us) {
    while (mesh->ends != NULL) {
        if (mesh->ends->far != NULL) {
            mesh->ends->far->far = NULL;
        }
        remove_end(mesh->ends, now_us, "power off");
    }
    mesh->scanning = false;
    mesh->scan_us = 0;
    mesh->stability = 0;
}

void mesh_tree_listen_for_beacon(mesh_node_t *mesh, uint64_t now_us) {
    if (mesh->uplink == NULL || mesh_end_is_open(mesh->uplink)) {
        mesh->beacon_us = now_us;
    } else if (now_us >= mesh->beacon_us + BEACON_TIMEOUT_US) {
        close_link(mesh->uplink, now_us, "access point lost");
    }
}

/* ---- Scanning */

/* The strongest access point of another mesh that has room, or NULL. */
static mesh_node_t *best_stranger(mesh_node_t *mesh) {
    const mesh_node_t *root = root_of(mesh);
    neighbours_t neighbours = radio_neighbours(mesh->node);
    uint64_t fading = next_draw(mesh);
    mesh_node_t *best = NULL;
    double best_path_loss = 0;
    for (uint32_t i = 0; i < neighbours.count; i++) {
        const radio_node_t *node = neighbours.nodes[i];
        mesh_node_t *other = node->state;
        /* Signals fade by a few dB, so of two that are equally far either may win. */
        double path_loss = (distance_squared(mesh->node->device, node->device) + 0.01) *
                           (double)draw_between(draw(fading, node->index), 100, 200);
        if ((best == NULL || path_loss < best_path_loss) && can_talk(mesh->node, node) &&
            other->end_count - (other->uplink != NULL) < node->device->board->mesh_children &&
            root_of(other) != root) {
            best = other;
            best_path_loss = path_loss;
        }
    }
    return best;
}

static uint64_t tree_size(const mesh_node_t *mesh) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_ptr_array_add(found, (mesh_node_t *)root_of(mesh));
    for (guint i = 0; i < found->len; i++) {
        const mesh_node_t *member = found->pdata[i];
        for (const mesh_end_t *end = member->ends; end != NULL; end = end->next) {
            if (end != member->uplink && end->far != NULL) {
                g_ptr_array_add(found, end->peer);
            }
        }
    }
    return found->len;
}

static void grow_stable(mesh_node_t *mesh) {
    mesh->stability = MIN(mesh->stability + STABILITY_STEP, STABILITY_FULL);
}

static void end_scan(mesh_node_t *mesh, uint64_t now_us) {
    mesh_node_t *stranger = best_stranger(mesh);
    if (stranger == NULL) {
        grow_stable(mesh);
    } else if (mesh->uplink == NULL) {
        join(mesh, stranger, now_us);
    } else if (draw_between(next_draw(mesh), 0, STABILITY_FULL - 1) <
               mesh->stability / (2 * (1 + tree_size(mesh)))) {
        close_link(mesh->uplink, now_us, "leaving for another mesh");
        return;
    }
    mesh->scanning = false;
    mesh->scan_us = now_us + (mesh->end_count == 0 ? RESCAN_ALONE_US : RESCAN_CONNECTED_US);
}

/* ---- Liveness */

static uint64_t timeout_us(const radio_node_t *node) {
    return node->wifi != NULL && node->wifi->own.mesh_timeout_ms != 0
               ? node->wifi->own.mesh_timeout_ms * UINT64_C(1000)
               : node->radio->settings.timeout_us;
}

static void keep_alive(mesh_end_t *end, uint64_t now_us) {
    /* An overdue timer fires before the answer that waits behind it is read. */
    if (end->deadline_us != 0 && now_us >= end->deadline_us) {
        close_link(end, now_us, "timed out");
        return;
    }
    if (end->answered) {
        end->answered = false;
        end->deadline_us = 0;
        grow_stable(end->owner);
    }
    if (end->asked && mesh_end_is_open(end)) {
        end->asked = false;
        end->far->answered = true;
    }
    if (end->deadline_us == 0 && now_us >= end->request_us) {
        end->request_us = now_us + REQUEST_EVERY_US;
        end->deadline_us = now_us + timeout_us(end->owner->node);
        if (end->far != NULL) {
            end->far->asked = true;
        }
    }
}

void mesh_tree_service(mesh_node_t *mesh, uint64_t now_us) {
    for (mesh_end_t *end = mesh->ends, *next = NULL; end != NULL; end = next) {
        next = end->next;
        keep_alive(end, now_us);
    }
    if (mesh->scanning && now_us >= mesh->scan_us) {
        end_scan(mesh, now_us);
    }
    if (!mesh->scanning && now_us >= mesh->scan_us) {
        const radio_settings_t *settings = &mesh->node->radio->settings;
        mesh->scanning = true;
        mesh->scan_us =
            now_us + draw_between(next_draw(mesh), settings->join_least_us, settings->join_most_us);
    }
}
