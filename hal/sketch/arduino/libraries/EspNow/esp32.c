#ifdef ESP32
#include "esp_now.h"

#include <string.h>

static sketch_recv_mac_cb_t receive_with_mac;
static sketch_recv_info_cb_t receive_with_info;
static esp_now_send_cb_t sent_with_mac;
static sketch_send_info_cb_t sent_with_info;

static esp_err_t error_of(sketch_espnow_result_t result) {
    return result == SKETCH_ESPNOW_OK ? ESP_OK : ESP_ERR_ESPNOW_BASE + (esp_err_t)result;
}

static esp_err_t if_started(void) {
    return sketch_espnow.is_started ? ESP_OK : ESP_ERR_ESPNOW_NOT_INIT;
}

esp_err_t esp_now_init(void) {
    return error_of(sketch_espnow_start());
}

esp_err_t esp_now_deinit(void) {
    sketch_espnow_stop();
    return ESP_OK;
}

esp_err_t esp_now_get_version(uint32_t *version) {
    *version = 1;
    return ESP_OK;
}

esp_err_t esp_now_set_pmk(const uint8_t *key) {
    SKETCH_NOTE("ESP-NOW's keys are not checked here");
    return key != NULL ? if_started() : ESP_ERR_ESPNOW_ARG;
}

esp_err_t esp_now_send(const uint8_t *mac, const uint8_t *data, size_t size) {
    return error_of(sketch_espnow_send(mac, data, size));
}

/* ---- Peers */

static sketch_espnow_peer_t peer_of(const esp_now_peer_info_t *info) {
    sketch_espnow_peer_t peer = {.channel = info->channel,
                                 .interface = info->ifidx == WIFI_IF_AP ? SKETCH_WIFI_HOST
                                                                        : SKETCH_WIFI_STATION,
                                 .is_encrypted = info->encrypt};
    memcpy(peer.mac, info->peer_addr, sizeof peer.mac);
    return peer;
}

static esp_err_t describe(const sketch_espnow_peer_t *peer, esp_now_peer_info_t *info) {
    if (peer == NULL) {
        return sketch_espnow.is_started ? ESP_ERR_ESPNOW_NOT_FOUND : ESP_ERR_ESPNOW_NOT_INIT;
    }
    *info = (esp_now_peer_info_t){.channel = peer->channel,
                                  .ifidx = peer->interface == SKETCH_WIFI_HOST ? WIFI_IF_AP
                                                                               : WIFI_IF_STA,
                                  .encrypt = peer->is_encrypted};
    memcpy(info->peer_addr, peer->mac, sizeof peer->mac);
    return ESP_OK;
}

esp_err_t esp_now_add_peer(const esp_now_peer_info_t *peer) {
    if (peer == NULL || (unsigned)peer->ifidx > WIFI_IF_AP) {
        return ESP_ERR_ESPNOW_ARG;
    }
    sketch_espnow_peer_t own = peer_of(peer);
    return error_of(sketch_espnow_add(&own));
}

esp_err_t esp_now_mod_peer(const esp_now_peer_info_t *peer) {
    esp_err_t error = peer != NULL ? esp_now_del_peer(peer->peer_addr) : ESP_ERR_ESPNOW_ARG;
    return error == ESP_OK ? esp_now_add_peer(peer) : error;
}

esp_err_t esp_now_del_peer(const uint8_t *mac) {
    return error_of(sketch_espnow_remove(mac));
}

esp_err_t esp_now_get_peer(const uint8_t *mac, esp_now_peer_info_t *peer) {
    return describe(sketch_espnow_peer(mac), peer);
}

/* It passes over the addresses of groups. */
esp_err_t esp_now_fetch_peer(bool from_first, esp_now_peer_info_t *peer) {
    static uint8_t next;
    next = from_first ? 0 : next;
    while (next < sketch_espnow.peer_count && (sketch_espnow.peers[next].mac[0] & 1) != 0) {
        next++;
    }
    return describe(next < sketch_espnow.peer_count ? &sketch_espnow.peers[next++] : NULL, peer);
}

esp_err_t esp_now_get_peer_num(esp_now_peer_num_t *counts) {
    *counts = (esp_now_peer_num_t){sketch_espnow.peer_count, sketch_espnow_encrypted_peers()};
    return if_started();
}

bool esp_now_is_peer_exist(const uint8_t *mac) {
    sketch_point();
    return sketch_espnow_peer(mac) != NULL;
}

/* ---- Callbacks */

static void tell_received(hal_station_t *from, uint8_t *data, uint8_t size) {
    wifi_pkt_rx_ctrl_t signal = {from->rssi, sketch_wifi()->channel};
    if (receive_with_mac != NULL) {
        receive_with_mac(from->mac, data, size);
    } else if (receive_with_info != NULL) {
        receive_with_info(&(esp_now_recv_info_t){.src_addr = from->mac, .rx_ctrl = &signal}, data,
                          size);
    }
}

static void tell_sent(uint8_t *mac, bool is_acked) {
    esp_now_send_status_t status = is_acked ? ESP_NOW_SEND_SUCCESS : ESP_NOW_SEND_FAIL;
    if (sent_with_mac != NULL) {
        sent_with_mac(mac, status);
    } else if (sent_with_info != NULL) {
        sent_with_info(&(esp_now_send_info_t){mac, sketch_wifi()->own.mac}, status);
    }
}

esp_err_t sketch_espnow_on_received(sketch_recv_mac_cb_t with_mac,
                                    sketch_recv_info_cb_t with_info) {
    receive_with_mac = with_mac;
    receive_with_info = with_info;
    sketch_espnow.on_received = sketch_espnow.is_started ? tell_received : NULL;
    return if_started();
}

esp_err_t sketch_espnow_on_sent(esp_now_send_cb_t with_mac, sketch_send_info_cb_t with_info) {
    sent_with_mac = with_mac;
    sent_with_info = with_info;
    sketch_espnow.on_sent = sketch_espnow.is_started ? tell_sent : NULL;
    return if_started();
}

esp_err_t esp_now_register_recv_cb(esp_now_recv_cb_t callback) {
#if defined(ESP_ARDUINO_VERSION_MAJOR) && ESP_ARDUINO_VERSION_MAJOR < 3
    return sketch_espnow_on_received(callback, NULL);
#else
    return sketch_espnow_on_received(NULL, callback);
#endif
}

esp_err_t esp_now_register_send_cb(esp_now_send_cb_t callback) {
    return sketch_espnow_on_sent(callback, NULL);
}

esp_err_t esp_now_unregister_recv_cb(void) {
    return esp_now_register_recv_cb(NULL);
}

esp_err_t esp_now_unregister_send_cb(void) {
    return esp_now_register_send_cb(NULL);
}
#endif
