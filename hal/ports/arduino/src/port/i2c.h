/* The registers of a device on the I2C bus, at 400 kHz. Both calls are false if it fails to answer.
 */
#ifndef HEXBENCH_I2C_H
#define HEXBENCH_I2C_H

#ifndef __AVR__
#include <Wire.h>
#endif

#include "port.h"

namespace hexbench_i2c {

const uint32_t CLOCK_HZ = 400000;

#ifdef __AVR__
/* Without Wire, whose buffers take a tenth of an Uno's RAM. */
const uint8_t STARTED = 0x08, RESTARTED = 0x10, WRITE_ACCEPTED = 0x18, SENT = 0x28;
const uint8_t READ_ACCEPTED = 0x40, RECEIVED = 0x50, RECEIVED_LAST = 0x58;

static void start_bus(void) {
    pinMode(SDA, INPUT_PULLUP);
    pinMode(SCL, INPUT_PULLUP);
    TWSR = 0;
    TWBR = (F_CPU / CLOCK_HZ - 16) / 2;
}

/* For a few milliseconds at most: a loose wire must not stop the board. */
static bool await(uint8_t bit, uint8_t value) {
    for (uint16_t tries = F_CPU / 4000; tries > 0; tries--) {
        if ((TWCR & bit) == value) {
            return true;
        }
    }
    return false;
}

static bool step(uint8_t control, uint8_t outcome) {
    TWCR = _BV(TWINT) | _BV(TWEN) | control;
    return await(_BV(TWINT), _BV(TWINT)) && (TWSR & 0xF8) == outcome;
}

static bool send(uint8_t byte, uint8_t outcome) {
    TWDR = byte;
    return step(0, outcome);
}

static bool point_at(uint8_t address, uint8_t place) {
    return step(_BV(TWSTA), STARTED) && send(address << 1, WRITE_ACCEPTED) && send(place, SENT);
}

static bool finish(bool has_worked) {
    TWCR = _BV(TWINT) | _BV(TWEN) | _BV(TWSTO);
    if (!await(_BV(TWSTO), 0) || !has_worked) {
        TWCR = 0; /* lets go of the bus, in whatever state */
    }
    return has_worked;
}

static bool write(uint8_t address, uint8_t place, const uint8_t *bytes, uint8_t size) {
    bool works = point_at(address, place);
    for (; works && size > 0; size--) {
        works = send(*bytes++, SENT);
    }
    return finish(works);
}

static inline bool read(uint8_t address, uint8_t place, uint8_t *bytes, uint8_t size) {
    bool works = point_at(address, place) && step(_BV(TWSTA), RESTARTED) &&
                 send(address << 1 | 1, READ_ACCEPTED);
    for (; works && size > 0; size--) {
        works = size > 1 ? step(_BV(TWEA), RECEIVED) : step(0, RECEIVED_LAST);
        *bytes++ = TWDR;
    }
    return finish(works);
}

#else
static void start_bus(void) {
#ifdef HEXBENCH_I2C_PINS
    Wire.begin(HEXBENCH_I2C_PINS);
#else
    Wire.begin();
#endif
    Wire.setClock(CLOCK_HZ);
}

static bool write(uint8_t address, uint8_t place, const uint8_t *bytes, uint8_t size) {
    Wire.beginTransmission(address);
    Wire.write(place);
    Wire.write(bytes, size);
    return Wire.endTransmission() == 0;
}

static inline bool read(uint8_t address, uint8_t place, uint8_t *bytes, uint8_t size) {
    Wire.beginTransmission(address);
    Wire.write(place);
    if (Wire.endTransmission(false) != 0 || Wire.requestFrom(address, size) != size) {
        return false;
    }
    for (; size > 0; size--) {
        *bytes++ = (uint8_t)Wire.read();
    }
    return true;
}
#endif

} // namespace hexbench_i2c

#endif
