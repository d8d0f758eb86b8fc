#define SKETCH_WITHOUT_STD
#include "SoftwareSerial.h"

#include "unwired_log.h"

static const SoftwareSerial *listener;
static uint8_t ring[_SS_MAX_RX_BUFF - 1];
static uint8_t first, count;
static bool hasOverflowed;

SoftwareSerial::SoftwareSerial(int, int txPin, bool isInverted)
    : pin((uint8_t)txPin), inverts(isInverted) {
#ifdef WIRE_SOFTWARE_SERIAL
    sketch_serial_divert([](uint8_t byte) { unwired_log(UNWIRED_SERIAL, byte); });
#endif
}

static bool isPortFree() {
#ifdef WIRE_SOFTWARE_SERIAL
    return true;
#else
    return sketch_serial_baud() == 0;
#endif
}

bool SoftwareSerial::isWired() const {
    if (!isPortFree()) {
        SKETCH_NOTE(
            "Serial has the device's port, so SoftwareSerial only writes to the log; define "
            "WIRE_SOFTWARE_SERIAL to swap them");
    }
    return isPortFree() && isListening();
}

void SoftwareSerial::begin(long baud) {
    if (inverts) {
        SKETCH_NOTE("a SoftwareSerial's other end is taken to be inverted too");
    }
    speed = baud > 0 ? (uint32_t)baud : 0;
    stopListening();
    listen();
}

bool SoftwareSerial::listen() {
    if (speed == 0 || isListening()) {
        return false;
    }
    listener = this;
    if (isPortFree()) {
        hal_uart_open(speed);
        while (hal_uart_read(ring, sizeof ring) > 0) {
        }
    }
    count = 0;
    hasOverflowed = false;
    return true;
}

bool SoftwareSerial::isListening() const {
    return listener == this;
}

bool SoftwareSerial::stopListening() {
    bool wasListening = isListening();
    listener = wasListening ? nullptr : listener;
    return wasListening;
}

bool SoftwareSerial::overflow() {
    bool result = available() > 0 && hasOverflowed;
    hasOverflowed = false;
    return result;
}

int SoftwareSerial::available() {
    sketch_offer_yield();
    if (!isWired()) {
        sketch_busy_us(1);
        return 0;
    }
    for (uint8_t byte = 0; hal_uart_read(&byte, 1) > 0;) {
        hasOverflowed |= count == sizeof ring;
        if (count < sizeof ring) {
            ring[(first + count++) % sizeof ring] = byte;
        }
    }
    return count;
}

int SoftwareSerial::peek() {
    return available() > 0 ? ring[first] : -1;
}

int SoftwareSerial::read() {
    int byte = peek();
    if (byte >= 0) {
        first = (uint8_t)((first + 1) % sizeof ring);
        count--;
    }
    return byte;
}

size_t SoftwareSerial::write(uint8_t byte) {
    sketch_offer_yield();
    if (speed == 0) {
        SKETCH_NOTE("a SoftwareSerial does nothing before its begin()");
        setWriteError();
        return 0;
    }
    if (isWired()) {
        hal_uart_write(&byte, 1);
    } else {
        unwired_log(pin, byte);
    }
    hal_delay_us(UINT32_C(10000000) / speed);
    return 1;
}

void SoftwareSerial::awaitByte(uint32_t ms) {
    if (isWired() && sketch_context() == SKETCH_IN_SKETCH) {
        sketch_wait(ms, HAL_WAKE_UART);
    } else {
        Stream::awaitByte(ms);
    }
}
