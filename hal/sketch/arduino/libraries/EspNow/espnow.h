/* ESP-NOW on an ESP8266. A call that fails returns -1. */
#ifndef SKETCH_ESPNOW_8266_H
#define SKETCH_ESPNOW_8266_H

#ifndef ESP8266
#error "espnow.h is for an ESP8266; an ESP32 has esp_now.h"
#endif

#include "sketch_espnow.h"

enum esp_now_role {
    ESP_NOW_ROLE_IDLE,
    ESP_NOW_ROLE_CONTROLLER,
    ESP_NOW_ROLE_SLAVE,
    ESP_NOW_ROLE_COMBO,
    ESP_NOW_ROLE_MAX
};

typedef void (*esp_now_recv_cb_t)(uint8_t *mac, uint8_t *data, uint8_t size);
typedef void (*esp_now_send_cb_t)(uint8_t *mac, uint8_t status);

#ifdef __cplusplus
extern "C" {
#endif

int esp_now_init(void);
int esp_now_deinit(void);
/* A role chooses the interface to send from, and here both have one address. */
int esp_now_set_self_role(uint8_t role);
int esp_now_get_self_role(void);
int esp_now_set_kok(const uint8_t *key, uint8_t size);
int esp_now_send(const uint8_t *mac, const uint8_t *data, int size);
int esp_now_add_peer(const uint8_t *mac, uint8_t role, uint8_t channel, const uint8_t *key,
                     uint8_t key_size);
int esp_now_del_peer(const uint8_t *mac);
int esp_now_is_peer_exist(const uint8_t *mac);
int esp_now_set_peer_role(const uint8_t *mac, uint8_t role);
int esp_now_get_peer_role(const uint8_t *mac);
int esp_now_set_peer_channel(const uint8_t *mac, uint8_t channel);
int esp_now_get_peer_channel(const uint8_t *mac);
uint8_t *esp_now_fetch_peer(bool from_first);
int esp_now_get_cnt_info(uint8_t *all, uint8_t *encrypted);
int esp_now_register_recv_cb(esp_now_recv_cb_t callback);
int esp_now_register_send_cb(esp_now_send_cb_t callback);
int esp_now_unregister_recv_cb(void);
int esp_now_unregister_send_cb(void);

#ifdef __cplusplus
}
#endif

#endif
