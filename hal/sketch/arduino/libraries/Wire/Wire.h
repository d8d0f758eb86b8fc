#ifndef SKETCH_WIRE_H
#define SKETCH_WIRE_H

#include "i2c_bus.h"

#include <Arduino.h>

#ifdef ARDUINO_ARCH_AVR
#define BUFFER_LENGTH 32
#else
#define BUFFER_LENGTH 128
#define I2C_BUFFER_LENGTH BUFFER_LENGTH
#endif
#define WIRE_HAS_END 1

/* Every port and every pair of pins leads to the same bus. */
class TwoWire : public Stream {
  public:
    constexpr TwoWire(int = 0) {
    }

    bool begin() {
        return hasBegun = true;
    }
    bool begin(int) {
        noteNoOtherBoard();
        return begin();
    }
#ifndef ARDUINO_ARCH_AVR
    bool begin(int, int, uint32_t hz = 0) {
        return (hz == 0 || setClock(hz)) && begin();
    }
    bool setPins(int, int) {
        return !hasBegun;
    }
    uint32_t getClock() const {
        return i2c_clock();
    }
#endif
    bool end() {
        hasBegun = false;
        return true;
    }
    bool setClock(uint32_t hz) {
        i2c_set_clock(hz);
        return true;
    }
    /* The bus never hangs, so no limit is ever reached. */
    void setWireTimeout(uint32_t = 0, bool = false) {
    }
    void setTimeOut(uint16_t) {
    }
    void setClockStretchLimit(uint32_t) {
    }
    bool getWireTimeoutFlag() const {
        return false;
    }
    void clearWireTimeoutFlag() {
    }

    void beginTransmission(int address) {
        target = (uint8_t)address;
        sendCount = 0;
    }
    /* 0 if it went, 2 if nothing answered, 4 before begin(). */
    uint8_t endTransmission(bool stops = true);
    uint8_t requestFrom(int address, int count, bool stops = true);

    size_t write(uint8_t byte) override;
    SKETCH_WRITES_OF_INTEGERS
    using Print::write;
    int available() override;
    int peek() override {
        return readCount < receivedCount ? received[readCount] : -1;
    }
    int read() override {
        return readCount < receivedCount ? received[readCount++] : -1;
    }

    void onReceive(void (*)(int)) {
        noteNoOtherBoard();
    }
    void onRequest(void (*)()) {
        noteNoOtherBoard();
    }

  private:
    static void noteNoOtherBoard();
    bool isReady() const;

    uint8_t toSend[BUFFER_LENGTH] = {}, received[BUFFER_LENGTH] = {};
    uint8_t target = 0, sendCount = 0, receivedCount = 0, readCount = 0;
    bool hasBegun = false;
};

extern TwoWire Wire;
#ifdef ESP32
extern TwoWire Wire1;
#endif

#endif
