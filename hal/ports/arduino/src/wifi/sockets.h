/* The HAL's sockets on lwIP 2.1, the TCP stack of both ESP cores. No call blocks. C99.
 * Every function must run where lwIP runs its callbacks, or with its lock held. */
#ifndef HEXBENCH_SOCKETS_H
#define HEXBENCH_SOCKETS_H

#include <hal/hal.h>
#include <lwip/dns.h>
#include <lwip/tcp.h>
#include <string.h>

#ifndef HEXBENCH_SOCKETS
#define HEXBENCH_SOCKETS 8 /* with the clients that wait to be accepted */
#endif
#define SOCKETS_MOST_PORTS 2U

typedef struct {
    struct tcp_pcb *pcb; /* NULL while its name is looked up, and once lwIP has dropped it */
    struct pbuf *unread;
    uint32_t peer;
    uintptr_t lookup;  /* tells an answer for this socket from one for an earlier one here */
    uint16_t port;     /* to connect to */
    uint16_t waits_at; /* the port, until firmware accepts it */
    uint8_t state;     /* a HAL_TCP_ value, whatever is still unread */
    bool is_used, was_full;
} socket_t;

static struct {
    socket_t all[HEXBENCH_SOCKETS];
    uint16_t ports[SOCKETS_MOST_PORTS];
    uintptr_t lookups;
    uint8_t last_ready;
    volatile bool has_news;
} sockets;

/* ---- What lwIP calls */

static inline err_t sockets_on_bytes(void *context, struct tcp_pcb *pcb, struct pbuf *bytes,
                                     err_t error) {
    socket_t *socket = (socket_t *)context;
    (void)pcb;
    (void)error;
    if (bytes == NULL) {
        socket->state = HAL_TCP_CLOSED;
    } else if (socket->unread == NULL) {
        socket->unread = bytes;
    } else {
        pbuf_cat(socket->unread, bytes);
    }
    sockets.has_news = true;
    return ERR_OK;
}

static inline err_t sockets_on_room(void *context, struct tcp_pcb *pcb, u16_t size) {
    socket_t *socket = (socket_t *)context;
    (void)pcb;
    (void)size;
    if (socket->was_full) {
        socket->was_full = false;
        sockets.has_news = true;
    }
    return ERR_OK;
}

static inline void sockets_on_failure(void *context, err_t error) {
    socket_t *socket = (socket_t *)context;
    (void)error;
    socket->pcb = NULL;
    socket->state = HAL_TCP_CLOSED;
    sockets.has_news = true;
}

static inline err_t sockets_on_open(void *context, struct tcp_pcb *pcb, err_t error) {
    socket_t *socket = (socket_t *)context;
    (void)error;
    socket->state = HAL_TCP_OPEN;
    socket->peer = lwip_ntohl(ip4_addr_get_u32(ip_2_ip4(&pcb->remote_ip)));
    sockets.has_news = true;
    return ERR_OK;
}

/* With no socket, lwIP goes on by itself. */
static inline void sockets_attach(struct tcp_pcb *pcb, socket_t *socket) {
    tcp_arg(pcb, socket);
    tcp_recv(pcb, socket != NULL ? sockets_on_bytes : NULL);
    tcp_sent(pcb, socket != NULL ? sockets_on_room : NULL);
    tcp_err(pcb, socket != NULL ? sockets_on_failure : NULL);
}

static inline socket_t *sockets_take_free(void) {
    for (socket_t *socket = sockets.all; socket < sockets.all + HEXBENCH_SOCKETS; socket++) {
        if (!socket->is_used) {
            socket->is_used = true;
            return socket;
        }
    }
    return NULL;
}

/* Any result but ERR_OK makes lwIP reset the client. */
static inline err_t sockets_on_client(void *context, struct tcp_pcb *pcb, err_t error) {
    socket_t *socket = pcb != NULL && error == ERR_OK ? sockets_take_free() : NULL;
    (void)context;
    if (socket == NULL) {
        return ERR_MEM;
    }
    socket->pcb = pcb;
    socket->waits_at = pcb->local_port;
    sockets_attach(pcb, socket);
    return sockets_on_open(socket, pcb, ERR_OK);
}

/* `address` is NULL if the name has none. */
static inline void sockets_connect(socket_t *socket, const ip_addr_t *address) {
    struct tcp_pcb *pcb = address != NULL ? tcp_new() : NULL;
    socket->lookup = 0;
    if (pcb != NULL && tcp_connect(pcb, address, socket->port, sockets_on_open) == ERR_OK) {
        socket->pcb = pcb;
        sockets_attach(pcb, socket);
        return;
    }
    if (pcb != NULL) {
        tcp_close(pcb);
    }
    sockets_on_failure(socket, ERR_CONN);
}

static inline void sockets_on_address(const char *host, const ip_addr_t *address, void *lookup) {
    (void)host;
    for (socket_t *socket = sockets.all; socket < sockets.all + HEXBENCH_SOCKETS; socket++) {
        if (socket->lookup == (uintptr_t)lookup) {
            sockets_connect(socket, address);
        }
    }
}

/* ---- Each does what the hal_tcp_ call of that name does */

static inline uint8_t sockets_number_of(const socket_t *socket) {
    return (uint8_t)(socket - sockets.all + 1);
}

/* NULL unless the firmware has it. */
static inline socket_t *sockets_find(uint8_t number) {
    socket_t *socket = number >= 1 && number <= HEXBENCH_SOCKETS ? &sockets.all[number - 1] : NULL;
    return socket != NULL && socket->is_used && socket->waits_at == 0 ? socket : NULL;
}

static inline uint8_t sockets_open(const char *host, uint16_t port) {
    socket_t *socket = sockets_take_free();
    if (socket == NULL) {
        return 0;
    }
    socket->state = HAL_TCP_CONNECTING;
    socket->port = port;
    socket->lookup = sockets.lookups++ | (UINTPTR_MAX / 2 + 1); /* never 0 */
    ip_addr_t address;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): lwIP only hands it back
    void *lookup = (void *)socket->lookup;
    err_t outcome = dns_gethostbyname(host, &address, sockets_on_address, lookup);
    if (outcome != ERR_INPROGRESS) {
        sockets_connect(socket, outcome == ERR_OK ? &address : NULL);
    }
    return sockets_number_of(socket);
}

static inline bool sockets_listen(uint16_t port) {
    uint8_t place = 0;
    for (; place < SOCKETS_MOST_PORTS && sockets.ports[place] != 0; place++) {
        if (sockets.ports[place] == port) {
            return true;
        }
    }
    struct tcp_pcb *pcb = place < SOCKETS_MOST_PORTS && port != 0 ? tcp_new() : NULL;
    if (pcb == NULL) {
        return false;
    }
    struct tcp_pcb *listener = tcp_bind(pcb, IP_ADDR_ANY, port) == ERR_OK ? tcp_listen(pcb) : NULL;
    if (listener == NULL) {
        tcp_close(pcb);
        return false;
    }
    tcp_accept(listener, sockets_on_client);
    sockets.ports[place] = port;
    return true;
}

static inline uint8_t sockets_accept(uint16_t port) {
    for (socket_t *socket = sockets.all; socket < sockets.all + HEXBENCH_SOCKETS; socket++) {
        if (port != 0 && socket->waits_at == port) {
            socket->waits_at = 0;
            return sockets_number_of(socket);
        }
    }
    return 0;
}

static inline uint8_t sockets_state(uint8_t number) {
    const socket_t *socket = sockets_find(number);
    if (socket == NULL) {
        return HAL_TCP_CLOSED;
    }
    return socket->unread != NULL ? (uint8_t)HAL_TCP_OPEN : socket->state;
}

static inline uint32_t sockets_peer(uint8_t number) {
    const socket_t *socket = sockets_find(number);
    return socket != NULL ? socket->peer : 0;
}

static inline uint8_t sockets_ready(void) {
    for (uint8_t tried = 0; tried < HEXBENCH_SOCKETS; tried++) {
        sockets.last_ready = (uint8_t)(sockets.last_ready % HEXBENCH_SOCKETS + 1);
        const socket_t *socket = sockets_find(sockets.last_ready);
        if (socket != NULL && (socket->unread != NULL || socket->state == HAL_TCP_CLOSED)) {
            return sockets.last_ready;
        }
    }
    return 0;
}

static inline uint16_t sockets_write(uint8_t number, const void *data, uint16_t size) {
    socket_t *socket = sockets_find(number);
    if (socket == NULL || socket->pcb == NULL || socket->state == HAL_TCP_CONNECTING) {
        return 0;
    }
    uint16_t taken = (uint16_t)LWIP_MIN(size, tcp_sndbuf(socket->pcb));
    if (taken > 0 && tcp_write(socket->pcb, data, taken, TCP_WRITE_FLAG_COPY) != ERR_OK) {
        taken = 0;
    }
    socket->was_full |= taken < size;
    tcp_output(socket->pcb);
    return taken;
}

static inline void sockets_discard(socket_t *socket, uint16_t size) {
    socket->unread = pbuf_free_header(socket->unread, size);
    if (socket->pcb != NULL) {
        tcp_recved(socket->pcb, size);
    }
}

static inline uint16_t sockets_read(uint8_t number, void *data, uint16_t capacity) {
    socket_t *socket = sockets_find(number);
    if (socket == NULL || socket->unread == NULL || capacity == 0) {
        return 0;
    }
    uint16_t size = pbuf_copy_partial(socket->unread, data, capacity, 0);
    sockets_discard(socket, size);
    return size;
}

static inline void sockets_close(uint8_t number) {
    socket_t *socket = sockets_find(number);
    if (socket == NULL) {
        return;
    }
    /* With bytes unread, lwIP would reset the connection and drop what was written. */
    if (socket->unread != NULL) {
        sockets_discard(socket, socket->unread->tot_len);
    }
    if (socket->pcb != NULL) {
        sockets_attach(socket->pcb, NULL);
        if (tcp_close(socket->pcb) != ERR_OK) {
            tcp_abort(socket->pcb);
        }
    }
    memset(socket, 0, sizeof *socket);
}

static inline bool sockets_take_news(void) {
    bool has_news = sockets.has_news;
    sockets.has_news = false;
    return has_news;
}

#endif
