#include "sketch_mesh.h"

#include <stdlib.h>
#include <string.h>

#define MOST_NODES 256U
#define MOST_BYTES 4400U
#define SURVEY_MS 50U
#define FIRST_SYNC_MS 200U
#define SYNC_MS 60000U
#define NEWEST HAL_VERSION(1, 5, 4)

/* A packet is a message's text, unless its first byte is 0. */
enum {
    CONTROL_EMPTY_TEXT,
    CONTROL_PING,
    CONTROL_PONG,
};

typedef struct {
    uint8_t zero, kind;
    uint8_t time_us[4];
} control_t;

static struct {
    sketch_mesh_listener_t listener; /* NULL unless it has started */
    void *owner;
    uint32_t version;
    bool is_running;
    uint8_t locks;
    uint32_t locked_us, surveyed_ms, sync_ms;
    uint16_t count, links;
    sketch_mesh_node_t nodes[MOST_NODES];
} mesh;

static void tell(sketch_mesh_event_t event, uint32_t node, int32_t amount, const char *text) {
    if (mesh.listener != NULL) {
        mesh.listener(mesh.owner, event, node, amount, text);
    }
}

static uint32_t id_of_mac(const uint8_t *mac) {
    return (uint32_t)mac[2] << 24 | (uint32_t)mac[3] << 16 | (uint32_t)mac[4] << 8 | mac[5];
}

static hal_station_t station_of(uint32_t device_id) {
    hal_station_t station = {.id = device_id};
    hal_wifi_find(HAL_FIND_ID, &station);
    return station;
}

uint32_t sketch_mesh_own_id(void) {
    return id_of_mac(sketch_wifi()->own.mac);
}

/* ---- Versions */

static bool is_version(uint32_t first, uint32_t last) {
    return mesh.version >= first && mesh.version <= last;
}

static void lock_in(uint32_t first, uint32_t last) {
    if (is_version(first, last) && mesh.locks++ == 0) {
        mesh.locked_us = hal_micros();
    }
}

/* Only on an ESP32 does TCP run beside the sketch, and need the lock. */
static void unlock_in(uint32_t first, uint32_t last) {
    if (!is_version(first, last) || mesh.locks == 0 || --mesh.locks > 0) {
        return;
    }
#ifdef ESP32
    if (hal_mesh_unlock(hal_micros() - mesh.locked_us)) {
        SKETCH_NOTE("painlessMesh 1.3.3 to 1.4.7 lose the messages that come while a callback or a "
                    "task takes over 10 ms");
    }
#endif
}

void sketch_mesh_begin_update(void) {
    lock_in(HAL_VERSION(1, 4, 1), HAL_VERSION(1, 4, 7));
}

void sketch_mesh_end_update(void) {
    unlock_in(HAL_VERSION(1, 4, 1), HAL_VERSION(1, 4, 7));
}

/* ---- Who is there */

static bool is_neighbour(const sketch_mesh_node_t *nodes, uint16_t count, uint32_t id) {
    for (uint16_t i = 1; i < count && nodes[i].via == 0; i++) {
        if (nodes[i].id == id) {
            return true;
        }
    }
    return false;
}

static void tell_neighbours(sketch_mesh_event_t event, const sketch_mesh_node_t *nodes,
                            uint16_t count, const sketch_mesh_node_t *but, uint16_t but_count) {
    for (uint16_t i = 1; i < count && nodes[i].via == 0; i++) {
        if (!is_neighbour(but, but_count, nodes[i].id)) {
            tell(event, nodes[i].id, 0, NULL);
        }
    }
}

static void survey(void) {
    static hal_mesh_node_t seen[MOST_NODES];
    static sketch_mesh_node_t old[MOST_NODES];
    uint16_t count = hal_mesh_nodes(seen, MOST_NODES);
    uint16_t old_count = mesh.count;
    bool is_same = count == old_count;
    mesh.surveyed_ms = hal_millis();
    for (uint16_t i = 0; is_same && i < count; i++) {
        is_same = seen[i].id == mesh.nodes[i].device_id && seen[i].via == mesh.nodes[i].via;
    }
    if (is_same) {
        return;
    }
    if (count == MOST_NODES) {
        SKETCH_NOTE("painlessMesh knows only the nearest 255 nodes here");
    }
    memcpy(old, mesh.nodes, old_count * sizeof *old);
    mesh.count = count;
    mesh.links = 0;
    for (uint16_t i = 0; i < count; i++) {
        hal_station_t station = station_of(seen[i].id);
        mesh.nodes[i] =
            (sketch_mesh_node_t){id_of_mac(station.mac), seen[i].id, (uint16_t)seen[i].via};
        mesh.links += i > 0 && seen[i].via == 0;
    }
    mesh.sync_ms = mesh.surveyed_ms + FIRST_SYNC_MS;
    tell_neighbours(SKETCH_MESH_DROPPED_CONNECTION, old, old_count, mesh.nodes, count);
    tell_neighbours(SKETCH_MESH_NEW_CONNECTION, mesh.nodes, count, old, old_count);
    tell(SKETCH_MESH_CHANGE, 0, 0, NULL);
}

const sketch_mesh_node_t *sketch_mesh_nodes(uint16_t *count) {
    sketch_point();
    *count = mesh.count;
    return mesh.nodes;
}

const sketch_mesh_node_t *sketch_mesh_find(uint32_t id) {
    sketch_point();
    for (uint16_t i = 1; i < mesh.count; i++) {
        if (mesh.nodes[i].id == id) {
            return &mesh.nodes[i];
        }
    }
    return NULL;
}

/* ---- Time */

uint32_t sketch_mesh_time_us(void) {
    sketch_point();
    return hal_micros() + sketch_wifi()->own.mesh_offset_us;
}

/* At each link the smaller side takes the other's time, and of two alike the one with the lower id.
 * So all end up with that of the node that has no larger side. */
static const sketch_mesh_node_t *find_timekeeper(void) {
    uint16_t behind[MOST_NODES] = {0};
    uint16_t keeper = 0;
    for (uint16_t i = mesh.count; i-- > 1;) {
        behind[mesh.nodes[i].via] += ++behind[i];
    }
    for (uint16_t i = 1; i < mesh.count; i++) {
        bool wins = 2 * behind[i] > mesh.count ||
                    (2 * behind[i] == mesh.count && mesh.nodes[i].id > mesh.nodes[keeper].id);
        keeper = mesh.nodes[i].via == keeper && wins ? i : keeper;
    }
    return &mesh.nodes[keeper];
}

static void synchronise(void) {
    const sketch_mesh_node_t *keeper = find_timekeeper();
    hal_station_t *own = &sketch_wifi()->own;
    hal_station_t station = station_of(keeper->device_id);
    int32_t step_us = (int32_t)(station.mesh_time_us - hal_micros() - own->mesh_offset_us);
    mesh.sync_ms += SYNC_MS;
    if (keeper != mesh.nodes && station.mesh_key == own->mesh_key) {
        own->mesh_offset_us += (uint32_t)step_us;
        sketch_wifi_apply();
        tell(SKETCH_MESH_TIME_ADJUSTED, 0, step_us, NULL);
    }
}

/* ---- Messages */

/* To all if `device_id` is 0. */
static bool send_bytes(uint32_t device_id, const void *bytes, size_t size) {
    if (size > MOST_BYTES) {
        SKETCH_NOTE("a message of painlessMesh has at most 4400 bytes here");
        return false;
    }
    return mesh.listener != NULL &&
           (device_id != 0 ? hal_radio_send(device_id, bytes, (uint16_t)size)
                           : hal_radio_broadcast(bytes, (uint16_t)size));
}

static bool send_text(uint32_t device_id, const char *text) {
    return *text != '\0' ? send_bytes(device_id, text, strlen(text))
                         : send_bytes(device_id, &(control_t){0}, sizeof(control_t));
}

bool sketch_mesh_broadcast(const char *text) {
    sketch_point();
    return mesh.count > 1 && send_text(0, text);
}

bool sketch_mesh_send(uint32_t to, const char *text) {
    const sketch_mesh_node_t *node = sketch_mesh_find(to);
    return node != NULL && send_text(node->device_id, text);
}

bool sketch_mesh_measure_delay(uint32_t to) {
    const sketch_mesh_node_t *node = sketch_mesh_find(to);
    control_t ping = {.kind = CONTROL_PING};
    uint32_t now_us = hal_micros();
    memcpy(ping.time_us, &now_us, sizeof now_us);
    return node != NULL && send_bytes(node->device_id, &ping, sizeof ping);
}

static void take_control(const hal_station_t *from, control_t control) {
    uint32_t sent_us = 0;
    memcpy(&sent_us, control.time_us, sizeof sent_us);
    if (control.kind == CONTROL_PING) {
        control.kind = CONTROL_PONG;
        send_bytes(from->id, &control, sizeof control);
    } else if (control.kind == CONTROL_PONG) {
        tell(SKETCH_MESH_DELAY_MEASURED, id_of_mac(from->mac),
             (int32_t)((hal_micros() - sent_us) / 2), NULL);
    } else {
        tell(SKETCH_MESH_MESSAGE, id_of_mac(from->mac), 0, "");
    }
}

static bool take_message(void) {
    static union {
        char text[MOST_BYTES + 1];
        control_t control;
    } packet;
    uint32_t device_id = 0;
    uint16_t size = hal_radio_receive(packet.text, MOST_BYTES, &device_id);
    if (size == 0) {
        return false;
    }
    hal_station_t from = station_of(device_id);
    packet.text[size] = '\0';
    if (sketch_mesh_find(id_of_mac(from.mac)) == NULL) {
        survey();
    }
    if (packet.control.zero == 0 && size == sizeof packet.control) {
        take_control(&from, packet.control);
    } else {
        tell(SKETCH_MESH_MESSAGE, id_of_mac(from.mac), 0, packet.text);
    }
    return true;
}

/* ---- Running */

void sketch_mesh_run(void) {
    if (mesh.listener == NULL || mesh.is_running) {
        return;
    }
    mesh.is_running = true;
    lock_in(HAL_VERSION(1, 3, 3), HAL_VERSION(1, 4, 0));
    /* A pass takes a message for each link. */
    for (uint16_t taken = 1; take_message() && taken < mesh.links; taken++) {
    }
    uint32_t now_ms = hal_millis();
    if (now_ms - mesh.surveyed_ms >= SURVEY_MS) {
        survey();
    }
    if (mesh.count > 1 && (int32_t)(now_ms - mesh.sync_ms) >= 0) {
        synchronise();
    }
    unlock_in(HAL_VERSION(1, 3, 3), HAL_VERSION(1, 4, 0));
    mesh.is_running = false;
}

void sketch_mesh_start(const char *name, const char *password, uint16_t port, uint8_t channel,
                       sketch_mesh_listener_t listener, void *owner) {
    sketch_wifi_t *wifi = sketch_wifi();
    uint32_t version = hal_library_version(HAL_LIBRARY_MESH);
    if (mesh.listener != NULL && mesh.owner != owner) {
        SKETCH_FAIL("a device runs one painlessMesh at a time");
    }
    mesh.version = version != 0 ? version : NEWEST;
    mesh.listener = listener;
    mesh.owner = owner;
    mesh.nodes[0] = (sketch_mesh_node_t){sketch_mesh_own_id(), wifi->own.id, 0};
    mesh.count = 1;
    wifi->own.profile = HAL_PROFILE_MESH;
    wifi->own.mesh_key = (sketch_wifi_key(name) * 31 + sketch_wifi_key(password) + 2U * port) | 1;
    /* Later ones queue for as long as the heap lasts, which is about so many. */
    wifi->own.mesh_queue = is_version(0, HAL_VERSION(1, 4, 7)) ? 0 : 500;
    wifi->own.mesh_timeout_ms = is_version(HAL_VERSION(1, 4, 1), HAL_VERSION(1, 4, 4)) ? 5000 : 0;
    sketch_wifi_leave();
    if (!sketch_wifi_set_channel(channel)) {
        SKETCH_FAIL("painlessMesh needs a channel from 1 to 13");
    }
    sketch_wifi_set_mode(SKETCH_WIFI_STATION | SKETCH_WIFI_HOST);
    if (wifi->profile != HAL_PROFILE_MESH) {
        SKETCH_NOTE("the radio's profile is not 'mesh', so painlessMesh has no relays");
    }
}

void sketch_mesh_stop(void) {
    mesh.listener = NULL;
    mesh.count = mesh.count > 0;
    sketch_wifi()->own.mesh_key = 0;
    sketch_wifi_set_mode(0);
}
