/* What libraries such as a time client take in place of a WiFiUDP. */
#ifndef SKETCH_UDP_H
#define SKETCH_UDP_H

#include "IPAddress.h"

class UDP : public Stream {
  public:
    using Print::write;
    using Stream::read;
    virtual uint8_t begin(uint16_t port) = 0;
    virtual void stop() = 0;
    virtual int beginPacket(IPAddress address, uint16_t port) = 0;
    virtual int beginPacket(const char *host, uint16_t port) = 0;
    virtual int endPacket() = 0;
    virtual int parsePacket() = 0;
    virtual int read(uint8_t *out, size_t room) = 0;
    int read(char *out, size_t room) {
        return read((uint8_t *)out, room);
    }
    virtual IPAddress remoteIP() = 0;
    virtual uint16_t remotePort() = 0;
};

#endif
