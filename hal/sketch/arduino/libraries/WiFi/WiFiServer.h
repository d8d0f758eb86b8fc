#ifndef SKETCH_WIFI_SERVER_H
#define SKETCH_WIFI_SERVER_H

#include "WiFiClient.h"

class WiFiServer {
  public:
    WiFiServer(uint16_t port = 80) : ownPort(port) {
    }

    void begin(uint16_t port = 0) {
        sketch_point();
        ownPort = port != 0 ? port : ownPort;
        isListening = hal_tcp_listen(ownPort);
        if (!isListening) {
            SKETCH_NOTE("a device listens at no more than 16 TCP ports here, and not at port 0");
        }
    }
    void end() {
        SKETCH_NOTE("a WiFiServer that has stopped accepts nobody, but its port refuses nobody");
        isListening = false;
    }
    void stop() {
        end();
    }
    void close() {
        end();
    }
    operator bool() const {
        return isListening;
    }
    uint16_t port() const {
        return ownPort;
    }

    bool hasClient() {
        if (next == WiFiClient() && isListening) {
            next = WiFiClient(sketch_socket_accept(ownPort));
        }
        return next != WiFiClient();
    }
    WiFiClient accept() {
        hasClient();
        WiFiClient client = next;
        next = WiFiClient();
        return client;
    }
    WiFiClient available() {
        return accept();
    }
    static void setNoDelay(bool isOn) {
        WiFiClient::setNoDelay(isOn);
    }

  private:
    uint16_t ownPort;
    bool isListening = false;
    WiFiClient next;
};

#ifdef ESP32
typedef WiFiServer NetworkServer;
#endif

#endif
