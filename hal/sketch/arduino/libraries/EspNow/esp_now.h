/* ESP-NOW on an ESP32. In C++, the callbacks of every version of its core are taken. */
#ifndef SKETCH_ESP_NOW_H
#define SKETCH_ESP_NOW_H

#ifndef ESP32
#error "esp_now.h is for an ESP32; an ESP8266 has espnow.h"
#endif

#include "sketch_espnow.h"

#include <esp_wifi.h>

#define ESP_NOW_ETH_ALEN 6
#define ESP_NOW_KEY_LEN 16
#define ESP_NOW_MAX_DATA_LEN SKETCH_ESPNOW_MOST_BYTES
#define ESP_NOW_MAX_TOTAL_PEER_NUM SKETCH_ESPNOW_MOST_PEERS
#define ESP_NOW_MAX_ENCRYPT_PEER_NUM SKETCH_ESPNOW_MOST_ENCRYPTED

#define ESP_ERR_ESPNOW_BASE (ESP_ERR_WIFI_BASE + 100)
#define ESP_ERR_ESPNOW_NOT_INIT (ESP_ERR_ESPNOW_BASE + SKETCH_ESPNOW_NOT_INIT)
#define ESP_ERR_ESPNOW_ARG (ESP_ERR_ESPNOW_BASE + SKETCH_ESPNOW_ARG)
#define ESP_ERR_ESPNOW_NO_MEM (ESP_ERR_ESPNOW_BASE + SKETCH_ESPNOW_NO_MEM)
#define ESP_ERR_ESPNOW_FULL (ESP_ERR_ESPNOW_BASE + SKETCH_ESPNOW_FULL)
#define ESP_ERR_ESPNOW_NOT_FOUND (ESP_ERR_ESPNOW_BASE + SKETCH_ESPNOW_NOT_FOUND)
#define ESP_ERR_ESPNOW_INTERNAL (ESP_ERR_ESPNOW_BASE + SKETCH_ESPNOW_INTERNAL)
#define ESP_ERR_ESPNOW_EXIST (ESP_ERR_ESPNOW_BASE + SKETCH_ESPNOW_EXIST)
#define ESP_ERR_ESPNOW_IF (ESP_ERR_ESPNOW_BASE + SKETCH_ESPNOW_IF)
#define ESP_ERR_ESPNOW_CHAN (ESP_ERR_ESPNOW_BASE + SKETCH_ESPNOW_CHAN)

typedef enum {
    ESP_NOW_SEND_SUCCESS,
    ESP_NOW_SEND_FAIL
} esp_now_send_status_t;

typedef struct esp_now_peer_info {
    uint8_t peer_addr[ESP_NOW_ETH_ALEN];
    uint8_t lmk[ESP_NOW_KEY_LEN];
    uint8_t channel;
    wifi_interface_t ifidx;
    bool encrypt;
    void *priv;
} esp_now_peer_info_t;

typedef struct esp_now_peer_num {
    int total_num, encrypt_num;
} esp_now_peer_num_t;

typedef struct esp_now_recv_info {
    /* A callback that was cast from the older form takes this for the sender's address. That is
     * nonsense on a board too, but must be the same in each run. */
    uint32_t like_pointers[2];
    uint8_t *src_addr;
    wifi_pkt_rx_ctrl_t *rx_ctrl;
} esp_now_recv_info_t;

typedef struct {
    uint8_t *des_addr, *src_addr;
} wifi_tx_info_t;
typedef wifi_tx_info_t esp_now_send_info_t;

typedef void (*sketch_recv_mac_cb_t)(const uint8_t *mac, const uint8_t *data, int size);
typedef void (*sketch_recv_info_cb_t)(const esp_now_recv_info_t *info, const uint8_t *data,
                                      int size);
typedef void (*sketch_send_info_cb_t)(const esp_now_send_info_t *info,
                                      esp_now_send_status_t status);
typedef void (*esp_now_send_cb_t)(const uint8_t *mac, esp_now_send_status_t status);
#if defined(ESP_ARDUINO_VERSION_MAJOR) && ESP_ARDUINO_VERSION_MAJOR < 3
typedef sketch_recv_mac_cb_t esp_now_recv_cb_t;
#else
typedef sketch_recv_info_cb_t esp_now_recv_cb_t;
#endif

#ifdef __cplusplus
extern "C" {
#endif

esp_err_t esp_now_init(void);
esp_err_t esp_now_deinit(void);
esp_err_t esp_now_get_version(uint32_t *version);
esp_err_t esp_now_set_pmk(const uint8_t *key);
esp_err_t esp_now_send(const uint8_t *mac, const uint8_t *data, size_t size);
esp_err_t esp_now_add_peer(const esp_now_peer_info_t *peer);
esp_err_t esp_now_mod_peer(const esp_now_peer_info_t *peer);
esp_err_t esp_now_del_peer(const uint8_t *mac);
esp_err_t esp_now_get_peer(const uint8_t *mac, esp_now_peer_info_t *peer);
esp_err_t esp_now_fetch_peer(bool from_first, esp_now_peer_info_t *peer);
esp_err_t esp_now_get_peer_num(esp_now_peer_num_t *counts);
bool esp_now_is_peer_exist(const uint8_t *mac);
esp_err_t esp_now_register_recv_cb(esp_now_recv_cb_t callback);
esp_err_t esp_now_register_send_cb(esp_now_send_cb_t callback);
esp_err_t esp_now_unregister_recv_cb(void);
esp_err_t esp_now_unregister_send_cb(void);

/* At most one of the two is not NULL. */
esp_err_t sketch_espnow_on_received(sketch_recv_mac_cb_t with_mac, sketch_recv_info_cb_t with_info);
esp_err_t sketch_espnow_on_sent(esp_now_send_cb_t with_mac, sketch_send_info_cb_t with_info);

#ifdef __cplusplus
}

/* As templates they give way to the plain ones for NULL. */
extern "C++" {
template <int = 0> esp_err_t esp_now_register_recv_cb(sketch_recv_mac_cb_t callback) {
    return sketch_espnow_on_received(callback, nullptr);
}

template <int = 0> esp_err_t esp_now_register_recv_cb(sketch_recv_info_cb_t callback) {
    return sketch_espnow_on_received(nullptr, callback);
}

template <int = 0> esp_err_t esp_now_register_send_cb(sketch_send_info_cb_t callback) {
    return sketch_espnow_on_sent(nullptr, callback);
}
}
#endif

#endif
