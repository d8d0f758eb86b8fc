#ifndef SKETCH_IP_ADDRESS_H
#define SKETCH_IP_ADDRESS_H

#include <Arduino.h>

/* As a number, its first byte is the lowest. */
class IPAddress : public Printable {
  public:
    IPAddress(uint32_t number = 0) {
        memcpy(bytes, &number, sizeof bytes);
    }
    IPAddress(int number) : IPAddress((uint32_t)number) {
    }
    IPAddress(uint8_t a, uint8_t b, uint8_t c, uint8_t d) : bytes{a, b, c, d} {
    }
    IPAddress(const uint8_t *four) {
        memcpy(bytes, four, sizeof bytes);
    }
    IPAddress(const char *text) : IPAddress() {
        fromString(text);
    }
#ifndef __AVR__
    IPAddress(unsigned long number) : IPAddress((uint32_t)number) {
    }
#endif

    operator uint32_t() const {
        uint32_t number = 0;
        memcpy(&number, bytes, sizeof bytes);
        return number;
    }
    uint8_t operator[](int index) const {
        return bytes[index];
    }
    uint8_t &operator[](int index) {
        return bytes[index];
    }
    bool isSet() const {
        return (uint32_t) * this != 0;
    }

    bool fromString(const char *text);
    bool fromString(const String &text) {
        return fromString(text.c_str());
    }
    String toString() const;
    size_t printTo(Print &out) const override {
        return out.print(toString());
    }

    /* The HAL has the first byte on top. */
    static IPAddress ofHal(uint32_t address) {
        return __builtin_bswap32(address);
    }
    uint32_t forHal() const {
        return __builtin_bswap32(*this);
    }

  private:
    uint8_t bytes[4];
};

#define INADDR_NONE IPAddress()
#define INADDR_ANY IPAddress()

#endif
