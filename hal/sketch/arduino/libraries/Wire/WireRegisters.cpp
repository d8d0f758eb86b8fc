#define SKETCH_WITHOUT_STD
#include "WireRegisters.h"

bool WireRegisters::begin(TwoWire *port, uint8_t chipAddress, uint8_t place, uint8_t identity) {
    wire = port;
    address = chipAddress;
    return wire->begin() && read(place) == identity;
}

void WireRegisters::requireBegin() const {
    if (wire == nullptr) {
        SKETCH_FAIL("a sensor is used before its begin()");
    }
}

bool WireRegisters::request(uint8_t place, uint8_t count) {
    requireBegin();
    wire->beginTransmission(address);
    wire->write(place);
    return wire->endTransmission(false) == 0 && wire->requestFrom(address, count) == count;
}

uint8_t WireRegisters::read(uint8_t place) {
    return request(place, 1) ? (uint8_t)wire->read() : 0;
}

void WireRegisters::write(uint8_t place, uint8_t value) {
    requireBegin();
    wire->beginTransmission(address);
    wire->write(place);
    wire->write(value);
    wire->endTransmission();
}

bool WireRegisters::readWords(uint8_t place, int16_t *words, uint8_t count) {
    bool isRead = request(place, 2 * count);
    for (uint8_t i = 0; i < count; i++) {
        uint8_t bytes[] = {(uint8_t)wire->read(), (uint8_t)wire->read()};
        words[i] = isRead ? i2c_word_at(bytes) : (int16_t)0;
    }
    return isRead;
}
