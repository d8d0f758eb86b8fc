/* A board's own pins, parts, links and storage, for a port that has them. The real*.c files make
 * the HAL of these: all of it when no world is attached, and on the bench what is marked real.
 * Each does what the hal_ call of the same name does. */
#ifndef HAL_AGENT_BOARD_H
#define HAL_AGENT_BOARD_H

#include <hal/hal.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- What a port provides */

/* The WIRE_HAS_ bits of what this build has drivers for. */
uint8_t board_abilities(void);

void board_pin_mode(uint8_t pin, uint8_t mode);
bool board_pin_read(uint8_t pin);
void board_pin_write(uint8_t pin, bool high);
uint16_t board_adc_read(uint8_t pin);
void board_pixels_show(uint8_t pin, const uint8_t *rgb, uint16_t count);
void board_tone(uint8_t pin, uint16_t hz, uint16_t duration_ms);
bool board_imu_read(hal_imu_t *sample);
/* `degrees` is at most 180. */
void board_servo_write(uint8_t pin, uint8_t degrees);
/* For what the port must do now and then, at times when port_get() is not called. */
void board_keep_up(void);

uint8_t board_display_rows(void);
/* There is always such a row. */
void board_display_print(uint8_t row, const char *text, uint8_t style);
void board_display_bits(uint8_t row, const uint8_t *columns, uint8_t count);

/* `count` is not 0. */
bool board_ir_send(uint8_t pin, const uint16_t *lengths_us, uint8_t count);
uint8_t board_ir_receive(uint8_t pin, uint16_t *lengths_us, uint8_t capacity);
void board_ir_listen(uint8_t pin);
bool board_ir_is_busy(uint8_t pin);
/* At any receiver. */
bool board_ir_has_frame(void);

/* Once, before the other radio calls. Others then know this device by that id. */
void board_radio_start(uint32_t id);
/* `to` is 0 for a broadcast. */
bool board_radio_send(uint32_t to, const void *data, uint16_t size);
/* Services a mesh, and says whether a packet waits. */
bool board_radio_has_packet(void);
/* Only when a packet waits. `from` is not NULL. */
uint16_t board_radio_receive(void *data, uint16_t capacity, uint32_t *from);
uint8_t board_radio_status(void);

/* ---- And what is used only with no world */

bool board_wifi_is_up(void);
uint8_t board_tcp_open(const char *host, uint16_t port);
bool board_tcp_listen(uint16_t port);
uint8_t board_tcp_accept(uint16_t port);
uint8_t board_tcp_state(uint8_t socket);
uint32_t board_tcp_peer(uint8_t socket);
uint8_t board_tcp_ready(void);
uint16_t board_tcp_write(uint8_t socket, const void *data, uint16_t size);
uint16_t board_tcp_read(uint8_t socket, void *data, uint16_t capacity);
void board_tcp_close(uint8_t socket);
/* Whether HAL_WAKE_TCP is due. */
bool board_tcp_take_news(void);

/* Changes the speed of port_put() and port_get(), and drops what has come in. */
void board_uart_open(uint32_t baud);
bool board_uart_has_byte(void);

/* The range always fits. */
uint16_t board_storage_size(void);
void board_storage_read(uint16_t offset, void *data, uint16_t size);
void board_storage_write(uint16_t offset, const void *data, uint16_t size);
/* Never 0, and the same after each boot. */
uint32_t board_device_id(void);
uint32_t board_random(void);

/* ---- What a port calls */

/* Runs the firmware for ever: on the bench if a world calls within that time, otherwise alone. */
void real_run(uint32_t limit_ms, void (*setup_firmware)(void), void (*loop_firmware)(void));

#ifdef __cplusplus
}
#endif

#endif
