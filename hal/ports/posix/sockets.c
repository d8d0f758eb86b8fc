/* TCP over IPv4. Only looking up a name can block. */
#include "port.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>

#define MOST_SOCKETS 255U

typedef struct {
    bool is_used, is_connecting, has_failed;
    bool is_reported; /* its news has ended a sleep, and firmware has not yet looked */
    int descriptor;
    uint16_t port; /* of a listener, as the firmware knows it */
    uint32_t peer;
} slot_t;

/* Sockets by their number less 1, and then listeners. */
static slot_t slots[PORT_MOST_SOURCES];
static struct sockaddr_in listen_address;
static int32_t chosen_port;
static unsigned latest_ready;

static bool look_up(const char *host, struct sockaddr_in *address) {
    const struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    if (getaddrinfo(host, NULL, &wanted, &found) != 0) {
        return false;
    }
    memcpy(address, found->ai_addr, sizeof *address);
    freeaddrinfo(found);
    return true;
}

void sockets_start(const char *listen_host, int32_t port) {
    chosen_port = port;
    if (!look_up(listen_host, &listen_address)) {
        port_fail(PORT_TROUBLE, "cannot find the host '%s'", listen_host);
    }
}

static uint16_t real_port(uint16_t port) {
    return htons(chosen_port >= 0 ? (uint16_t)chosen_port : port);
}

static int new_descriptor(void) {
    return socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

static slot_t *free_slot(unsigned first, unsigned end) {
    for (unsigned i = first; i < end; i++) {
        if (!slots[i].is_used) {
            return &slots[i];
        }
    }
    return NULL;
}

static slot_t *slot_of(uint8_t number) {
    return number != 0 && slots[number - 1].is_used ? &slots[number - 1] : NULL;
}

static slot_t *listener_at(uint16_t port) {
    for (unsigned i = MOST_SOCKETS; i < PORT_MOST_SOURCES; i++) {
        if (slots[i].is_used && slots[i].port == port) {
            return &slots[i];
        }
    }
    return NULL;
}

static uint8_t adopt(slot_t *slot, int descriptor, struct sockaddr_in peer) {
    if (descriptor < 0) {
        return 0;
    }
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    *slot =
        (slot_t){.is_used = true, .descriptor = descriptor, .peer = ntohl(peer.sin_addr.s_addr)};
    return (uint8_t)(slot - slots + 1);
}

static struct pollfd source_of(const slot_t *slot) {
    return (struct pollfd){slot->is_used ? slot->descriptor : -1,
                           slot->is_connecting ? POLLOUT : POLLIN, 0};
}

void sockets_watch(struct pollfd *sources) {
    for (unsigned i = 0; i < PORT_MOST_SOURCES; i++) {
        sources[i] = slots[i].is_reported ? (struct pollfd){.fd = -1} : source_of(&slots[i]);
    }
}

bool sockets_take_news(const struct pollfd *sources) {
    bool has_news = false;
    for (unsigned i = 0; i < PORT_MOST_SOURCES; i++) {
        slots[i].is_reported |= sources[i].revents != 0;
        has_news |= sources[i].revents != 0;
    }
    return has_news;
}

bool hal_wifi_is_up(void) {
    return true;
}

uint8_t hal_tcp_open(const char *host, uint16_t port) {
    slot_t *slot = free_slot(0, MOST_SOCKETS);
    struct sockaddr_in address;
    if (slot == NULL || !look_up(host, &address)) {
        return 0;
    }
    address.sin_port = real_port(port);
    uint8_t number = adopt(slot, new_descriptor(), address);
    slot->is_connecting = true;
    slot->has_failed =
        number != 0 &&
        connect(slot->descriptor, (struct sockaddr *)&address, sizeof address) != 0 &&
        errno != EINPROGRESS;
    return number;
}

bool hal_tcp_listen(uint16_t port) {
    slot_t *slot = free_slot(MOST_SOCKETS, PORT_MOST_SOURCES);
    if (port == 0 || slot == NULL || listener_at(port) != NULL) {
        return listener_at(port) != NULL;
    }
    struct sockaddr_in address = listen_address;
    address.sin_port = real_port(port);
    int descriptor = new_descriptor();
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(descriptor, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(descriptor, SOMAXCONN) != 0 ||
        getsockname(descriptor, (struct sockaddr *)&address, &(socklen_t){sizeof address}) != 0) {
        const char *reason = strerror(errno);
        port_fail(PORT_TROUBLE, "cannot listen at %s:%u: %s", inet_ntoa(address.sin_addr),
                  ntohs(address.sin_port), reason);
    }
    *slot = (slot_t){.is_used = true, .descriptor = descriptor, .port = port};
    port_note("listening at %s:%u", inet_ntoa(address.sin_addr), ntohs(address.sin_port));
    return true;
}

uint8_t hal_tcp_accept(uint16_t port) {
    slot_t *listener = listener_at(port);
    slot_t *slot = free_slot(0, MOST_SOCKETS);
    if (listener == NULL || slot == NULL) {
        return 0;
    }
    struct sockaddr_in peer = {0};
    int descriptor = accept4(listener->descriptor, (struct sockaddr *)&peer,
                             &(socklen_t){sizeof peer}, SOCK_NONBLOCK | SOCK_CLOEXEC);
    /* Out of descriptors, the client that still waits must not end every sleep. */
    listener->is_reported = descriptor < 0 && errno == EMFILE;
    return adopt(slot, descriptor, peer);
}

uint8_t hal_tcp_state(uint8_t number) {
    slot_t *slot = slot_of(number);
    if (slot == NULL || slot->has_failed) {
        return HAL_TCP_CLOSED;
    }
    if (slot->is_connecting) {
        struct pollfd source = source_of(slot);
        if (poll(&source, 1, 0) <= 0) {
            return HAL_TCP_CONNECTING;
        }
        slot->is_connecting = slot->is_reported = false;
    }
    char next = 0;
    ssize_t size = recv(slot->descriptor, &next, 1, MSG_PEEK);
    slot->has_failed = size == 0 || (size < 0 && errno != EAGAIN);
    return slot->has_failed ? HAL_TCP_CLOSED : HAL_TCP_OPEN;
}

uint32_t hal_tcp_peer(uint8_t number) {
    return slot_of(number) != NULL ? slot_of(number)->peer : 0;
}

uint8_t hal_tcp_ready(void) {
    struct pollfd sources[MOST_SOCKETS];
    for (unsigned i = 0; i < MOST_SOCKETS; i++) {
        sources[i] = source_of(&slots[i]);
        sources[i].events = POLLIN;
    }
    poll(sources, MOST_SOCKETS, 0);
    for (unsigned i = 0; i < MOST_SOCKETS; i++) {
        unsigned place = (latest_ready + i) % MOST_SOCKETS;
        if (sources[place].revents != 0) {
            latest_ready = place + 1;
            return (uint8_t)latest_ready;
        }
    }
    return 0;
}

uint16_t hal_tcp_write(uint8_t number, const void *data, uint16_t size) {
    const slot_t *slot = slot_of(number);
    ssize_t taken = slot != NULL ? send(slot->descriptor, data, size, MSG_NOSIGNAL) : 0;
    return taken > 0 ? (uint16_t)taken : 0;
}

uint16_t hal_tcp_read(uint8_t number, void *data, uint16_t capacity) {
    slot_t *slot = slot_of(number);
    if (slot == NULL) {
        return 0;
    }
    ssize_t size = recv(slot->descriptor, data, capacity, 0);
    slot->is_reported &= size == 0;
    return size > 0 ? (uint16_t)size : 0;
}

void hal_tcp_close(uint8_t number) {
    slot_t *slot = slot_of(number);
    if (slot != NULL) {
        close(slot->descriptor);
        *slot = (slot_t){0};
    }
}
