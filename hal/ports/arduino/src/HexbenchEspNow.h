/* The radio as ESP-NOW, on an ESP32 or an ESP8266. */
#ifndef HEXBENCH_ESPNOW_H
#define HEXBENCH_ESPNOW_H

#if defined(HEXBENCH_MESH_H)
#error "A sketch has one radio: include HexbenchEspNow.h or HexbenchMesh.h"
#elif defined(ESP32)
#include <WiFi.h>
#include <esp_now.h>
#include <esp_wifi.h>
#elif defined(ESP8266)
#include <ESP8266WiFi.h>
#include <espnow.h>
#include <user_interface.h>
#else
#error "ESP-NOW needs an ESP32 or an ESP8266"
#endif

#include "Hexbench.h"
#include "radio/espnow_link.h"
#include "radio/packet_ring.h"
#include "radio/recent_ids.h"

#ifndef HEXBENCH_CHANNEL
#define HEXBENCH_CHANNEL 1
#endif

// NOLINTBEGIN(misc-definitions-in-headers): a sketch chooses its drivers by including them
namespace hexbench_espnow {

static packet_ring_t heard;
static espnow_sends_t sends;
static recent_ids_t peers;
static bool is_started;

static_assert(RECENT_IDS >= ESPNOW_MOST_SENDING, "a peer must outlast its packets");

/* The callbacks run in the WiFi task, or on an ESP8266 where nothing may wait. */
static void hear(const uint8_t *address, const uint8_t *data, int size) {
    uint32_t from = espnow_id_of(address);
    if (from != 0 && size > 0) {
        packet_ring_add(&heard, from, data, (uint16_t)size);
    }
}

#ifdef ESP32
#if ESP_IDF_VERSION_MAJOR >= 5
static void on_received(const esp_now_recv_info_t *about, const uint8_t *data, int size) {
    hear(about->src_addr, data, size);
}
#else
static void on_received(const uint8_t *address, const uint8_t *data, int size) {
    hear(address, data, size);
}
#endif

/* The first argument is an address up to ESP-IDF 5.4, and a structure from 5.5. */
template <typename Receiver> static void on_sent(Receiver, esp_now_send_status_t status) {
    espnow_note_finished(&sends, status == ESP_NOW_SEND_SUCCESS);
}

static bool start_station(uint8_t *address) {
    /* The address may be set only while the interface is down. */
    return WiFi.mode(WIFI_STA) && esp_wifi_stop() == ESP_OK &&
           esp_wifi_set_mac(WIFI_IF_STA, address) == ESP_OK && esp_wifi_start() == ESP_OK &&
           esp_wifi_set_channel(HEXBENCH_CHANNEL, WIFI_SECOND_CHAN_NONE) == ESP_OK &&
           esp_now_init() == ESP_OK;
}

static bool add_peer(uint8_t *address) {
    esp_now_peer_info_t peer = {};
    memcpy(peer.peer_addr, address, ESPNOW_ADDRESS_BYTES);
    peer.ifidx = WIFI_IF_STA;
    return esp_now_add_peer(&peer) == ESP_OK;
}

#else
static void on_received(uint8_t *address, uint8_t *data, uint8_t size) {
    hear(address, data, size);
}

static void on_sent(uint8_t *, uint8_t status) {
    espnow_note_finished(&sends, status == 0);
}

static bool start_station(uint8_t *address) {
    if (!WiFi.mode(WIFI_STA)) {
        return false;
    }
    /* A router that an earlier sketch joined would move the channel. */
    WiFi.disconnect();
    return wifi_set_macaddr(STATION_IF, address) && wifi_set_channel(HEXBENCH_CHANNEL) &&
           esp_now_init() == 0 && esp_now_set_self_role(ESP_NOW_ROLE_COMBO) == 0;
}

static bool add_peer(uint8_t *address) {
    return esp_now_add_peer(address, ESP_NOW_ROLE_COMBO, HEXBENCH_CHANNEL, NULL, 0) == 0;
}
#endif

/* The radio's table holds 20, so the device that was sent to longest ago leaves it. */
static bool admit(uint32_t id) {
    uint8_t address[ESPNOW_ADDRESS_BYTES];
    espnow_address_of(id, address);
    if (recent_ids_find(&peers, id) == 0 && !add_peer(address)) {
        return false;
    }
    uint32_t displaced = recent_ids_note(&peers, id, 1);
    if (displaced != 0) {
        espnow_address_of(displaced, address);
        esp_now_del_peer(address);
    }
    return true;
}

} // namespace hexbench_espnow

bool hexbench_has_radio(void) {
    return true;
}

void board_radio_start(uint32_t id) {
    using namespace hexbench_espnow;
    uint8_t own[ESPNOW_ADDRESS_BYTES];
    uint8_t everyone[ESPNOW_ADDRESS_BYTES];
    espnow_address_of(id, own);
    espnow_address_of(0, everyone);
    WiFi.persistent(false);
    WiFi.setSleep(false);
    is_started = start_station(own) && add_peer(everyone) &&
                 esp_now_register_recv_cb(on_received) == 0 &&
                 esp_now_register_send_cb(on_sent) == 0;
    if (!is_started) {
        hal_log("ESP-NOW did not start");
    }
}

bool board_radio_send(uint32_t to, const void *data, uint16_t size) {
    using namespace hexbench_espnow;
    uint8_t address[ESPNOW_ADDRESS_BYTES];
    espnow_address_of(to, address);
    if (!is_started || !espnow_has_room(&sends, size) || (to != 0 && !admit(to)) ||
        esp_now_send(address, static_cast<uint8_t *>(const_cast<void *>(data)), size) != 0) {
        return false;
    }
    espnow_note_queued(&sends, to);
    return true;
}

bool board_radio_has_packet(void) {
    return packet_ring_has_any(&hexbench_espnow::heard);
}

uint16_t board_radio_receive(void *data, uint16_t capacity, uint32_t *from) {
    return packet_ring_take(&hexbench_espnow::heard, data, capacity, from);
}

uint8_t board_radio_status(void) {
    return espnow_status(&hexbench_espnow::sends);
}
// NOLINTEND(misc-definitions-in-headers)

#endif
