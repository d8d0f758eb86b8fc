#include <string.h>

#ifdef ESP32
#include "esp_wifi.h"

static esp_err_t set_stopped(bool is_stopped) {
    if (sketch_wifi()->mode == 0) {
        return ESP_ERR_WIFI_NOT_INIT;
    }
    sketch_wifi()->is_stopped = is_stopped;
    sketch_wifi_apply();
    return ESP_OK;
}

esp_err_t esp_wifi_start(void) {
    return set_stopped(false);
}

esp_err_t esp_wifi_stop(void) {
    sketch_wifi_leave();
    return set_stopped(true);
}

esp_err_t esp_wifi_disconnect(void) {
    sketch_wifi_leave();
    return ESP_OK;
}

esp_err_t esp_wifi_set_mode(wifi_mode_t mode) {
    sketch_wifi_set_mode(mode);
    return ESP_OK;
}

esp_err_t esp_wifi_get_mode(wifi_mode_t *mode) {
    *mode = (wifi_mode_t)sketch_wifi()->mode;
    return ESP_OK;
}

esp_err_t esp_wifi_set_channel(uint8_t channel, wifi_second_chan_t second) {
    if (sketch_wifi()->own.channel == 0) {
        return sketch_wifi()->mode == 0 ? ESP_ERR_WIFI_NOT_INIT : ESP_ERR_WIFI_NOT_STARTED;
    }
    if (second != WIFI_SECOND_CHAN_NONE || channel < 1 || channel > SKETCH_WIFI_LAST_CHANNEL) {
        return ESP_ERR_INVALID_ARG;
    }
    return sketch_wifi_set_channel(channel) ? ESP_OK : ESP_FAIL;
}

esp_err_t esp_wifi_get_channel(uint8_t *channel, wifi_second_chan_t *second) {
    if (channel == NULL || second == NULL) {
        return ESP_ERR_INVALID_ARG;
    }
    *channel = sketch_wifi()->channel;
    *second = WIFI_SECOND_CHAN_NONE;
    return ESP_OK;
}

esp_err_t esp_wifi_set_mac(wifi_interface_t interface, const uint8_t *mac) {
    (void)interface;
    if (sketch_wifi()->mode == 0) {
        return ESP_ERR_WIFI_NOT_INIT;
    }
    return sketch_wifi_set_mac(mac) ? ESP_OK : ESP_ERR_WIFI_MAC;
}

esp_err_t esp_wifi_get_mac(wifi_interface_t interface, uint8_t *mac) {
    (void)interface;
    return esp_read_mac(mac, ESP_MAC_WIFI_STA);
}

esp_err_t esp_read_mac(uint8_t *mac, esp_mac_type_t type) {
    (void)type;
    memcpy(mac, sketch_wifi()->own.mac, HAL_MAC_BYTES);
    return ESP_OK;
}

esp_err_t esp_wifi_set_ps(wifi_ps_type_t saving) {
    if (saving != WIFI_PS_NONE) {
        SKETCH_NOTE("WiFi never sleeps here");
    }
    return ESP_OK;
}

esp_err_t esp_wifi_set_max_tx_power(int8_t power) {
    (void)power;
    SKETCH_NOTE("the radio's power has no effect; link.radio has a range");
    return ESP_OK;
}

esp_err_t esp_wifi_set_promiscuous(bool is_on) {
    (void)is_on;
    return sketch_wifi()->mode != 0 ? ESP_OK : ESP_ERR_WIFI_NOT_INIT;
}
#else
#include "user_interface.h"

bool wifi_set_opmode(uint8_t mode) {
    sketch_wifi_set_mode(mode);
    return mode <= STATIONAP_MODE;
}

uint8_t wifi_get_opmode(void) {
    return sketch_wifi()->mode;
}

bool wifi_set_channel(uint8_t channel) {
    return sketch_wifi_set_channel(channel);
}

uint8_t wifi_get_channel(void) {
    return sketch_wifi()->channel;
}

bool wifi_set_macaddr(uint8_t interface, const uint8_t *mac) {
    return interface <= SOFTAP_IF && sketch_wifi_set_mac(mac);
}

bool wifi_get_macaddr(uint8_t interface, uint8_t *mac) {
    memcpy(mac, sketch_wifi()->own.mac, HAL_MAC_BYTES);
    return interface <= SOFTAP_IF;
}

bool wifi_station_disconnect(void) {
    sketch_wifi_leave();
    return true;
}

void wifi_promiscuous_enable(uint8_t is_on) {
    (void)is_on;
}
#endif
