#include "board.h"

/* A WS2812 pixel is 24 bits at 800 kHz. An IMU sample is 17 bytes over I2C, at 400 kHz or, on AVR,
 * 100 kHz. An AVR converts in 13 clocks of 125 kHz, and writes an EEPROM byte in 3.3 ms. */
const board_t BOARDS[] = {
    /* name, {call, pixel, adc, imu, send, storage, log}, loop time, heap, storage, children, AVR */
    {"esp32", {1, 30, 10, 400, 20, 20, 10}, 100, 288 * 1024, 4096, 10, false},
    {"esp8266", {1, 30, 100, 400, 20, 20, 10}, 100, 48 * 1024, 4096, 4, false},
    {"uno", {4, 30, 104, 1500, 100, 3300, 40}, 100, 1536, 1024, 10, true},
    {"blink", {8, 30, 104, 1500, 100, 3300, 80}, 100, 512, 512, 10, true},
    {"microbit", {2, 30, 68, 400, 40, 12, 20}, 100, 8 * 1024, 1024, 10, false},
    {"pc", {1, 0, 0, 0, 0, 0, 0}, 100, 64 * 1024 * 1024, 32768, 10, false},
};
