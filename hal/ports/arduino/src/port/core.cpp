/* What is the same under every Arduino core: the start, the clock and the serial line. */
#include "port.h"

#undef setup
#undef loop

/* A world calls every 20 ms. */
#define AWAIT_CALL_MS 250U

uint32_t port_millis(void) {
    return millis();
}

uint32_t port_micros(void) {
    return micros();
}

void port_put(uint8_t byte) {
    Serial.write(byte);
}

void board_uart_open(uint32_t baud) {
    Serial.flush();
    Serial.end();
    Serial.begin(baud);
}

bool board_uart_has_byte(void) {
    return Serial.available() > 0;
}

uint8_t board_abilities(void) {
    return WIRE_HAS_PINS | (hexbench_has_pixels() ? WIRE_HAS_PIXELS : 0) |
           (hexbench_has_imu() ? WIRE_HAS_IMU : 0) | (hexbench_has_radio() ? WIRE_HAS_RADIO : 0) |
           (hexbench_has_ir() ? WIRE_HAS_IR : 0) | (hexbench_has_display() ? WIRE_HAS_DISPLAY : 0) |
           (hexbench_has_servo() ? WIRE_HAS_SERVO : 0);
}

/* These two take their linkage from Arduino.h: C++ on an ESP32, and C elsewhere. */
void setup(void) {
    Serial.begin(hexbench_baud());
    hexbench_start();
}

void loop(void) {
    real_run(AWAIT_CALL_MS, hal_firmware_setup, hal_firmware_loop);
}
