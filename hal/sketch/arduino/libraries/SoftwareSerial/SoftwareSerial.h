/* A device has one wired port. This gets it while Serial is closed, or always if the scenario
 * defines WIRE_SOFTWARE_SERIAL. Whichever goes without writes to the log, and hears nothing. */
#ifndef SKETCH_SOFTWARESERIAL_H
#define SKETCH_SOFTWARESERIAL_H

#include <Arduino.h>

#define _SS_MAX_RX_BUFF 64 // NOLINT(bugprone-reserved-identifier,cert-dcl*)

#ifndef ARDUINO_ARCH_AVR
enum SoftwareSerialConfig {
    SWSERIAL_8N1
};
#endif

class SoftwareSerial : public Stream {
  public:
    SoftwareSerial(int rxPin = -1, int txPin = -1, bool isInverted = false);
    ~SoftwareSerial() {
        stopListening();
    }

    void begin(long baud);
#ifndef ARDUINO_ARCH_AVR
    void begin(long baud, SoftwareSerialConfig, int = -1, int txPin = -1, bool isInverted = false) {
        pin = txPin >= 0 ? (uint8_t)txPin : pin;
        inverts |= isInverted;
        begin(baud);
    }
#endif
    void end() {
        stopListening();
    }
    /* One listens at a time. True if that was another. */
    bool listen();
    bool isListening() const;
    bool stopListening();
    bool overflow();

    int available() override;
    int peek() override;
    int read() override;
    size_t write(uint8_t byte) override;
    using Print::write;
    operator bool() const {
        return true;
    }

  protected:
    void awaitByte(uint32_t ms) override;

  private:
    bool isWired() const;

    uint32_t speed = 0;
    uint8_t pin;
    bool inverts;
};

#endif
