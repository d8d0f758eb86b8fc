/* Radio, infrared, TCP and the serial port. */
#include "real.h"

/* ---- Radio */

static bool send_really(uint32_t to, const void *data, uint16_t size) {
    real_keep_in_touch();
    uint32_t sent_us = port_micros();
    bool is_queued = size > 0 && board_radio_send(to, data, size);
    real_mirror(WIRE_AIRED, to, sent_us, data, is_queued ? size : 0);
    return is_queued;
}

bool hal_radio_broadcast(const void *data, uint16_t size) {
    return real_has(WIRE_HAS_RADIO) ? send_really(0, data, size)
                                    : agent_radio_broadcast(data, size);
}

bool hal_radio_send(uint32_t to, const void *data, uint16_t size) {
    return real_has(WIRE_HAS_RADIO) ? to != 0 && send_really(to, data, size)
                                    : agent_radio_send(to, data, size);
}

uint16_t hal_radio_receive(void *data, uint16_t capacity, uint32_t *from) {
    if (!real_has(WIRE_HAS_RADIO)) {
        return agent_radio_receive(data, capacity, from);
    }
    real_keep_in_touch();
    if (!board_radio_has_packet()) {
        return 0;
    }
    uint32_t sender = 0;
    uint16_t size = board_radio_receive(data, capacity, &sender);
    real_mirror(WIRE_HEARD, sender, port_micros(), data, size);
    if (from != NULL) {
        *from = sender;
    }
    return size;
}

uint8_t hal_radio_status(void) {
    real_keep_in_touch();
    return real_has(WIRE_HAS_RADIO) ? board_radio_status() : agent_radio_status();
}

/* ---- Infrared */

bool hal_ir_send(uint8_t pin, const uint16_t *lengths_us, uint8_t count) {
    if (!real_has_pin(pin)) {
        return !real_is_alone && agent_ir_send(pin, lengths_us, count);
    }
    real_keep_in_touch();
    if (count == 0 || !board_ir_send(pin, lengths_us, count)) {
        return false;
    }
    real_mirror(WIRE_IR_SENT, pin, port_micros(), lengths_us, (uint16_t)(2U * count));
    return true;
}

uint8_t hal_ir_receive(uint8_t pin, uint16_t *lengths_us, uint8_t capacity) {
    if (!real_has_pin(pin)) {
        return real_is_alone ? 0 : agent_ir_receive(pin, lengths_us, capacity);
    }
    real_keep_in_touch();
    uint8_t count = board_ir_receive(pin, lengths_us, capacity);
    if (count > 0) {
        real_mirror(WIRE_IR_HEARD, pin, port_micros(), lengths_us, (uint16_t)(2U * count));
    }
    return count;
}

void hal_ir_listen(uint8_t pin) {
    if (real_has_pin(pin)) {
        board_ir_listen(pin);
    } else if (!real_is_alone) {
        agent_ir_listen(pin);
    }
}

bool hal_ir_is_busy(uint8_t pin) {
    real_keep_in_touch();
    return real_has_pin(pin) ? board_ir_is_busy(pin) : !real_is_alone && agent_ir_is_busy(pin);
}

/* ---- TCP, which is the world's whenever there is one */

static bool is_own_tcp(void) {
    if (real_is_alone) {
        real_keep_in_touch();
    }
    return real_is_alone;
}

bool hal_wifi_is_up(void) {
    return is_own_tcp() ? board_wifi_is_up() : agent_wifi_is_up();
}

uint8_t hal_tcp_open(const char *host, uint16_t port) {
    return (uint8_t)(is_own_tcp() ? board_tcp_open(host, port) : agent_tcp_open(host, port));
}

bool hal_tcp_listen(uint16_t port) {
    return is_own_tcp() ? board_tcp_listen(port) : agent_tcp_listen(port);
}

uint8_t hal_tcp_accept(uint16_t port) {
    return (uint8_t)(is_own_tcp() ? board_tcp_accept(port) : agent_tcp_accept(port));
}

uint8_t hal_tcp_state(uint8_t socket) {
    return (uint8_t)(is_own_tcp() ? board_tcp_state(socket) : agent_tcp_state(socket));
}

uint32_t hal_tcp_peer(uint8_t socket) {
    return is_own_tcp() ? board_tcp_peer(socket) : agent_tcp_peer(socket);
}

uint8_t hal_tcp_ready(void) {
    return (uint8_t)(is_own_tcp() ? board_tcp_ready() : agent_tcp_ready());
}

uint16_t hal_tcp_write(uint8_t socket, const void *data, uint16_t size) {
    return (uint16_t)(is_own_tcp() ? board_tcp_write(socket, data, size)
                                   : agent_tcp_write(socket, data, size));
}

uint16_t hal_tcp_read(uint8_t socket, void *data, uint16_t capacity) {
    return (uint16_t)(is_own_tcp() ? board_tcp_read(socket, data, capacity)
                                   : agent_tcp_read(socket, data, capacity));
}

void hal_tcp_close(uint8_t socket) {
    if (is_own_tcp()) {
        board_tcp_close(socket);
    } else {
        agent_tcp_close(socket);
    }
}

/* ---- The serial port, likewise */

void hal_uart_open(uint32_t baud) {
    if (!real_is_alone) {
        agent_uart_open(baud);
    } else if (baud != 0) {
        board_uart_open(baud);
        real_owns_uart = true;
    }
}

uint16_t hal_uart_write(const void *data, uint16_t size) {
    if (!real_is_alone) {
        agent_uart_write(data, size);
    }
    for (uint16_t i = 0; real_is_alone && i < size; i++) {
        port_put(((const uint8_t *)data)[i]);
    }
    return size;
}

/* Alone, until the port is opened, what comes in is searched for a world's call. */
uint16_t hal_uart_read(void *data, uint16_t capacity) {
    if (!real_is_alone) {
        return agent_uart_read(data, capacity);
    }
    real_keep_in_touch();
    uint16_t size = 0;
    while (real_owns_uart && size < capacity && board_uart_has_byte()) {
        ((uint8_t *)data)[size++] = (uint8_t)port_get();
    }
    return size;
}
