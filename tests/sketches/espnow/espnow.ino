/* ESP-NOW on either chip, as told on the serial port. */
#ifdef ESP32
#include <WiFi.h>
#include <esp_now.h>
#include <esp_wifi.h>
#else
#include <ESP8266WiFi.h>
extern "C" {
#include <espnow.h>
}
#endif

uint8_t peer[6];
int heard, acked, failed, queued, lastError;
int napMs;

void hear(const char *style, const uint8_t *mac, const uint8_t *data, int size) {
    heard++;
    if (napMs > 0) {
        delay(napMs);
    }
    Serial.printf("%s " MACSTR " %.*s\n", style, MAC2STR(mac), size, data);
}

#ifdef ESP32
void onNew(const esp_now_recv_info_t *info, const uint8_t *data, int size) {
    hear("new", info->src_addr, data, size);
}

void onOld(const uint8_t *mac, const uint8_t *data, int size) {
    hear("old", mac, data, size);
}

void onSent(const uint8_t *, esp_now_send_status_t status) {
    (status == ESP_NOW_SEND_SUCCESS ? acked : failed)++;
}

void onSentNewest(const wifi_tx_info_t *info, esp_now_send_status_t status) {
    Serial.printf("sent to " MACSTR ": %d\n", MAC2STR(info->des_addr), status);
}

int addPeer(uint8_t channel) {
    esp_now_peer_info_t info = {};
    memcpy(info.peer_addr, peer, sizeof peer);
    info.channel = channel;
    return esp_now_add_peer(&info);
}
#else
void onNew(uint8_t *mac, uint8_t *data, uint8_t size) {
    hear("new", mac, data, size);
}

void onSent(uint8_t *, uint8_t status) {
    (status == 0 ? acked : failed)++;
}

int addPeer(uint8_t channel) {
    return esp_now_add_peer(peer, ESP_NOW_ROLE_COMBO, channel, NULL, 0);
}
#endif

void setup() {
    Serial.begin(115200);
    WiFi.mode(WIFI_STA);
    esp_now_init();
    esp_now_register_recv_cb(onNew);
    esp_now_register_send_cb(onSent);
    Serial.println(WiFi.macAddress());
}

void obey(const String &word, const String &rest) {
    if (word == "aim") {
        for (int i = 0; i < 6; i++) {
            peer[i] = strtoul(rest.substring(3 * i).c_str(), NULL, 16);
        }
    } else if (word == "add") {
        lastError = addPeer(rest.toInt());
    } else if (word == "send") {
        lastError = esp_now_send(peer, (uint8_t *)rest.c_str(), rest.length());
    } else if (word == "all") {
        lastError = esp_now_send(NULL, (uint8_t *)rest.c_str(), rest.length());
    } else if (word == "burst") {
        while ((lastError = esp_now_send(peer, peer, 1)) == 0) {
            queued++;
        }
    } else if (word == "nap") {
        napMs = (int)rest.toInt();
    } else if (word == "join") {
        WiFi.begin("home", "password");
    } else if (word == "off") {
        WiFi.mode(WIFI_OFF);
#ifdef ESP32
    } else if (word == "channel") {
        lastError = esp_wifi_set_channel(rest.toInt(), WIFI_SECOND_CHAN_NONE);
    } else if (word == "others") {
        esp_now_register_recv_cb(onOld);
        esp_now_register_send_cb(onSentNewest);
#else
    } else if (word == "channel") {
        lastError = !wifi_set_channel(rest.toInt());
#endif
    }
}

void loop() {
    if (Serial.available() > 0) {
        String word = Serial.readStringUntil(' ');
        obey(word, Serial.readStringUntil('\n'));
    }
    delay(1);
}
