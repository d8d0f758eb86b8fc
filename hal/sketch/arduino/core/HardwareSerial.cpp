#define SKETCH_WITHOUT_STD
#include <Arduino.h>

HardwareSerial Serial(0);
#ifndef ARDUINO_ARCH_AVR
HardwareSerial Serial1(1);
#endif
#ifdef ESP32
HardwareSerial Serial2(2);
#endif

void HardwareSerial::begin(unsigned long baud, uint32_t frame, int8_t, int8_t) {
    if (!isWired) {
        SKETCH_NOTE("nothing is wired to any serial port but Serial");
        return;
    }
    if (frame != SERIAL_8N1) {
        SKETCH_NOTE("Serial has no parity or second stop bit here");
    }
    sketch_serial_begin(baud);
}

void HardwareSerial::end() {
    if (isWired) {
        sketch_serial_flush();
        sketch_serial_begin(0);
    }
}

/* The port that leads nowhere takes time too, or a wait for it would be an endless loop. */
static int idle(int result) {
    sketch_busy_us(1);
    return result;
}

int HardwareSerial::available() {
    return isWired ? sketch_serial_available() : idle(0);
}

int HardwareSerial::peek() {
    return isWired ? sketch_serial_peek() : idle(-1);
}

int HardwareSerial::read() {
    return isWired ? sketch_serial_read() : idle(-1);
}

int HardwareSerial::availableForWrite() {
    return isWired ? sketch_serial_room() : idle(INT8_MAX);
}

void HardwareSerial::flush() {
    if (isWired) {
        sketch_serial_flush();
    }
}

size_t HardwareSerial::write(const uint8_t *bytes, size_t size) {
    return isWired ? sketch_serial_write(bytes, size) : size + idle(0);
}

void HardwareSerial::awaitByte(uint32_t ms) {
    if (isWired && sketch_context() == SKETCH_IN_SKETCH) {
        sketch_wait(ms, HAL_WAKE_UART);
    } else {
        Stream::awaitByte(ms);
    }
}

#ifndef ARDUINO_ARCH_AVR
uint32_t HardwareSerial::baudRate() const {
    return isWired ? sketch_serial_baud() : 0;
}

void HardwareSerial::setDebugOutput(bool isOn) {
    if (isOn) {
        SKETCH_NOTE("there is no SDK here to print debugging output");
    }
}
#endif
