#ifndef BLINKS_SERIAL_H
#define BLINKS_SERIAL_H

#include "Print.h"

// clang-format off
class ServicePortSerial : public Print {
  public:
    // NOLINTBEGIN(readability-convert-member-functions-to-static): a tile has one port
    void begin() {}
    void end() {}
    int available() { return blinks_port_peek() >= 0; }
    int read() { return blinks_port_read(); }
    // NOLINTEND(readability-convert-member-functions-to-static)
    size_t write(uint8_t letter) override { return write(&letter, 1); }
    size_t write(const uint8_t *bytes, size_t size) override { blinks_port_write(bytes, (uint16_t)size); return size; }
    using Print::write;
};
// clang-format on

#endif
