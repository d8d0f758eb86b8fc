/* What libraries such as an MQTT client take in place of a WiFiClient. */
#ifndef SKETCH_CLIENT_H
#define SKETCH_CLIENT_H

#include "IPAddress.h"

class Client : public Stream {
  public:
    using Print::write;
    using Stream::read;
    virtual int connect(IPAddress address, uint16_t port) = 0;
    virtual int connect(const char *host, uint16_t port) = 0;
    virtual int read(uint8_t *out, size_t room) = 0;
    virtual void stop() = 0;
    virtual uint8_t connected() = 0;
    virtual operator bool() = 0;
};

#endif
