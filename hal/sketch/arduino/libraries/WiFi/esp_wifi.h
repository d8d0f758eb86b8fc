/* The calls of the ESP32's SDK that sketches make beside WiFi.h. Both interfaces have one address.
 */
#ifndef SKETCH_ESP_WIFI_H
#define SKETCH_ESP_WIFI_H

#ifndef ESP32
#error "esp_wifi.h is for an ESP32"
#endif

#include "sketch_wifi.h"

#include <esp_err.h>

#define ESP_ERR_WIFI_NOT_INIT (ESP_ERR_WIFI_BASE + 1)
#define ESP_ERR_WIFI_NOT_STARTED (ESP_ERR_WIFI_BASE + 2)
#define ESP_ERR_WIFI_MAC (ESP_ERR_WIFI_BASE + 9)
#define MACSTR "%02x:%02x:%02x:%02x:%02x:%02x"
#define MAC2STR(mac) (mac)[0], (mac)[1], (mac)[2], (mac)[3], (mac)[4], (mac)[5]
#define ESP_IF_WIFI_STA WIFI_IF_STA
#define ESP_IF_WIFI_AP WIFI_IF_AP

// clang-format off
typedef enum { WIFI_MODE_NULL, WIFI_MODE_STA, WIFI_MODE_AP, WIFI_MODE_APSTA } wifi_mode_t;
typedef enum { WIFI_IF_STA, WIFI_IF_AP } wifi_interface_t;
typedef enum { WIFI_SECOND_CHAN_NONE } wifi_second_chan_t;
typedef enum { WIFI_PS_NONE, WIFI_PS_MIN_MODEM, WIFI_PS_MAX_MODEM } wifi_ps_type_t;
typedef enum { WIFI_AUTH_OPEN, WIFI_AUTH_WEP, WIFI_AUTH_WPA_PSK, WIFI_AUTH_WPA2_PSK,
               WIFI_AUTH_WPA_WPA2_PSK, WIFI_AUTH_WPA2_ENTERPRISE, WIFI_AUTH_WPA3_PSK,
               WIFI_AUTH_WPA2_WPA3_PSK, WIFI_AUTH_WAPI_PSK } wifi_auth_mode_t;
typedef enum { ESP_MAC_WIFI_STA, ESP_MAC_WIFI_SOFTAP } esp_mac_type_t;
// clang-format on

typedef struct {
    int rssi;
    unsigned channel;
} wifi_pkt_rx_ctrl_t;

#ifdef __cplusplus
extern "C" {
#endif

esp_err_t esp_wifi_start(void);
esp_err_t esp_wifi_stop(void);
esp_err_t esp_wifi_disconnect(void);
esp_err_t esp_wifi_set_mode(wifi_mode_t mode);
esp_err_t esp_wifi_get_mode(wifi_mode_t *mode);
esp_err_t esp_wifi_set_channel(uint8_t channel, wifi_second_chan_t second);
esp_err_t esp_wifi_get_channel(uint8_t *channel, wifi_second_chan_t *second);
esp_err_t esp_wifi_set_mac(wifi_interface_t interface, const uint8_t *mac);
esp_err_t esp_wifi_get_mac(wifi_interface_t interface, uint8_t *mac);
esp_err_t esp_read_mac(uint8_t *mac, esp_mac_type_t type);
esp_err_t esp_wifi_set_ps(wifi_ps_type_t saving);
esp_err_t esp_wifi_set_max_tx_power(int8_t power);
/* Sketches turn it on around a change of channel. No call here hands over the frames. */
esp_err_t esp_wifi_set_promiscuous(bool is_on);

#ifdef __cplusplus
}
#endif

#endif
