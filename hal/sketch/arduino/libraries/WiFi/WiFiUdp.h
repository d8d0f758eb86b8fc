#ifndef SKETCH_WIFI_UDP_H
#define SKETCH_WIFI_UDP_H

#include "sketch_sockets.h"

#include <Udp.h>

#define UDP_TX_PACKET_MAX_SIZE 8192

class WiFiUDP : public UDP {
  public:
    virtual ~WiFiUDP() {
        sketch_udp_close(&udp);
    }

    uint8_t begin(uint16_t port) override {
        return sketch_udp_open(&udp, port) ? 1 : 0;
    }
    uint8_t begin(IPAddress /*own*/, uint16_t port) {
        return begin(port);
    }
    /* Multicast reaches all that have the port open. */
    uint8_t beginMulticast(const IPAddress & /*group*/, uint16_t port) {
        return begin(port);
    }
    uint8_t beginMulticast(const IPAddress & /*own*/, const IPAddress & /*group*/, uint16_t port) {
        return begin(port);
    }
    void stop() override {
        sketch_udp_close(&udp);
    }
    uint16_t localPort() const {
        return udp.port;
    }

    int beginPacket(IPAddress address, uint16_t port) override {
        return sketch_udp_begin_packet(&udp, address.forHal(), port) ? 1 : 0;
    }
    int beginPacket(const char *host, uint16_t port) override {
        IPAddress address;
        return beginPacket(
            address.fromString(host) ? address : IPAddress::ofHal(sketch_wifi_resolve(host)), port);
    }
    using Print::write;
    size_t write(uint8_t byte) override {
        return write(&byte, 1);
    }
    size_t write(const uint8_t *bytes, size_t size) override {
        return sketch_udp_write(&udp, bytes, size);
    }
    int endPacket() override {
        return sketch_udp_send(&udp) ? 1 : 0;
    }

    int parsePacket() override {
        return sketch_udp_next(&udp);
    }
    int available() override {
        return udp.in.size - udp.read_size;
    }
    int peek() override {
        return available() > 0 ? udp.in.data[udp.read_size] : -1;
    }
    using UDP::read;
    int read() override {
        uint8_t byte = 0;
        return read(&byte, 1) == 1 ? byte : -1;
    }
    int read(uint8_t *out, size_t room) override {
        return sketch_udp_read(&udp, out, room);
    }
    /* An ESP8266 sends what was written; an ESP32 drops what is unread. */
    void flush() override {
#ifdef ESP8266
        endPacket();
#else
        udp.read_size = udp.in.size;
#endif
    }
    IPAddress remoteIP() override {
        return IPAddress::ofHal(udp.in.address);
    }
    uint16_t remotePort() override {
        return udp.in.port;
    }

  private:
    sketch_udp_t udp = {};
};

#ifdef ESP32
typedef WiFiUDP NetworkUDP;
#endif

#endif
