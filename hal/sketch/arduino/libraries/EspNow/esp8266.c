#ifdef ESP8266
#include "espnow.h"

#include <string.h>

static esp_now_recv_cb_t on_received;
static esp_now_send_cb_t on_sent;
static uint8_t own_role;

static int error_unless(bool is_good) {
    return is_good ? 0 : -1;
}

int esp_now_init(void) {
    return error_unless(sketch_espnow_start() == SKETCH_ESPNOW_OK);
}

int esp_now_deinit(void) {
    sketch_espnow_stop();
    return 0;
}

int esp_now_set_self_role(uint8_t role) {
    own_role = role < ESP_NOW_ROLE_MAX ? role : own_role;
    return error_unless(role == own_role);
}

int esp_now_get_self_role(void) {
    return own_role;
}

int esp_now_set_kok(const uint8_t *key, uint8_t size) {
    SKETCH_NOTE("ESP-NOW's keys are not checked here");
    return error_unless(key != NULL && size == 16);
}

int esp_now_send(const uint8_t *mac, const uint8_t *data, int size) {
    return error_unless(sketch_espnow_send(mac, data, (size_t)size) == SKETCH_ESPNOW_OK);
}

/* ---- Peers. Their role and channel are only kept, as on the chip. */

int esp_now_add_peer(const uint8_t *mac, uint8_t role, uint8_t channel, const uint8_t *key,
                     uint8_t key_size) {
    sketch_espnow_peer_t peer = {
        .channel = channel, .role = role, .is_encrypted = key != NULL && key_size > 0};
    if (mac == NULL) {
        return -1;
    }
    memcpy(peer.mac, mac, sizeof peer.mac);
    return error_unless(sketch_espnow_add(&peer) == SKETCH_ESPNOW_OK);
}

int esp_now_del_peer(const uint8_t *mac) {
    return error_unless(sketch_espnow_remove(mac) == SKETCH_ESPNOW_OK);
}

int esp_now_is_peer_exist(const uint8_t *mac) {
    return sketch_espnow_peer(mac) != NULL;
}

int esp_now_set_peer_role(const uint8_t *mac, uint8_t role) {
    sketch_espnow_peer_t *peer = sketch_espnow_peer(mac);
    return peer != NULL ? (peer->role = role, 0) : -1;
}

int esp_now_get_peer_role(const uint8_t *mac) {
    const sketch_espnow_peer_t *peer = sketch_espnow_peer(mac);
    return peer != NULL ? peer->role : -1;
}

int esp_now_set_peer_channel(const uint8_t *mac, uint8_t channel) {
    sketch_espnow_peer_t *peer = sketch_espnow_peer(mac);
    return peer != NULL ? (peer->channel = channel, 0) : -1;
}

int esp_now_get_peer_channel(const uint8_t *mac) {
    const sketch_espnow_peer_t *peer = sketch_espnow_peer(mac);
    return peer != NULL ? peer->channel : -1;
}

uint8_t *esp_now_fetch_peer(bool from_first) {
    static uint8_t next;
    next = from_first ? 0 : next;
    return next < sketch_espnow.peer_count ? sketch_espnow.peers[next++].mac : NULL;
}

int esp_now_get_cnt_info(uint8_t *all, uint8_t *encrypted) {
    *all = sketch_espnow.peer_count;
    *encrypted = sketch_espnow_encrypted_peers();
    return error_unless(sketch_espnow.is_started);
}

/* ---- Callbacks */

static void tell_received(hal_station_t *from, uint8_t *data, uint8_t size) {
    on_received(from->mac, data, size);
}

static void tell_sent(uint8_t *mac, bool is_acked) {
    on_sent(mac, !is_acked);
}

int esp_now_register_recv_cb(esp_now_recv_cb_t callback) {
    on_received = callback;
    sketch_espnow.on_received = sketch_espnow.is_started && callback != NULL ? tell_received : NULL;
    return error_unless(sketch_espnow.is_started);
}

int esp_now_register_send_cb(esp_now_send_cb_t callback) {
    on_sent = callback;
    sketch_espnow.on_sent = sketch_espnow.is_started && callback != NULL ? tell_sent : NULL;
    return error_unless(sketch_espnow.is_started);
}

int esp_now_unregister_recv_cb(void) {
    return esp_now_register_recv_cb(NULL);
}

int esp_now_unregister_send_cb(void) {
    return esp_now_register_send_cb(NULL);
}
#endif
