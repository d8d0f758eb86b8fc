/* Every HAL call that returns at once, described once for all engines. Waits and hal_reboot() end
 * a turn instead, and are messages of their own.
 *
 * VOID(name, parameters, arguments, sent, cost, received)
 *     An output. The agent batches it, and adds `cost` to the cost of a call.
 *     sent: (pin, number, data, size)
 * VALUE(type, name, parameters, arguments, sent, received, returned)
 *     Costs a round trip. sent: (a, data, size, out, capacity)
 * KNOWN(type, name, parameters, arguments, received, returned)
 *     A grant usually holds the answer, so the agent has this one written out.
 * CACHED(as for VOID)
 *     An output that the agent leaves out when it would change nothing.
 *
 * `arguments` are those of the world's function when firmware calls it directly. `received` are
 * the same, made from what was sent: a, b, in, size, out, capacity, and `extra` for a second
 * result. `returned` is how many bytes of `out` go back. A call's number on the wire is its place
 * here, so a change needs a new WIRE_VERSION. */
#ifndef HAL_WIRE_CALLS_H
#define HAL_WIRE_CALLS_H

#define WIRE_NO_PIN 0x100U
#define WIRE_LONGEST_PULSE_US UINT32_C(16000000)
#define WIRE_AT_MOST(value, most) ((value) < (most) ? (value) : (most))
#define WIRE_LONGEST_TEXT 4096U

/* Why firmware stopped, from a board that has no room for the words. */
enum {
    WIRE_CAUSE_IN_TEXT,
    WIRE_CAUSE_ABORT,
    WIRE_CAUSE_EXIT,
    WIRE_CAUSE_HANG,
    WIRE_CAUSE_FAULT,
    WIRE_CAUSE_NULL,
    WIRE_CAUSES
};

// clang-format off
#define HAL_CALLS(VOID, VALUE, KNOWN, CACHED)                                                      \
    KNOWN(uint32_t, millis, (void), (device), (device), 0)                                         \
    KNOWN(uint32_t, micros, (void), (device), (device), 0)                                         \
    VOID(pin_mode, (uint8_t pin, uint8_t mode), (device, pin, mode),                               \
         (pin, mode, NULL, 0), 0, (device, (uint8_t)a, (uint8_t)b))                                \
    KNOWN(bool, pin_read, (uint8_t pin), (device, pin), (device, (uint8_t)a), 0)                   \
    VOID(pin_write, (uint8_t pin, bool high), (device, pin, high),                                 \
         (pin, high, NULL, 0), 0, (device, (uint8_t)a, b != 0))                                    \
    VALUE(uint16_t, adc_read, (uint8_t pin), (device, pin),                                        \
          (pin, NULL, 0, NULL, 0), (device, (uint8_t)a), 0)                                        \
    VOID(pixels_show, (uint8_t pin, const uint8_t *rgb, uint16_t count), (device, pin, rgb, count),\
         (pin, 0, rgb, (uint32_t)count * 3), (uint32_t)count * costs.pixel_us,                     \
         (device, (uint8_t)a, in, (uint16_t)(size / 3)))                                           \
    VOID(tone, (uint8_t pin, uint16_t hz, uint16_t duration_ms), (device, pin, hz, duration_ms),   \
         (pin, (uint32_t)duration_ms << 16 | hz, NULL, 0), 0,                                      \
         (device, (uint8_t)a, (uint16_t)b, (uint16_t)(b >> 16)))                                   \
    VALUE(bool, imu_read, (hal_imu_t *sample), (device, sample),                                   \
          (0, NULL, 0, sample, sizeof *sample), (device, out), sizeof(hal_imu_t))                  \
    KNOWN(bool, radio_broadcast, (const void *data, uint16_t size), (device, data, size),          \
          (device, in, (uint16_t)size), 0)                                                         \
    VALUE(bool, radio_send, (uint32_t to, const void *data, uint16_t size),                        \
          (device, to, data, size), (to, data, size, NULL, 0), (device, a, in, (uint16_t)size), 0) \
    KNOWN(uint16_t, radio_receive, (void *data, uint16_t capacity, uint32_t *from),                \
          (device, data, capacity, from), (device, out, capacity, &extra), result)                 \
    VALUE(uint8_t, radio_status, (void), (device), (0, NULL, 0, NULL, 0), (device), 0)             \
    VALUE(uint16_t, storage_size, (void), (device), (0, NULL, 0, NULL, 0), (device), 0)            \
    VALUE(bool, storage_read, (uint16_t offset, void *data, uint16_t size),                        \
          (device, offset, data, size), (offset, NULL, 0, data, size),                             \
          (device, (uint16_t)a, out, capacity), result != 0 ? capacity : 0)                        \
    VALUE(bool, storage_write, (uint16_t offset, const void *data, uint16_t size),                 \
          (device, offset, data, size), (offset, data, size, NULL, 0),                             \
          (device, (uint16_t)a, in, (uint16_t)size), 0)                                            \
    KNOWN(uint32_t, device_id, (void), (device), (device), 0)                                      \
    VALUE(uint32_t, random, (void), (device), (0, NULL, 0, NULL, 0), (device), 0)                  \
    VOID(log, (const char *line), (device, line),                                                  \
         (WIRE_NO_PIN, 0, line, text_size(line)), costs.log_us, (device, in))                      \
    CACHED(probe, (const char *name, int32_t value), (device, name, value),                        \
         (WIRE_NO_PIN, (uint32_t)value, name, text_size(name)), 0, (device, in, (int32_t)b))       \
    VALUE(uint8_t, face_receive, (uint8_t face, void *data, uint8_t capacity),                     \
          (device, face, data, capacity), (face, NULL, 0, data, capacity),                         \
          (device, (uint8_t)a, out, (uint8_t)capacity), result)                                    \
    VOID(face_send, (uint8_t face, const void *data, uint8_t size), (device, face, data, size),    \
         (WIRE_NO_PIN, face, data, size), 0, (device, (uint8_t)b, in, (uint8_t)size))              \
    VOID(tile_show, (const hal_tile_look_t *look), (device, look, sizeof *look),                   \
         (WIRE_NO_PIN, 0, look, sizeof *look), 0, (device, in, size))                              \
    VALUE(bool, tile_read, (hal_tile_t *tile), (device, tile),                                     \
          (0, NULL, 0, tile, sizeof *tile), (device, out), sizeof(hal_tile_t))                     \
    VOID(uart_open, (uint32_t baud), (device, baud), (WIRE_NO_PIN, baud, NULL, 0), 0, (device, b)) \
    VALUE(uint16_t, uart_write, (const void *data, uint16_t size), (device, data, size),           \
          (0, data, size, NULL, 0), (device, in, (uint16_t)size), 0)                               \
    VALUE(uint16_t, uart_read, (void *data, uint16_t capacity), (device, data, capacity),          \
          (0, NULL, 0, data, capacity), (device, out, capacity), result)                           \
    VALUE(bool, ir_send, (uint8_t pin, const uint16_t *lengths_us, uint8_t count),                 \
          (device, pin, lengths_us, count), (pin, lengths_us, 2U * count, NULL, 0),                \
          (device, (uint8_t)a, in, (uint8_t)(size / 2)), 0)                                        \
    VALUE(uint8_t, ir_receive, (uint8_t pin, uint16_t *lengths_us, uint8_t capacity),              \
          (device, pin, lengths_us, capacity),                                                     \
          (pin, NULL, 0, lengths_us, (uint16_t)(2U * capacity)),                                   \
          (device, (uint8_t)a, out, (uint8_t)(capacity / 2)), 2 * result)                          \
    VOID(ir_listen, (uint8_t pin), (device, pin), (pin, 0, NULL, 0), 0, (device, (uint8_t)a))      \
    VALUE(bool, ir_is_busy, (uint8_t pin), (device, pin), (pin, NULL, 0, NULL, 0),                 \
          (device, (uint8_t)a), 0)                                                                 \
    VALUE(bool, wifi_is_up, (void), (device), (0, NULL, 0, NULL, 0), (device), 0)                  \
    VALUE(uint8_t, tcp_open, (const char *host, uint16_t port), (device, host, port),              \
          (port, host, text_size(host), NULL, 0), (device, in, (uint16_t)a), 0)                    \
    VALUE(bool, tcp_listen, (uint16_t port), (device, port), (port, NULL, 0, NULL, 0),             \
          (device, (uint16_t)a), 0)                                                                \
    VALUE(uint8_t, tcp_accept, (uint16_t port), (device, port), (port, NULL, 0, NULL, 0),          \
          (device, (uint16_t)a), 0)                                                                \
    VALUE(uint8_t, tcp_state, (uint8_t socket), (device, socket), (socket, NULL, 0, NULL, 0),      \
          (device, (uint8_t)a), 0)                                                                 \
    VALUE(uint32_t, tcp_peer, (uint8_t socket), (device, socket), (socket, NULL, 0, NULL, 0),      \
          (device, (uint8_t)a), 0)                                                                 \
    VALUE(uint8_t, tcp_ready, (void), (device), (0, NULL, 0, NULL, 0), (device), 0)                \
    VALUE(uint16_t, tcp_write, (uint8_t socket, const void *data, uint16_t size),                  \
          (device, socket, data, size), (socket, data, size, NULL, 0),                             \
          (device, (uint8_t)a, in, (uint16_t)size), 0)                                             \
    VALUE(uint16_t, tcp_read, (uint8_t socket, void *data, uint16_t capacity),                     \
          (device, socket, data, capacity), (socket, NULL, 0, data, capacity),                     \
          (device, (uint8_t)a, out, capacity), result)                                             \
    VOID(tcp_close, (uint8_t socket), (device, socket), (WIRE_NO_PIN, socket, NULL, 0), 0,         \
         (device, (uint8_t)b))                                                                     \
    VALUE(uint32_t, pulse_us, (uint8_t pin, uint32_t timeout_us), (device, pin, timeout_us),       \
          (WIRE_AT_MOST(timeout_us, WIRE_LONGEST_PULSE_US) << 8 | pin, NULL, 0, NULL, 0),          \
          (device, (uint8_t)a, a >> 8), 0)                                                         \
    VOID(servo_write, (uint8_t pin, uint8_t degrees), (device, pin, degrees),                      \
         (pin, degrees, NULL, 0), 0, (device, (uint8_t)a, (uint8_t)b))                             \
    VOID(say, (const char *words), (device, words), (WIRE_NO_PIN, 0, words, text_size(words)), 0,  \
         (device, in))                                                                             \
    VALUE(uint8_t, display_rows, (void), (device), (0, NULL, 0, NULL, 0), (device), 0)             \
    VALUE(bool, display_print, (uint8_t row, const char *text, uint8_t style),                     \
          (device, row, text, style), ((uint32_t)style << 8 | row, text, text_size(text), NULL, 0),\
          (device, (uint8_t)a, in, (uint8_t)(a >> 8)), 0)                                          \
    VALUE(bool, display_bits, (uint8_t row, const uint8_t *columns, uint8_t count),                \
          (device, row, columns, count), (row, columns, count, NULL, 0),                           \
          (device, (uint8_t)a, in, (uint8_t)size), 0)                                              \
    VALUE(uint8_t, key_read, (void), (device), (0, NULL, 0, NULL, 0), (device), 0)                 \
    VOID(screen_load, (uint8_t sprite, const uint8_t *rgba, uint8_t side),                         \
         (device, sprite, rgba, 4U * side * side),                                                 \
         (WIRE_NO_PIN, sprite, rgba, UINT32_C(4) * side * side), 0, (device, (uint8_t)b, in, size))\
    VOID(screen_draw, (const hal_shape_t *shape), (device, shape, sizeof *shape),                  \
         (WIRE_NO_PIN, 0, shape, sizeof *shape), 0, (device, in, size))                            \
    VOID(screen_show, (void), (device), (WIRE_NO_PIN, 0, NULL, 0), 0, (device))                    \
    VALUE(int32_t, file_open, (const char *name), (device, name),                                  \
          (0, name, text_size(name), NULL, 0), (device, in), 0)                                    \
    VALUE(uint16_t, file_read, (uint32_t offset, void *data, uint16_t capacity),                   \
          (device, offset, data, capacity), (offset, NULL, 0, data, capacity),                     \
          (device, a, out, capacity), result)                                                      \
    VALUE(bool, expect_part, (uint8_t kind, uint8_t pin, uint8_t first, uint8_t second),           \
          (device, kind, pin, first, second),                                                      \
          ((uint32_t)second << 24 | (uint32_t)first << 16 | (uint32_t)pin << 8 | kind, NULL, 0,    \
           NULL, 0),                                                                               \
          (device, (uint8_t)a, (uint8_t)(a >> 8), (uint8_t)(a >> 16), (uint8_t)(a >> 24)), 0)      \
    VOID(pwm_write, (uint8_t pin, uint8_t duty), (device, pin, duty), (pin, duty, NULL, 0), 0,     \
         (device, (uint8_t)a, (uint8_t)b))                                                         \
    VALUE(bool, crash, (const char *reason), (device, reason),                                     \
          (0, reason, text_size(reason), NULL, 0), (device, in), 0)                                \
    VOID(display_place, (uint8_t row, uint8_t x, const uint8_t *columns, uint8_t count),           \
         (device, row, x, columns, count), (WIRE_NO_PIN, (uint32_t)x << 8 | row, columns, count),  \
         0, (device, (uint8_t)b, (uint8_t)(b >> 8), in, (uint8_t)size))                            \
    VOID(display_caption, (uint8_t row, const char *text), (device, row, text),                    \
         (WIRE_NO_PIN, row, text, text_size(text)), 0, (device, (uint8_t)b, in))                   \
    VALUE(uint8_t, wifi_set, (const hal_station_t *own), (device, own, sizeof *own),               \
          (0, own, sizeof *own, NULL, 0), (device, in, size), 0)                                   \
    VALUE(bool, wifi_find, (uint8_t by, hal_station_t *station),                                   \
          (device, by, station, station, sizeof *station),                                         \
          (by, station, sizeof *station, station, sizeof *station),                                \
          (device, (uint8_t)a, in, out, WIRE_AT_MOST(size, capacity)), result != 0 ? capacity : 0) \
    VALUE(uint16_t, mesh_nodes, (hal_mesh_node_t *nodes, uint16_t capacity),                       \
          (device, nodes, capacity),                                                               \
          (0, NULL, 0, nodes, (uint16_t)WIRE_AT_MOST(capacity * sizeof *nodes, UINT16_MAX)),       \
          (device, out, (uint16_t)(capacity / sizeof(hal_mesh_node_t))),                           \
          (uint32_t)(result * sizeof(hal_mesh_node_t)))                                            \
    VALUE(bool, mesh_unlock, (uint32_t held_us), (device, held_us), (held_us, NULL, 0, NULL, 0),   \
          (device, a), 0)                                                                          \
    VALUE(bool, udp_listen, (uint16_t port, bool is_open), (device, port, is_open),                \
          ((uint32_t)is_open << 16 | port, NULL, 0, NULL, 0),                                      \
          (device, (uint16_t)a, a >> 16 != 0), 0)                                                  \
    VALUE(bool, udp_send, (const hal_datagram_t *datagram), (device, datagram, sizeof *datagram),  \
          (0, datagram, sizeof *datagram, NULL, 0), (device, in, size), 0)                         \
    VALUE(bool, udp_receive, (uint16_t port, hal_datagram_t *datagram),                            \
          (device, port, datagram, sizeof *datagram), (port, NULL, 0, datagram, sizeof *datagram), \
          (device, (uint16_t)a, out, capacity), result != 0 ? capacity : 0)                        \
    VALUE(uint32_t, library_version, (uint8_t library), (device, library),                         \
          (library, NULL, 0, NULL, 0), (device, (uint8_t)a), 0)
// clang-format on

#endif
