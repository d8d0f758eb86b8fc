/* TCP between devices on one WiFi network, and to sockets outside the world.
 *
 * A socket has one segment on its way at a time, as Nagle's rule makes it for small writes, so what
 * is written meanwhile joins up. Left out: congestion control, keep-alive, and the WiFi's range. */
#pragma once

#include "carrier.h"

#define TCP_LARGEST_SEGMENT 1460U
#define TCP_BUFFER_BYTES (2 * TCP_LARGEST_SEGMENT) /* each way */
#define TCP_MOST_SOCKETS 255U                      /* of one device */

/* The `code` of a segment in the trace. */
enum {
    SEGMENT_DATA,
    SEGMENT_CONNECT,
    SEGMENT_CLOSE
};

typedef struct {
    uint64_t latency_least_us, latency_most_us;
    uint64_t ack_delay_us; /* of a small segment that is not answered */
    uint16_t segment_bytes;
    uint8_t channel; /* the router's */
} tcp_settings_t;

carrier_t *tcp_of(world_t *world);
tcp_settings_t *tcp_settings(world_t *world);
/* With its first number in the top byte. */
uint32_t tcp_address_of(const device_t *device);
/* By a name or an address, as `asker` sees the network. NULL if there is none. */
device_t *tcp_find_host(const device_t *asker, const char *host);
/* The caller frees it. */
char *tcp_format_address(uint32_t address);
/* False unless it is four numbers with dots. */
bool tcp_parse_address(const char *text, uint32_t *address);

/* ---- Within a device's turn: the HAL's calls */

bool tcp_wifi_is_up(device_t *device);
uint8_t tcp_open(device_t *device, const char *host, uint16_t port);
bool tcp_listen(device_t *device, uint16_t port);
uint8_t tcp_accept(device_t *device, uint16_t port);
uint8_t tcp_state(const device_t *device, uint8_t socket);
uint32_t tcp_peer(const device_t *device, uint8_t socket);
uint8_t tcp_ready(const device_t *device);
uint16_t tcp_write(const device_t *device, uint8_t socket, const void *data, uint16_t size);
uint16_t tcp_read(const device_t *device, uint8_t socket, void *data, uint16_t capacity);
void tcp_close(const device_t *device, uint8_t socket);
/* The device has begun to wait for HAL_WAKE_TCP; and that has ended its wait. */
void tcp_await(device_t *device);
void tcp_note_woken(const device_t *device);

/* ---- The outside. Its sockets have ids, and meet no latency or fault. */

/* The `code` of EVENT_OUTSIDE, whose `number` is the id. */
typedef enum {
    TCP_LISTENS,  /* the device, at the port `value` */
    TCP_CONNECTS, /* to the host `name`; the outside must answer or close */
    TCP_SENDS,    /* data */
    TCP_CLOSES,   /* or refuses, or is gone */
} tcp_news_t;

/* The outside chooses ids from here up; the world, below. */
#define TCP_FIRST_OUTSIDE_ID 0x40000000U

/* Traces TCP_LISTENS for each port that it has. */
void tcp_tell_of_ports(const device_t *device);
/* Connections to that name or address leave the world. */
void tcp_route_outside(world_t *world, const char *host);
/* To that device, or with NULL the first that listens at the port. */
void tcp_outside_connect(world_t *world, uint32_t id, device_t *device, uint16_t port,
                         uint32_t address);
/* These do nothing for an id that is no longer known. */
void tcp_outside_answer(world_t *world, uint32_t id, uint32_t address);
uint32_t tcp_outside_room(world_t *world, uint32_t id);
/* Returns how many bytes there was room for. */
uint32_t tcp_outside_write(world_t *world, uint32_t id, const void *data, uint32_t size);
void tcp_outside_close(world_t *world, uint32_t id);
