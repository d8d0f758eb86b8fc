#include "gateway.h"

#include "base/status.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#define FIRST_ID 0x80000000U /* a scenario's own clients lie below */
#define MOST_UNSENT_BYTES (256U * 1024)
#define LINGER_US 5000000 /* for what was written before a close */

enum {
    MOST_CONNECTIONS = 512,
    MOST_DOORS = 64,
};

typedef struct {
    int descriptor;
    uint16_t world_port;
    bool is_attended; /* until firmware listens, early clients wait in the backlog */
} door_t;

typedef struct {
    char *name;
    struct sockaddr_in address;
} route_t;

typedef struct {
    int descriptor; /* -1 if it could not be made */
    uint32_t id, address;
    bool is_connecting, has_ended;
    gint64 dropped_us; /* by the world; or 0 */
    GByteArray *unsent;
} connection_t;

struct gateway {
    listener_t listener;
    world_t *world;
    void (*tell)(const char *line);
    GArray *doors, *routes;
    GPtrArray *connections;
    uint32_t ids;
    bool follows_firmware;
};

static void close_door(void *door) {
    close(((door_t *)door)->descriptor);
}

static void clear_route(void *route) {
    g_free(((route_t *)route)->name);
}

static void close_connection(void *data) {
    connection_t *connection = data;
    close(connection->descriptor);
    g_byte_array_unref(connection->unsent);
    g_free(connection);
}

gateway_t *gateway_new(void (*tell)(const char *line)) {
    gateway_t *gateway = g_new(gateway_t, 1);
    *gateway = (gateway_t){.tell = tell,
                           .doors = g_array_new(FALSE, FALSE, sizeof(door_t)),
                           .routes = g_array_new(FALSE, FALSE, sizeof(route_t)),
                           .connections = g_ptr_array_new_with_free_func(close_connection)};
    g_array_set_clear_func(gateway->doors, close_door);
    g_array_set_clear_func(gateway->routes, clear_route);
    return gateway;
}

void gateway_free(gateway_t *gateway) {
    g_array_unref(gateway->doors);
    g_array_unref(gateway->routes);
    g_ptr_array_unref(gateway->connections);
    g_free(gateway);
}

/* ---- Setting up */

static bool read_port(const char *text, uint16_t *port, GError **error) {
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 0, UINT16_MAX, &number, NULL)) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "'%s' is no port, which is a number up to 65535", text);
        return false;
    }
    *port = (uint16_t)number;
    return true;
}

static bool read_address(const char *text, struct sockaddr_in *address, GError **error) {
    const char *colon = strrchr(text, ':');
    g_autofree char *host =
        colon != NULL ? g_strndup(text, (gsize)(colon - text)) : g_strdup("127.0.0.1");
    uint16_t port = 0;
    struct addrinfo *found = NULL;
    if (!read_port(colon != NULL ? colon + 1 : text, &port, error)) {
        return false;
    }
    if (getaddrinfo(host, NULL,
                    &(struct addrinfo){.ai_family = AF_INET, .ai_socktype = SOCK_STREAM},
                    &found) != 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot find the host '%s'", host);
        return false;
    }
    memcpy(address, found->ai_addr, sizeof *address);
    address->sin_port = htons(port);
    freeaddrinfo(found);
    return true;
}

static int new_socket(void) {
    return socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

static bool open_door(gateway_t *gateway, struct sockaddr_in address, uint16_t world_port,
                      GError **error) {
    int descriptor = new_socket();
    socklen_t size = sizeof address;
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(descriptor, (struct sockaddr *)&address, size) != 0 ||
        listen(descriptor, MOST_CONNECTIONS) != 0 ||
        getsockname(descriptor, (struct sockaddr *)&address, &size) != 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot accept real clients at %s:%u: %s",
                    inet_ntoa(address.sin_addr), ntohs(address.sin_port), g_strerror(errno));
        close(descriptor);
        return false;
    }
    g_array_append_val(gateway->doors, ((door_t){descriptor, world_port, false}));
    g_autofree char *line = g_strdup_printf("real clients reach the port %u at %s:%u", world_port,
                                            inet_ntoa(address.sin_addr), ntohs(address.sin_port));
    gateway->tell(line);
    return true;
}

bool gateway_accept(gateway_t *gateway, const char *text, GError **error) {
    g_auto(GStrv) halves = g_strsplit(*text != '\0' ? text : " ", "=", 2);
    struct sockaddr_in address;
    if (!read_address(halves[0], &address, error)) {
        return false;
    }
    uint16_t world_port = ntohs(address.sin_port);
    if (halves[1] != NULL && !read_port(halves[1], &world_port, error)) {
        return false;
    }
    if (world_port == 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "firmware cannot listen at port 0; for any free port, name the firmware's too, "
                    "as in 0=9000");
        return false;
    }
    return open_door(gateway, address, world_port, error);
}

void gateway_accept_on_loopback(gateway_t *gateway) {
    gateway->follows_firmware = true;
}

bool gateway_route(gateway_t *gateway, const char *text, GError **error) {
    const char *equals = strchr(text, '=');
    route_t route = {0};
    if (equals == NULL || equals == text) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "'%s' is not NAME=[HOST:]PORT", text);
        return false;
    }
    if (!read_address(equals + 1, &route.address, error)) {
        return false;
    }
    route.name = g_strndup(text, (gsize)(equals - text));
    g_array_append_val(gateway->routes, route);
    return true;
}

/* ---- From the world */

static connection_t *add_connection(gateway_t *gateway, int descriptor, uint32_t id,
                                    struct sockaddr_in address) {
    connection_t *connection = g_new(connection_t, 1);
    *connection = (connection_t){.descriptor = descriptor,
                                 .id = id,
                                 .address = ntohl(address.sin_addr.s_addr),
                                 .unsent = g_byte_array_new()};
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    g_ptr_array_add(gateway->connections, connection);
    return connection;
}

static void follow_listener(gateway_t *gateway, uint16_t port) {
    for (guint i = 0; i < gateway->doors->len; i++) {
        if (g_array_index(gateway->doors, door_t, i).world_port == port) {
            return;
        }
    }
    g_autoptr(GError) error = NULL;
    struct sockaddr_in loopback = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    if (gateway->follows_firmware && gateway->doors->len < MOST_DOORS &&
        !open_door(gateway, loopback, port, &error)) {
        gateway->tell(error->message);
        g_array_append_val(gateway->doors, ((door_t){-1, port, false}));
    }
}

static void connect_out(gateway_t *gateway, const event_t *event) {
    for (guint i = 0; i < gateway->routes->len; i++) {
        const route_t *route = &g_array_index(gateway->routes, route_t, i);
        if (strcmp(route->name, event->name) == 0) {
            connection_t *connection =
                add_connection(gateway, new_socket(), event->number, route->address);
            connection->is_connecting = true;
            if (connect(connection->descriptor, (const struct sockaddr *)&route->address,
                        sizeof route->address) != 0 &&
                errno != EINPROGRESS) {
                close(connection->descriptor);
                connection->descriptor = -1;
            }
            return;
        }
    }
}

static void flush(connection_t *connection) {
    ssize_t size = connection->unsent->len > 0
                       ? send(connection->descriptor, connection->unsent->data,
                              connection->unsent->len, MSG_NOSIGNAL)
                       : 0;
    g_byte_array_remove_range(connection->unsent, 0, (guint)MAX(size, 0));
}

static void hear(listener_t *listener, const event_t *event) {
    gateway_t *gateway = OWNER_OF(listener, gateway_t, listener);
    if (event->code == TCP_LISTENS) {
        follow_listener(gateway, (uint16_t)event->value);
        for (guint i = 0; i < gateway->doors->len; i++) {
            door_t *door = &g_array_index(gateway->doors, door_t, i);
            door->is_attended |= door->descriptor >= 0 && door->world_port == event->value;
        }
    } else if (event->code == TCP_CONNECTS) {
        connect_out(gateway, event);
    }
    for (guint i = 0; event->code >= TCP_SENDS && i < gateway->connections->len; i++) {
        connection_t *connection = gateway->connections->pdata[i];
        if (connection->id == event->number && connection->unsent->len <= MOST_UNSENT_BYTES) {
            g_byte_array_append(connection->unsent, event->data, event->size);
            flush(connection);
        }
        if (connection->id == event->number && event->code == TCP_CLOSES) {
            connection->dropped_us = g_get_monotonic_time();
        }
    }
}

void gateway_enter_world(gateway_t *gateway, world_t *world,
                         void (*route)(void *context, const char *host), void *context) {
    gateway->world = world;
    gateway->listener = (listener_t){.mask = EVENT_BIT(EVENT_OUTSIDE), .hear = hear};
    trace_attach(&world->trace, &gateway->listener);
    for (guint i = 0; i < world->devices->len; i++) {
        tcp_tell_of_ports(world_device(world, i));
    }
    for (guint i = 0; i < gateway->routes->len; i++) {
        route(context, g_array_index(gateway->routes, route_t, i).name);
    }
}

void gateway_leave_world(gateway_t *gateway) {
    for (guint i = 0; i < gateway->doors->len; i++) {
        g_array_index(gateway->doors, door_t, i).is_attended = false;
    }

    g_ptr_array_set_size(gateway->connections, 0);
    gateway->world = NULL;
}

/* ---- To the world */

typedef struct {
    void (*take)(void *context, const gateway_news_t *news);
    void *context;
} taker_t;

static void admit(gateway_t *gateway, door_t door, taker_t taker) {
    struct sockaddr_in address = {0};
    while (door.is_attended && gateway->connections->len < MOST_CONNECTIONS) {
        int descriptor = accept4(door.descriptor, (struct sockaddr *)&address,
                                 &(socklen_t){sizeof address}, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (descriptor < 0) {
            return;
        }
        const connection_t *connection =
            add_connection(gateway, descriptor, FIRST_ID | gateway->ids++, address);
        taker.take(taker.context,
                   &(gateway_news_t){GATEWAY_CONNECTS, connection->id, door.world_port,
                                     (const uint8_t *)&connection->address,
                                     sizeof connection->address});
    }
}

static void attend_connection(const gateway_t *gateway, connection_t *connection, short events,
                              taker_t taker) {
    uint8_t bytes[TCP_BUFFER_BYTES];
    gateway_news_t news = {.kind = GATEWAY_CLOSES, .id = connection->id};
    bool has_failed = connection->descriptor < 0 || connection->unsent->len > MOST_UNSENT_BYTES ||
                      (connection->is_connecting && (events & (POLLERR | POLLHUP)) != 0);
    uint32_t room = tcp_outside_room(gateway->world, connection->id);
    if (!has_failed && connection->is_connecting && (events & POLLOUT) != 0) {
        connection->is_connecting = false;
        news = (gateway_news_t){GATEWAY_ANSWERS, connection->id, 0,
                                (const uint8_t *)&connection->address, sizeof connection->address};
    } else if (!has_failed) {
        ssize_t size = room > 0 && (events & ~POLLOUT) != 0
                           ? recv(connection->descriptor, bytes, room, 0)
                           : -2;
        if (size == -2 || (size == -1 && errno == EAGAIN)) {
            return;
        }
        news = size > 0 ? (gateway_news_t){GATEWAY_SENDS, connection->id, 0, bytes, (uint32_t)size}
                        : news;
    }
    connection->has_ended = news.kind == GATEWAY_CLOSES;
    taker.take(taker.context, &news);
}

void gateway_attend(gateway_t *gateway, void (*take)(void *context, const gateway_news_t *news),
                    void *context) {
    const taker_t taker = {take, context};
    for (guint i = 0; i < gateway->doors->len; i++) {
        admit(gateway, g_array_index(gateway->doors, door_t, i), taker);
    }
    guint count = gateway->connections->len;
    struct pollfd *sources = g_new(struct pollfd, count + 1);
    for (guint i = 0; i < count; i++) {
        sources[i] =
            (struct pollfd){((const connection_t *)gateway->connections->pdata[i])->descriptor,
                            POLLIN | POLLOUT, 0};
    }
    if (count > 0) {
        poll(sources, count, 0);
    }
    for (guint i = 0; i < count; i++) {
        connection_t *connection = gateway->connections->pdata[i];
        flush(connection);
        if (!connection->has_ended && connection->dropped_us == 0) {
            attend_connection(gateway, connection, sources[i].revents, taker);
        }
    }
    g_free(sources);
    for (guint i = count; i-- > 0;) {
        const connection_t *connection = gateway->connections->pdata[i];
        if (connection->dropped_us != 0 &&
            (connection->unsent->len == 0 ||
             g_get_monotonic_time() > connection->dropped_us + LINGER_US)) {
            g_ptr_array_remove_index(gateway->connections, i);
        }
    }
}
