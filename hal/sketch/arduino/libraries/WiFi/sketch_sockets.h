/* Behind WiFiClient, WiFiServer and WiFiUDP. */
#ifndef SKETCH_SOCKETS_H
#define SKETCH_SOCKETS_H

#include "sketch_wifi.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Copies of a client share one, and the last closes it. Each call takes NULL as a closed one. */
typedef struct sketch_socket sketch_socket_t;

/* Blocks. NULL if it is refused or late. */
sketch_socket_t *sketch_socket_connect(const char *host, uint16_t port, uint32_t timeout_ms);
/* NULL if no client waits. */
sketch_socket_t *sketch_socket_accept(uint16_t port);
sketch_socket_t *sketch_socket_share(sketch_socket_t *socket);
void sketch_socket_release(sketch_socket_t *socket);
void sketch_socket_close(sketch_socket_t *socket);
/* As far as this end knows. Unread bytes keep it open. */
bool sketch_socket_is_open(sketch_socket_t *socket);
uint32_t sketch_socket_peer(const sketch_socket_t *socket);
int sketch_socket_available(sketch_socket_t *socket);
int sketch_socket_peek(sketch_socket_t *socket);
int sketch_socket_read(sketch_socket_t *socket, uint8_t *out, size_t room);
/* Blocks while the send buffer is full, until nothing has gone for `timeout_ms`. */
size_t sketch_socket_write(sketch_socket_t *socket, const uint8_t *bytes, size_t size,
                           uint32_t timeout_ms);

typedef struct {
    hal_datagram_t out, in;
    uint16_t port, read_size;
    bool is_writing;
} sketch_udp_t;

/* With port 0, one is chosen. */
bool sketch_udp_open(sketch_udp_t *udp, uint16_t port);
void sketch_udp_close(sketch_udp_t *udp);
bool sketch_udp_begin_packet(sketch_udp_t *udp, uint32_t address, uint16_t port);
size_t sketch_udp_write(sketch_udp_t *udp, const uint8_t *bytes, size_t size);
bool sketch_udp_send(sketch_udp_t *udp);
/* Drops the rest of the last datagram, and returns the size of the next, or 0. */
int sketch_udp_next(sketch_udp_t *udp);
int sketch_udp_read(sketch_udp_t *udp, uint8_t *out, size_t room);

#ifdef __cplusplus
}
#endif

#endif
