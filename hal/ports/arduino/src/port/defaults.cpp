/* For what the sketch does not define, and the drivers that it does not include. */
#include "port.h"

#define WEAK __attribute__((weak))

/* An alias has no length of its own, for the linker to find at odds with the sketch's. */
extern "C" const char HEXBENCH_UNNAMED[] = "";
#ifndef __clang__ /* which only lints this, and insists on a length */
extern "C" const char HEXBENCH_FIRMWARE[] __attribute__((weak, alias("HEXBENCH_UNNAMED")));
#endif

WEAK uint32_t board_device_id(void) {
    uint32_t id = hexbench_chip_id();
    return id != 0 ? id : 1;
}

WEAK bool hexbench_has_pixels(void) {
    return false;
}

WEAK void board_pixels_show(uint8_t, const uint8_t *, uint16_t) {
}

WEAK bool hexbench_has_imu(void) {
    return false;
}

WEAK bool board_imu_read(hal_imu_t *) {
    return false;
}

WEAK bool hexbench_has_radio(void) {
    return false;
}

WEAK void board_radio_start(uint32_t) {
}

WEAK bool board_radio_send(uint32_t, const void *, uint16_t) {
    return false;
}

WEAK bool board_radio_has_packet(void) {
    return false;
}

WEAK uint16_t board_radio_receive(void *, uint16_t, uint32_t *) {
    return 0;
}

WEAK uint8_t board_radio_status(void) {
    return HAL_RADIO_IDLE;
}

WEAK bool hexbench_has_servo(void) {
    return false;
}

WEAK void board_servo_write(uint8_t, uint8_t) {
}

WEAK bool hexbench_has_display(void) {
    return false;
}

WEAK uint8_t board_display_rows(void) {
    return 0;
}

WEAK void board_display_print(uint8_t, const char *, uint8_t) {
}

WEAK void board_display_bits(uint8_t, const uint8_t *, uint8_t) {
}

WEAK bool hexbench_has_ir(void) {
    return false;
}

WEAK bool board_ir_send(uint8_t, const uint16_t *, uint8_t) {
    return false;
}

WEAK uint8_t board_ir_receive(uint8_t, uint16_t *, uint8_t) {
    return 0;
}

WEAK void board_ir_listen(uint8_t) {
}

WEAK bool board_ir_is_busy(uint8_t) {
    return false;
}

WEAK bool board_ir_has_frame(void) {
    return false;
}

WEAK bool board_wifi_is_up(void) {
    return false;
}

WEAK uint8_t board_tcp_open(const char *, uint16_t) {
    return 0;
}

WEAK bool board_tcp_listen(uint16_t) {
    return false;
}

WEAK uint8_t board_tcp_accept(uint16_t) {
    return 0;
}

WEAK uint8_t board_tcp_state(uint8_t) {
    return HAL_TCP_CLOSED;
}

WEAK uint32_t board_tcp_peer(uint8_t) {
    return 0;
}

WEAK uint8_t board_tcp_ready(void) {
    return 0;
}

WEAK uint16_t board_tcp_write(uint8_t, const void *, uint16_t) {
    return 0;
}

WEAK uint16_t board_tcp_read(uint8_t, void *, uint16_t) {
    return 0;
}

WEAK void board_tcp_close(uint8_t) {
}

WEAK bool board_tcp_take_news(void) {
    return false;
}
