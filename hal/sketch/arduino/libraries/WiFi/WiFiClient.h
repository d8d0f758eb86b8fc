#ifndef SKETCH_WIFI_CLIENT_H
#define SKETCH_WIFI_CLIENT_H

#include "sketch_sockets.h"

#include <Client.h>

class WiFiClient : public Client {
  public:
    explicit WiFiClient(sketch_socket_t *socket = nullptr) : socket(socket) {
#ifdef ESP8266
        _timeout = 5000;
#endif
    }
    WiFiClient(const WiFiClient &other)
        : Client(other), socket(sketch_socket_share(other.socket)), connectMs(other.connectMs) {
    }
    WiFiClient &operator=(const WiFiClient &other) {
        if (this != &other) {
            take(sketch_socket_share(other.socket));
            _timeout = other._timeout;
        }
        return *this;
    }
    virtual ~WiFiClient() {
        take(nullptr);
    }

    int connect(const char *host, uint16_t port, int32_t timeoutMs) {
        take(nullptr);
        take(sketch_socket_connect(host, port, timeoutMs));
        return socket != nullptr ? 1 : 0;
    }
    int connect(IPAddress address, uint16_t port, int32_t timeoutMs) {
        return connect(address.toString().c_str(), port, timeoutMs);
    }
    int connect(const char *host, uint16_t port) override {
        return connect(host, port, (int32_t)patienceMs());
    }
    int connect(IPAddress address, uint16_t port) override {
        return connect(address.toString().c_str(), port);
    }
    int connect(const String &host, uint16_t port) {
        return connect(host.c_str(), port);
    }
    void stop() override {
        sketch_socket_close(socket);
        take(nullptr);
    }
    uint8_t connected() override {
        sketch_point();
        return sketch_socket_is_open(socket) ? 1 : 0;
    }
    operator bool() override {
        return connected() != 0;
    }
    bool operator==(const WiFiClient &other) const {
        return socket == other.socket;
    }
    bool operator!=(const WiFiClient &other) const {
        return socket != other.socket;
    }
    IPAddress remoteIP() const {
        return IPAddress::ofHal(sketch_socket_peer(socket));
    }

    int available() override {
        sketch_offer_yield();
        return sketch_socket_available(socket);
    }
    int peek() override {
        sketch_point();
        return sketch_socket_peek(socket);
    }
    int read() override {
        uint8_t byte = 0;
        return read(&byte, 1) == 1 ? byte : -1;
    }
    int read(uint8_t *out, size_t room) override {
        sketch_point();
        return sketch_socket_read(socket, out, room);
    }
    int read(char *out, size_t room) {
        return read((uint8_t *)out, room);
    }
    using Print::write;
    size_t write(uint8_t byte) override {
        return write(&byte, 1);
    }
    size_t write(const uint8_t *bytes, size_t size) override {
        sketch_point();
        return sketch_socket_write(socket, bytes, size, patienceMs());
    }

    static void setNoDelay(bool isOn) {
        if (isOn) {
            SKETCH_NOTE("setNoDelay() has no effect: small TCP writes still join up");
        }
    }
#ifdef ESP8266
    static void keepAlive(uint16_t /*idle*/ = 0, uint16_t /*gap*/ = 0, uint8_t /*count*/ = 0) {
        SKETCH_NOTE("keepAlive() has no effect: an idle connection to a dead peer stays open");
    }
#else
    void setConnectionTimeout(uint32_t ms) {
        connectMs = ms;
    }
#endif

  protected:
    void awaitByte(uint32_t ms) override {
        sketch_wait(ms, HAL_WAKE_TCP);
    }

  private:
    void take(sketch_socket_t *other) {
        sketch_socket_release(socket);
        socket = other;
    }
    /* For connecting and writing. An ESP8266 has one timeout for these and for reading. */
    uint32_t patienceMs() const {
#ifdef ESP8266
        return _timeout;
#else
        return connectMs;
#endif
    }

    sketch_socket_t *socket;
    uint32_t connectMs = 3000;
};

#ifdef ESP32
typedef WiFiClient NetworkClient;
#endif

#endif
