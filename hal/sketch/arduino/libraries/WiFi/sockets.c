#include "sketch_sockets.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_FREE_PORT 49152U
#define FREE_PORTS 16384U

struct sketch_socket {
    uint32_t users;
    uint8_t handle; /* 0 once it is closed */
    uint16_t start, end;
    uint8_t bytes[1460]; /* read ahead, since the HAL neither counts nor peeks */
};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static sketch_socket_t *wrap(uint8_t handle) {
    sketch_socket_t *socket = handle != 0 ? malloc(sizeof *socket) : NULL;
    if (socket != NULL) {
        *socket = (sketch_socket_t){.users = 1, .handle = handle};
    } else if (handle != 0) {
        hal_tcp_close(handle);
    }
    return socket;
}

sketch_socket_t *sketch_socket_connect(const char *host, uint16_t port, uint32_t timeout_ms) {
    sketch_point();
    uint8_t handle = sketch_wifi_is_online() ? hal_tcp_open(host, port) : 0;
    uint32_t start_ms = hal_millis();
    for (uint32_t passed_ms = 0;
         passed_ms < timeout_ms && hal_tcp_state(handle) == HAL_TCP_CONNECTING;
         passed_ms = hal_millis() - start_ms) {
        sketch_wait(timeout_ms - passed_ms, HAL_WAKE_TCP);
    }
    if (hal_tcp_state(handle) != HAL_TCP_OPEN) {
        hal_tcp_close(handle);
        return NULL;
    }
    return wrap(handle);
}

sketch_socket_t *sketch_socket_accept(uint16_t port) {
    sketch_offer_yield();
    return sketch_wifi_is_online() ? wrap(hal_tcp_accept(port)) : NULL;
}

sketch_socket_t *sketch_socket_share(sketch_socket_t *socket) {
    if (socket != NULL) {
        socket->users++;
    }
    return socket;
}

void sketch_socket_release(sketch_socket_t *socket) {
    if (socket != NULL && --socket->users == 0) {
        sketch_socket_close(socket);
        free(socket);
    }
}

void sketch_socket_close(sketch_socket_t *socket) {
    if (socket != NULL && socket->handle != 0) {
        hal_tcp_close(socket->handle);
        socket->handle = 0;
        socket->start = socket->end = 0;
    }
}

static bool can_send(const sketch_socket_t *socket) {
    return socket != NULL && hal_tcp_state(socket->handle) == HAL_TCP_OPEN &&
           sketch_wifi_is_online();
}

bool sketch_socket_is_open(sketch_socket_t *socket) {
    return (socket != NULL && socket->end > socket->start) || can_send(socket);
}

uint32_t sketch_socket_peer(const sketch_socket_t *socket) {
    return socket != NULL ? hal_tcp_peer(socket->handle) : 0;
}

int sketch_socket_available(sketch_socket_t *socket) {
    if (socket == NULL) {
        return 0;
    }
    socket->end -= socket->start;
    memmove(socket->bytes, socket->bytes + socket->start, socket->end);
    socket->start = 0;
    socket->end += hal_tcp_read(socket->handle, socket->bytes + socket->end,
                                (uint16_t)(sizeof socket->bytes - socket->end));
    return socket->end;
}

int sketch_socket_peek(sketch_socket_t *socket) {
    return socket != NULL && (socket->end > socket->start || sketch_socket_available(socket) > 0)
               ? socket->bytes[socket->start]
               : -1;
}

int sketch_socket_read(sketch_socket_t *socket, uint8_t *out, size_t room) {
    size_t size = 0;
    while (size < room && sketch_socket_peek(socket) >= 0) {
        out[size++] = socket->bytes[socket->start++];
    }
    return (int)size;
}

size_t sketch_socket_write(sketch_socket_t *socket, const uint8_t *bytes, size_t size,
                           uint32_t timeout_ms) {
    size_t written = 0;
    /* Another task may let go of it while this one waits. */
    sketch_socket_share(socket);
    for (uint32_t moved_ms = hal_millis(); written < size && can_send(socket);) {
        uint16_t taken = hal_tcp_write(socket->handle, bytes + written,
                                       (uint16_t)least(size - written, UINT16_MAX));
        uint32_t passed_ms = hal_millis() - moved_ms;
        if (taken > 0) {
            written += taken;
            moved_ms += passed_ms;
        } else if (passed_ms < timeout_ms) {
            sketch_wait(timeout_ms - passed_ms, HAL_WAKE_TCP);
        } else {
            break;
        }
    }
    sketch_socket_release(socket);
    return written;
}

/* ---- UDP */

bool sketch_udp_open(sketch_udp_t *udp, uint16_t port) {
    static uint16_t chosen;
    sketch_point();
    sketch_udp_close(udp);
    port = port != 0 ? port : (uint16_t)(FIRST_FREE_PORT + chosen++ % FREE_PORTS);
    udp->port = hal_udp_listen(port, true) ? port : 0;
    if (udp->port == 0) {
        SKETCH_NOTE("a device has at most 8 UDP ports open here");
    }
    return udp->port != 0;
}

void sketch_udp_close(sketch_udp_t *udp) {
    if (udp->port != 0) {
        hal_udp_listen(udp->port, false);
    }
    udp->port = udp->in.size = udp->read_size = 0;
}

bool sketch_udp_begin_packet(sketch_udp_t *udp, uint32_t address, uint16_t port) {
    udp->is_writing = address != 0 && (udp->port != 0 || sketch_udp_open(udp, 0));
    udp->out = (hal_datagram_t){.address = address, .port = port, .own_port = udp->port};
    return udp->is_writing;
}

size_t sketch_udp_write(sketch_udp_t *udp, const uint8_t *bytes, size_t size) {
    size_t room = HAL_DATAGRAM_MAX - udp->out.size;
    if (size > room) {
        SKETCH_NOTE("a UDP packet is cut at 1460 bytes here");
    }
    size = udp->is_writing ? least(size, room) : 0;
    memcpy(udp->out.data + udp->out.size, bytes, size);
    udp->out.size += (uint16_t)size;
    return size;
}

bool sketch_udp_send(sketch_udp_t *udp) {
    sketch_point();
    bool is_sent = udp->is_writing && sketch_wifi_is_online() && hal_udp_send(&udp->out);
    udp->is_writing = false;
    return is_sent;
}

int sketch_udp_next(sketch_udp_t *udp) {
    sketch_offer_yield();
    udp->read_size = 0;
    if (udp->port == 0 || !hal_udp_receive(udp->port, &udp->in)) {
        udp->in.size = 0;
    }
    return udp->in.size;
}

int sketch_udp_read(sketch_udp_t *udp, uint8_t *out, size_t room) {
    size_t size = least(room, udp->in.size - udp->read_size);
    memcpy(out, udp->in.data + udp->read_size, size);
    udp->read_size += (uint16_t)size;
    return (int)size;
}
