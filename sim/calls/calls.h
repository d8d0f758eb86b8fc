/* The world's side of the HAL: one function a call, the same for every engine.
 *
 * A call acts at the device's own time, and then charges its cost. None of them blocks: one that
 * waits leaves `device->waiting` set, and the engine ends the turn. */
#pragma once

#include "wire/calls.h"
#include "world/device.h"

#include <hal/hal.h>

uint32_t call_millis(device_t *device);
uint32_t call_micros(device_t *device);
uint16_t call_storage_size(device_t *device);
bool call_storage_read(device_t *device, uint16_t offset, void *data, uint16_t size);
bool call_storage_write(device_t *device, uint16_t offset, const void *data, uint16_t size);
int32_t call_file_open(device_t *device, const char *name);
uint16_t call_file_read(device_t *device, uint32_t offset, void *data, uint16_t capacity);
uint32_t call_device_id(device_t *device);
uint32_t call_random(device_t *device);
void call_log(device_t *device, const char *line);
void call_probe(device_t *device, const char *name, int32_t value);
bool call_crash(device_t *device, const char *reason);

/* ---- expected_parts.c */

bool call_expect_part(device_t *device, uint8_t kind, uint8_t pin, uint8_t first, uint8_t second);

/* ---- part_calls.c */

void call_pin_mode(device_t *device, uint8_t pin, uint8_t mode);
bool call_pin_read(device_t *device, uint8_t pin);
void call_pin_write(device_t *device, uint8_t pin, bool high);
void call_pwm_write(device_t *device, uint8_t pin, uint8_t duty);
uint16_t call_adc_read(device_t *device, uint8_t pin);
uint32_t call_pulse_us(device_t *device, uint8_t pin, uint32_t timeout_us);
void call_servo_write(device_t *device, uint8_t pin, uint8_t degrees);
void call_pixels_show(device_t *device, uint8_t pin, const uint8_t *rgb, uint16_t count);
void call_tone(device_t *device, uint8_t pin, uint16_t hz, uint16_t duration_ms);
bool call_imu_read(device_t *device, hal_imu_t *sample);
void call_say(device_t *device, const char *words);
uint8_t call_display_rows(device_t *device);
bool call_display_print(device_t *device, uint8_t row, const char *text, uint8_t style);
void call_display_place(device_t *device, uint8_t row, uint8_t x, const uint8_t *columns,
                        uint8_t count);
void call_display_caption(device_t *device, uint8_t row, const char *text);
bool call_display_bits(device_t *device, uint8_t row, const uint8_t *columns, uint8_t count);
uint8_t call_key_read(device_t *device);
void call_screen_load(device_t *device, uint8_t sprite, const uint8_t *rgba, uint32_t size);
void call_screen_draw(device_t *device, const void *shape, uint32_t size);
void call_screen_show(device_t *device);

/* ---- link_calls.c */

bool call_radio_broadcast(device_t *device, const void *data, uint16_t size);
bool call_radio_send(device_t *device, uint32_t to, const void *data, uint16_t size);
uint16_t call_radio_receive(device_t *device, void *data, uint16_t capacity, uint32_t *from);
uint8_t call_radio_status(device_t *device);
bool call_tile_read(device_t *device, hal_tile_t *tile);
void call_tile_show(device_t *device, const void *look, uint32_t size);
void call_face_send(device_t *device, uint8_t face, const void *data, uint8_t size);
uint8_t call_face_receive(device_t *device, uint8_t face, void *data, uint8_t capacity);
bool call_ir_send(device_t *device, uint8_t pin, const void *lengths_us, uint8_t count);
uint8_t call_ir_receive(device_t *device, uint8_t pin, void *lengths_us, uint8_t capacity);
void call_ir_listen(device_t *device, uint8_t pin);
bool call_ir_is_busy(device_t *device, uint8_t pin);
bool call_wifi_is_up(device_t *device);
uint8_t call_tcp_open(device_t *device, const char *host, uint16_t port);
bool call_tcp_listen(device_t *device, uint16_t port);
uint8_t call_tcp_accept(device_t *device, uint16_t port);
uint8_t call_tcp_state(device_t *device, uint8_t socket);
uint32_t call_tcp_peer(device_t *device, uint8_t socket);
uint8_t call_tcp_ready(device_t *device);
uint16_t call_tcp_write(device_t *device, uint8_t socket, const void *data, uint16_t size);
uint16_t call_tcp_read(device_t *device, uint8_t socket, void *data, uint16_t capacity);
void call_tcp_close(device_t *device, uint8_t socket);
void call_uart_open(device_t *device, uint32_t baud);
uint16_t call_uart_write(device_t *device, const void *data, uint16_t size);
uint16_t call_uart_read(device_t *device, void *data, uint16_t capacity);

/* ---- wifi_calls.c */

uint8_t call_wifi_set(device_t *device, const void *own, uint32_t size);
bool call_wifi_find(device_t *device, uint8_t by, const void *wanted, void *found, uint32_t size);
uint16_t call_mesh_nodes(device_t *device, void *nodes, uint16_t capacity);
bool call_mesh_unlock(device_t *device, uint32_t held_us);
bool call_udp_listen(device_t *device, uint16_t port, bool is_open);
bool call_udp_send(device_t *device, const void *datagram, uint32_t size);
bool call_udp_receive(device_t *device, uint16_t port, void *datagram, uint32_t size);
uint32_t call_library_version(device_t *device, uint8_t library);

/* ---- The calls that end a turn */

/* Behind hal_delay_ms(), hal_delay_us() and hal_sleep_ms(). */
void call_wait(device_t *device, uint64_t duration_us, uint8_t wake_on);
/* When the device goes on: which event ended the wait. */
uint8_t call_wait_result(device_t *device);
/* The engine then ends the turn with TURN_REBOOTS. */
void call_reboot(device_t *device);
