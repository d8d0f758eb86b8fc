/* What the files of the TCP link share. */
#pragma once

#include "tcp.h"

typedef struct tcp tcp_t;
typedef struct socket socket_t;

typedef enum {
    SOCKET_DEAD, /* it answers nothing but with a reset */
    SOCKET_CONNECTING,
    SOCKET_OPEN,
} socket_state_t;

/* One end of a connection. It is recycled once it is dead and nothing holds it. */
struct socket {
    tcp_t *tcp;
    device_t *device;
    socket_t *peer;      /* NULL before that exists, after it has died, and for the outside */
    device_t *far;       /* the device at the other end; NULL if there is none */
    uint32_t outside_id; /* or 0 */
    uint32_t far_address;
    uint16_t port;
    socket_state_t state;
    bool is_held;    /* by firmware, or by the queue of those to accept */
    bool is_closing; /* firmware has closed it */
    bool has_ended;  /* the other end will send no more */
    GByteArray *in, *out;
    /* The segment on its way, if the alarm is set: */
    alarm_t alarm;
    uint32_t number, kind, size;
    uint16_t attempt;
    bool has_arrived;
    socket_t *next_spare;
};

typedef struct {
    uint64_t read_us, hasty_since_us, stale_us;
    uint16_t value;
} adc_use_t;

/* A device's sockets. */
typedef struct station {
    GPtrArray *all;     /* that are not dead */
    GPtrArray *waiting; /* to be accepted */
    GPtrArray *handles; /* by number less 1; NULL where free */
    GArray *ports;      /* of uint16_t */
    uint8_t latest_ready;
    bool has_news, uses_wifi; /* the last: since it booted */
    adc_use_t adc;
} station_t;

struct tcp {
    carrier_t carrier;
    tcp_settings_t settings;
    GPtrArray *sockets, *stations;
    socket_t *spare;
    GHashTable *hosts; /* from names and addresses to devices */
    guint hosts_known;
    GPtrArray *outside_hosts;
    GHashTable *outside; /* from an id to its socket */
    uint32_t outside_ids;
};

/* ---- tcp.c */

socket_t *socket_new(device_t *device, socket_state_t state);
/* A new socket in the device's queue, or NULL if it does not listen there or the queue is full. */
socket_t *socket_for_client(device_t *device, uint16_t port);
/* Nobody is told but the outside. */
void socket_die(socket_t *socket);
void socket_wake(const socket_t *socket);

/* ---- tcp_segments.c */

/* Sends the next segment, unless one is on its way. */
void socket_push(socket_t *socket);

/* ---- tcp_outside.c */

/* False if the host is none of the outside's. */
bool socket_connect_outside(socket_t *socket, const char *host);
void socket_push_outside(socket_t *socket);
void socket_leave_outside(socket_t *socket);
