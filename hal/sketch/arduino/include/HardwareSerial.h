#ifndef SKETCH_HARDWARESERIAL_H
#define SKETCH_HARDWARESERIAL_H

#include "Stream.h"

#define SERIAL_8N1 0x06
#define SERIAL_8E1 0x26
#define SERIAL_8O1 0x36
#define SERIAL_8N2 0x0E

/* Only the first port leads anywhere. */
class HardwareSerial : public Stream {
  public:
    constexpr explicit HardwareSerial(int number) : isWired(number == 0) {
    }

    void begin(unsigned long baud, uint32_t frame = SERIAL_8N1, int8_t rxPin = -1,
               int8_t txPin = -1);
    void end();
    int available() override;
    int peek() override;
    int read() override;
    int availableForWrite() override;
    void flush() override;
    size_t write(const uint8_t *bytes, size_t size) override;
    size_t write(uint8_t byte) override {
        return write(&byte, 1);
    }
    SKETCH_WRITES_OF_INTEGERS
    using Print::write;
    operator bool() const {
        return true;
    }
#ifndef ARDUINO_ARCH_AVR
    uint32_t baudRate() const;
    void setDebugOutput(bool isOn);
#endif

  protected:
    void awaitByte(uint32_t ms) override;

  private:
    bool isWired;
};

extern HardwareSerial Serial;
#ifndef ARDUINO_ARCH_AVR
extern HardwareSerial Serial1;
#endif
#ifdef ESP32
extern HardwareSerial Serial2;
#endif

#endif
