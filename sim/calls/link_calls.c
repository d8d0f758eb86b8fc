/* The links. */
#include "checks.h"

#include "links/infrared.h"
#include "links/tcp.h"
#include "links/tile.h"
#include "links/uart.h"

/* ---- Radio */

bool call_radio_broadcast(device_t *device, const void *data, uint16_t size) {
    bool queued = (size == 0 || check_pointer(device, data, "hal_radio_broadcast")) &&
                  radio_broadcast(device->radio, data, size);
    charge(device, device->board->costs.radio_send_us);
    return queued;
}

bool call_radio_send(device_t *device, uint32_t to, const void *data, uint16_t size) {
    bool queued = (size == 0 || check_pointer(device, data, "hal_radio_send")) &&
                  radio_send(device->radio, to, data, size);
    charge(device, device->board->costs.radio_send_us);
    return queued;
}

/* The device comes last, so that the firmware's arguments can stay in their registers. */
G_GNUC_NO_INLINE static uint16_t receive_in_full(void *data, uint16_t capacity, uint32_t *from,
                                                 device_t *device) {
    packet_t *packet = capacity == 0 || check_pointer(device, data, "hal_radio_receive")
                           ? radio_receive(device->radio)
                           : NULL;
    charge(device, 0);
    return packet != NULL ? radio_hand_over(device->radio, packet, data, capacity, from) : 0;
}

uint16_t call_radio_receive(device_t *device, void *data, uint16_t capacity, uint32_t *from) {
    radio_node_t *node = device->radio;
    if (LIKELY(data != NULL && !radio_sifts(node))) {
        if (!radio_has_arrival(node, device->now_us)) {
            charge(device, 0);
            return 0;
        }
        if (LIKELY(!trace_wants(&device->world->trace, EVENT_RECEIVE))) {
            charge(device, 0);
            return radio_hand_over(node, radio_take_arrival(node), data, capacity, from);
        }
    }
    return receive_in_full(data, capacity, from, device);
}

uint8_t call_radio_status(device_t *device) {
    charge(device, 0);
    return radio_status(device->radio);
}

/* ---- Tiles */

bool call_tile_read(device_t *device, hal_tile_t *tile) {
    if (check_pointer(device, tile, "hal_tile_read")) {
        *tile = (hal_tile_t){0};
        if (device->tile != NULL) {
            tile_read(device->tile, tile);
        }
    }
    charge(device, 0);
    return device->tile != NULL;
}

void call_tile_show(device_t *device, const void *look, uint32_t size) {
    if (check_pointer(device, look, "hal_tile_show") && size == sizeof(hal_tile_look_t) &&
        device->tile != NULL) {
        tile_show(device->tile, look);
    }
    charge(device, 0);
}

void call_face_send(device_t *device, uint8_t face, const void *data, uint8_t size) {
    if ((size == 0 || check_pointer(device, data, "hal_face_send")) && device->tile != NULL) {
        tile_send(device->tile, face, data, size);
    }
    charge(device, 0);
}

uint8_t call_face_receive(device_t *device, uint8_t face, void *data, uint8_t capacity) {
    uint8_t size = 0;
    if ((capacity == 0 || check_pointer(device, data, "hal_face_receive")) &&
        device->tile != NULL) {
        size = tile_receive(device->tile, face, data, capacity);
    }
    charge(device, 0);
    return size;
}

/* ---- Infrared */

bool call_ir_send(device_t *device, uint8_t pin, const void *lengths_us, uint8_t count) {
    uint64_t duration_us = 0;
    if (check_pin(device, pin) && count > 0 && check_pointer(device, lengths_us, "hal_ir_send")) {
        ir_emitter_t *emitter = device_part(device, PART_EMITTER, pin);
        duration_us =
            ir_send(emitter != NULL ? emitter : ir_emitter_add(device, NULL, pin, IR_ALL_AROUND),
                    lengths_us, count);
    }
    charge(device, duration_us);
    return count > 0;
}

static ir_receiver_t *receiver_on(device_t *device, uint8_t pin) {
    ir_receiver_t *receiver = device_part(device, PART_RECEIVER, pin);
    return receiver != NULL ? receiver : ir_receiver_add(device, NULL, pin, IR_ALL_AROUND);
}

uint8_t call_ir_receive(device_t *device, uint8_t pin, void *lengths_us, uint8_t capacity) {
    uint8_t count = 0;
    if (check_pin(device, pin) &&
        (capacity == 0 || check_pointer(device, lengths_us, "hal_ir_receive"))) {
        count = ir_receive(receiver_on(device, pin), lengths_us, capacity);
    }
    charge(device, 0);
    return count;
}

void call_ir_listen(device_t *device, uint8_t pin) {
    if (check_pin(device, pin)) {
        ir_listen(receiver_on(device, pin));
    }
    charge(device, 0);
}

bool call_ir_is_busy(device_t *device, uint8_t pin) {
    bool result = check_pin(device, pin) && ir_is_busy(receiver_on(device, pin));
    charge(device, 0);
    return result;
}

/* ---- TCP */

bool call_wifi_is_up(device_t *device) {
    bool result = tcp_wifi_is_up(device);
    charge(device, 0);
    return result;
}

uint8_t call_tcp_open(device_t *device, const char *host, uint16_t port) {
    uint8_t result = check_pointer(device, host, "hal_tcp_open") ? tcp_open(device, host, port) : 0;
    charge(device, 0);
    return result;
}

bool call_tcp_listen(device_t *device, uint16_t port) {
    bool result = tcp_listen(device, port);
    charge(device, 0);
    return result;
}

uint8_t call_tcp_accept(device_t *device, uint16_t port) {
    uint8_t result = tcp_accept(device, port);
    charge(device, 0);
    return result;
}

uint8_t call_tcp_state(device_t *device, uint8_t socket) {
    uint8_t result = tcp_state(device, socket);
    charge(device, 0);
    return result;
}

uint32_t call_tcp_peer(device_t *device, uint8_t socket) {
    uint32_t result = tcp_peer(device, socket);
    charge(device, 0);
    return result;
}

uint8_t call_tcp_ready(device_t *device) {
    uint8_t result = tcp_ready(device);
    charge(device, 0);
    return result;
}

uint16_t call_tcp_write(device_t *device, uint8_t socket, const void *data, uint16_t size) {
    uint16_t result = size > 0 && check_pointer(device, data, "hal_tcp_write")
                          ? tcp_write(device, socket, data, size)
                          : 0;
    charge(device, 0);
    return result;
}

uint16_t call_tcp_read(device_t *device, uint8_t socket, void *data, uint16_t capacity) {
    uint16_t result = capacity > 0 && check_pointer(device, data, "hal_tcp_read")
                          ? tcp_read(device, socket, data, capacity)
                          : 0;
    charge(device, 0);
    return result;
}

void call_tcp_close(device_t *device, uint8_t socket) {
    tcp_close(device, socket);
    charge(device, 0);
}

/* ---- The serial port */

void call_uart_open(device_t *device, uint32_t baud) {
    uart_open(uart_of(device), baud);
    charge(device, 0);
}

uint16_t call_uart_write(device_t *device, const void *data, uint16_t size) {
    charge(device, size > 0 && check_pointer(device, data, "hal_uart_write")
                       ? uart_write(uart_of(device), data, size)
                       : 0);
    return size;
}

uint16_t call_uart_read(device_t *device, void *data, uint16_t capacity) {
    uint16_t result = capacity > 0 && check_pointer(device, data, "hal_uart_read")
                          ? uart_read(uart_of(device), data, capacity)
                          : 0;
    charge(device, 0);
    return result;
}
