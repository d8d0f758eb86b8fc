/* What tutorials do: a String in a packet, a callback that is cast, the file's name in a banner.
 * A line on the serial port is sent to all. */
#include <WiFi.h>
#include <esp_now.h>

struct Message {
    int number;
    String text;
} message;

const uint8_t EVERYONE[] = {255, 255, 255, 255, 255, 255};

void onPacket(const uint8_t *mac, const uint8_t *data, int size) {
    memcpy((void *)&message, data, sizeof message);
    Serial.printf("%d bytes from %02x%02x%02x: %s\n", size, mac[0], mac[2], mac[4],
                  message.text.c_str());
}

void setup() {
    Serial.begin(115200);
    Serial.println(__FILE__ " of " __DATE__);
    WiFi.mode(WIFI_STA);
    esp_now_init();
    esp_now_register_recv_cb(esp_now_recv_cb_t(onPacket));
    Serial.println(esp_err_to_name(esp_now_send(EVERYONE, EVERYONE, 1)));
    esp_now_peer_info_t peer = {};
    memcpy(peer.peer_addr, EVERYONE, sizeof EVERYONE);
    esp_now_add_peer(&peer);
}

void loop() {
    if (Serial.available() > 0) {
        Message own = {1, Serial.readStringUntil('\n')};
        esp_now_send(EVERYONE, (const uint8_t *)&own, sizeof own);
    }
    delay(1);
}
