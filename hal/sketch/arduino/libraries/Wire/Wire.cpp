#define SKETCH_WITHOUT_STD
#include "Wire.h"

TwoWire Wire;
#ifdef ESP32
TwoWire Wire1;
#endif

void TwoWire::noteNoOtherBoard() {
    SKETCH_NOTE("no other board is on the I2C bus, so nothing calls this one's address");
}

bool TwoWire::isReady() const {
    if (!hasBegun) {
        SKETCH_NOTE("Wire does nothing before Wire.begin()");
        sketch_busy_us(1);
    }
    return hasBegun;
}

uint8_t TwoWire::endTransmission(bool stops) {
    uint8_t count = sendCount;
    sendCount = 0;
    if (!isReady()) {
        return 4;
    }
    return i2c_write(target, toSend, count, stops) ? 0 : 2;
}

uint8_t TwoWire::requestFrom(int address, int count, bool) {
    uint8_t size = (uint8_t)constrain(count, 0, BUFFER_LENGTH);
    receivedCount = isReady() && i2c_read((uint8_t)address, received, size) ? size : 0;
    readCount = 0;
    return receivedCount;
}

size_t TwoWire::write(uint8_t byte) {
    if (sendCount == BUFFER_LENGTH) {
        SKETCH_NOTE("Wire's buffer is full, and loses the rest of the transmission");
        setWriteError();
        return 0;
    }
    toSend[sendCount++] = byte;
    return 1;
}

/* Waiting for bytes that never come takes time, as on a board. */
int TwoWire::available() {
    sketch_busy_us(readCount == receivedCount ? 1 : 0);
    return receivedCount - readCount;
}
