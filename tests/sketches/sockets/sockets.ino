/* WiFi, TCP and UDP on either chip, as told on the serial port. Pressing pin 4 reports a hit. */
#ifdef ESP32
#include <WiFi.h>
#else
#include <ESP8266WiFi.h>
#endif
#include <WiFiUdp.h>

const uint16_t PORT = 9000;
const uint8_t TARGET = 4;

WiFiServer server(PORT);
WiFiClient client;
WiFiUDP udp;
String host = "server";
int status, hits, blockedMs, joins, leaves;
bool isConnected, wasHit;
#ifdef ESP8266
WiFiEventHandler onJoin, onLeave;
#endif

void setup() {
    Serial.begin(115200);
    pinMode(TARGET, INPUT_PULLUP);
#ifdef ESP32
    WiFi.onEvent([](WiFiEvent_t) { joins++; }, ARDUINO_EVENT_WIFI_STA_GOT_IP);
    WiFi.onEvent([](WiFiEvent_t, WiFiEventInfo_t) { leaves++; },
                 ARDUINO_EVENT_WIFI_STA_DISCONNECTED);
#else
    onJoin = WiFi.onStationModeGotIP([](const WiFiEventStationModeGotIP &) { joins++; });
    onLeave =
        WiFi.onStationModeDisconnected([](const WiFiEventStationModeDisconnected &) { leaves++; });
#endif
    server.begin();
    udp.begin(PORT);
}

void say(const String &text) {
    uint32_t startMs = millis();
    if (client.connected() || client.connect(host, PORT)) {
        client.print(text + ";");
    }
    blockedMs = (int)(millis() - startMs);
}

void obey(const String &word, const String &rest) {
    if (word == "join") {
        WiFi.begin(rest, "password");
    } else if (word == "host") {
        WiFi.softAP("game", rest, 11);
    } else if (word == "fix") {
        WiFi.config(IPAddress(rest.c_str()), IPAddress(), IPAddress(255, 255, 255, 0));
    } else if (word == "aim") {
        host = rest;
    } else if (word == "say") {
        say(rest);
    } else if (word == "raw") {
        client.print(rest);
    } else if (word == "stop") {
        client.stop();
    } else if (word == "udp") {
        udp.beginPacket(host.c_str(), PORT);
        udp.print(rest);
        udp.endPacket();
    } else if (word == "scan") {
        for (int count = WiFi.scanNetworks(), i = 0; i < count; i++) {
            Serial.printf("found %s %d\n", WiFi.SSID(i).c_str(), WiFi.channel(i));
        }
    } else if (word == "where") {
        Serial.printf("at %s on %d with %d\n", WiFi.localIP().toString().c_str(), WiFi.channel(),
                      WiFi.softAPgetStationNum());
    }
}

void loop() {
    if (Serial.available() > 0) {
        String word = Serial.readStringUntil(' ');
        obey(word, Serial.readStringUntil('\n'));
    }
    bool isHit = digitalRead(TARGET) == LOW;
    if (isHit && !wasHit) {
        say(String("H:") + ++hits);
    }
    wasHit = isHit;
    if (server.hasClient()) {
        client = server.accept();
    }
    if (client.available() > 0) {
        Serial.println("tcp " + client.remoteIP().toString() + " " + client.readStringUntil(';'));
    }
    if (int size = udp.parsePacket()) {
        char text[32] = "";
        udp.read(text, sizeof text - 1);
        Serial.printf("udp %s:%u %d %s\n", udp.remoteIP().toString().c_str(), udp.remotePort(),
                      size, text);
    }
    status = WiFi.status();
    isConnected = client.connected();
    delay(5);
}
