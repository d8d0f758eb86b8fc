/* The serial port's buffers. */
#include "inside.h"

#include <Arduino.h>

#ifdef ARDUINO_ARCH_AVR
#define RECEIVE_SLOTS 64U
#else
#define RECEIVE_SLOTS 256U
#endif
#define SEND_BYTES 63U

/* It holds one byte less than it has slots. */
static uint8_t ring[RECEIVE_SLOTS];
static uint8_t first, count;
static uint32_t port_baud;
static uint16_t byte_us;
static uint32_t sent_us; /* when all that was written has left */
static void (*diverted)(uint8_t byte);

void sketch_serial_divert(void (*take)(uint8_t byte)) {
    diverted = take;
}

void sketch_serial_begin(uint32_t baud) {
    port_baud = baud;
    if (baud != 0) {
        byte_us = (uint16_t)(UINT32_C(10000000) / (baud < 200 ? 200 : baud) + 1);
    }
    if (baud != 0 && diverted == NULL) {
        hal_uart_open(baud);
    }
}

uint32_t sketch_serial_baud(void) {
    return port_baud;
}

static bool is_open(void) {
    if (port_baud == 0) {
        SKETCH_NOTE("Serial does nothing before Serial.begin()");
    }
    return port_baud != 0;
}

/* As on a board, what finds the ring full is lost. */
int sketch_serial_available(void) {
    uint8_t bytes[16];
    uint16_t size = sizeof bytes;
    sketch_offer_yield();
    if (diverted != NULL) {
        sketch_busy_us(1);
        return 0;
    }
    while (size == sizeof bytes) {
        size = hal_uart_read(bytes, sizeof bytes);
        for (uint16_t i = 0; i < size && count < RECEIVE_SLOTS - 1 && is_open(); i++) {
            ring[(first + count++) % RECEIVE_SLOTS] = bytes[i];
        }
    }
    return count;
}

int sketch_serial_peek(void) {
    return sketch_serial_available() > 0 ? ring[first] : -1;
}

int sketch_serial_read(void) {
    int byte = sketch_serial_peek();
    if (byte >= 0) {
        first = (uint8_t)((first + 1) % RECEIVE_SLOTS);
        count--;
    }
    return byte;
}

static uint32_t unsent_us(uint32_t now_us) {
    uint32_t left_us = sent_us - now_us;
    return left_us <= (uint32_t)(SEND_BYTES + 1) * byte_us ? left_us : 0;
}

size_t sketch_serial_write(const uint8_t *bytes, size_t size) {
    sketch_offer_yield();
    if (size == 0 || !is_open()) {
        return 0;
    }
    if (diverted != NULL) {
        for (size_t i = 0; i < size; i++) {
            diverted(bytes[i]);
        }
        return size;
    }
    uint16_t taken = (uint16_t)(size < UINT16_MAX ? size : UINT16_MAX);
    uint32_t now_us = hal_micros();
    sent_us = now_us + unsent_us(now_us) + (uint32_t)taken * byte_us;
    hal_uart_write(bytes, taken);
    if (taken > SEND_BYTES) {
        sent_us = hal_micros() + (uint32_t)SEND_BYTES * byte_us;
    }
    return taken;
}

int sketch_serial_room(void) {
    sketch_point();
    uint32_t unsent = port_baud != 0 ? unsent_us(hal_micros()) / byte_us : 0;
    return unsent < SEND_BYTES ? (int)(SEND_BYTES - unsent) : 0;
}

void sketch_serial_flush(void) {
    sketch_busy_us(unsent_us(hal_micros()));
}
