/* Sockets, and the firmware's side of them. */
#include "tcp_inside.h"
#include "wifi.h"

#include <hal/hal.h>
#include <string.h>

#define FIRST_ADDRESS 0x0A000000U /* 10.0.0.0 */

enum {
    MOST_WAITING = 256,
    MOST_PORTS = 16,
    MOST_UNCLOSED = 1024, /* with those that still send after firmware has closed them */
};

static void free_socket(void *data) {
    g_byte_array_unref(((socket_t *)data)->in);
    g_byte_array_unref(((socket_t *)data)->out);
}

static void free_station(void *data) {
    station_t *station = data;
    g_ptr_array_unref(station->all);
    g_ptr_array_unref(station->waiting);
    g_ptr_array_unref(station->handles);
    g_array_unref(station->ports);
}

static void release(link_t *link) {
    tcp_t *tcp = (tcp_t *)link;
    g_ptr_array_unref(tcp->sockets);
    g_ptr_array_unref(tcp->stations);
    g_ptr_array_unref(tcp->outside_hosts);
    g_hash_table_unref(tcp->hosts);
    g_hash_table_unref(tcp->outside);
}

static void recycle(socket_t *socket) {
    if (socket->state == SOCKET_DEAD && !socket->is_held) {
        socket->next_spare = socket->tcp->spare;
        socket->tcp->spare = socket;
    }
}

static void let_go_of_all(GPtrArray *sockets) {
    for (guint i = 0; i < sockets->len; i++) {
        socket_t *socket = sockets->pdata[i];
        if (socket != NULL) {
            socket->is_held = false;
            recycle(socket);
        }
    }
    g_ptr_array_set_size(sockets, 0);
}

/* Its power or its WiFi. */
static void follow_switch(link_t *link, device_t *device) {
    (void)link;
    station_t *station = device->station;
    while (station != NULL && station->all->len > 0) {
        socket_die(station->all->pdata[station->all->len - 1]);
    }
    if (station != NULL && !device_is_running(device)) {
        let_go_of_all(station->waiting);
        let_go_of_all(station->handles);
        g_array_set_size(station->ports, 0);
        station->has_news = false;
        station->latest_ready = 0;
        station->uses_wifi = false;
        station->adc = (adc_use_t){0};
    }
}

carrier_t *tcp_of(world_t *world) {
    if (world->carriers[LINK_TCP] == NULL) {
        tcp_t *tcp = carrier_add(world, LINK_TCP, sizeof *tcp,
                                 (link_t){.device_switched = follow_switch, .release = release});
        tcp->settings = (tcp_settings_t){2000, 6000, 40000, TCP_LARGEST_SEGMENT, 6};
        tcp->sockets = g_ptr_array_new_with_free_func(free_socket);
        tcp->stations = g_ptr_array_new_with_free_func(free_station);
        tcp->outside_hosts = g_ptr_array_new();
        tcp->hosts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        tcp->outside = g_hash_table_new(g_int_hash, g_int_equal);
    }
    return (carrier_t *)world->carriers[LINK_TCP];
}

tcp_settings_t *tcp_settings(world_t *world) {
    return &((tcp_t *)tcp_of(world))->settings;
}

static station_t *station_of(device_t *device) {
    if (device->station == NULL) {
        device->station = world_alloc(device->world, sizeof *device->station);
        *device->station = (station_t){.all = g_ptr_array_new(),
                                       .waiting = g_ptr_array_new(),
                                       .handles = g_ptr_array_new(),
                                       .ports = g_array_new(FALSE, FALSE, sizeof(uint16_t))};
        g_ptr_array_add(((tcp_t *)tcp_of(device->world))->stations, device->station);
    }
    device->station->uses_wifi = true;
    return device->station;
}

/* ---- Addresses */

bool tcp_parse_address(const char *text, uint32_t *address) {
    g_auto(GStrv) numbers = g_strsplit(text, ".", 5);
    bool is_address = g_strv_length(numbers) == 4;
    for (int i = 0; is_address && i < 4; i++) {
        guint64 number = 0;
        is_address = g_ascii_string_to_unsigned(numbers[i], 10, 0, UINT8_MAX, &number, NULL);
        *address = *address << 8 | (uint32_t)number;
    }
    return is_address;
}

char *tcp_format_address(uint32_t address) {
    return g_strdup_printf("%u.%u.%u.%u", address >> 24, address >> 16 & 255, address >> 8 & 255,
                           address & 255);
}

static uint32_t usual_address(const device_t *device) {
    uint32_t address = 0;
    return device->address != NULL && tcp_parse_address(device->address, &address)
               ? address
               : FIRST_ADDRESS | (device->id & 0xFFFFFFU);
}

uint32_t tcp_address_of(const device_t *device) {
    uint32_t own = wifi_own_address(device);
    return own != 0 ? own : usual_address(device);
}

device_t *tcp_find_host(const device_t *asker, const char *host) {
    const world_t *world = asker->world;
    tcp_t *tcp = (tcp_t *)tcp_of(asker->world);
    uint32_t wanted = 0;
    device_t *claimant = tcp_parse_address(host, &wanted) ? wifi_claimant(asker, wanted) : NULL;
    if (claimant != NULL) {
        return claimant;
    }
    for (; tcp->hosts_known < world->devices->len; tcp->hosts_known++) {
        device_t *device = world_device(world, tcp->hosts_known);
        g_hash_table_insert(tcp->hosts, g_ascii_strdown(device->name, -1), device);
        g_hash_table_insert(tcp->hosts, tcp_format_address(usual_address(device)), device);
        if (device->address != NULL) {
            g_hash_table_insert(tcp->hosts, g_ascii_strdown(device->address, -1), device);
        }
    }
    g_autofree char *name = g_ascii_strdown(host, -1);
    return g_hash_table_lookup(tcp->hosts, name);
}

/* ---- Sockets */

socket_t *socket_new(device_t *device, socket_state_t state) {
    tcp_t *tcp = (tcp_t *)tcp_of(device->world);
    socket_t *socket = tcp->spare;
    if (socket == NULL) {
        socket = world_alloc(device->world, sizeof *socket);
        *socket = (socket_t){.in = g_byte_array_new(), .out = g_byte_array_new()};
        g_ptr_array_add(tcp->sockets, socket);
    }
    tcp->spare = socket->next_spare;
    *socket = (socket_t){.tcp = tcp,
                         .device = device,
                         .state = state,
                         .is_held = true,
                         .in = g_byte_array_set_size(socket->in, 0),
                         .out = g_byte_array_set_size(socket->out, 0)};
    g_ptr_array_add(station_of(device)->all, socket);
    return socket;
}

static bool listens(const station_t *station, uint16_t port) {
    for (guint i = 0; station != NULL && i < station->ports->len; i++) {
        if (g_array_index(station->ports, uint16_t, i) == port) {
            return true;
        }
    }
    return false;
}

socket_t *socket_for_client(device_t *device, uint16_t port) {
    if (!listens(device->station, port) || device->station->waiting->len == MOST_WAITING ||
        device->station->all->len >= MOST_UNCLOSED) {
        return NULL;
    }
    socket_t *socket = socket_new(device, SOCKET_OPEN);
    socket->port = port;
    g_ptr_array_add(device->station->waiting, socket);
    socket_wake(socket);
    return socket;
}

void socket_wake(const socket_t *socket) {
    if (socket->is_held) {
        socket->device->station->has_news = true;
        device_wake(socket->device, HAL_WAKE_TCP, socket->device->world->now_us);
    }
}

void socket_die(socket_t *socket) {
    socket->state = SOCKET_DEAD;
    alarm_cancel(&socket->alarm);
    if (socket->peer != NULL) {
        socket->peer->peer = NULL;
    }
    socket->peer = NULL;
    socket_leave_outside(socket);
    g_ptr_array_remove(socket->device->station->all, socket);
    socket_wake(socket);
    recycle(socket);
}

/* ---- The HAL's calls */

static socket_t *socket_of(const device_t *device, uint8_t handle) {
    const station_t *station = device->station;
    return station != NULL && handle >= 1 && handle <= station->handles->len
               ? station->handles->pdata[handle - 1]
               : NULL;
}

/* 0 if there is none. */
static uint8_t free_handle(station_t *station) {
    guint place = 0;
    if (!g_ptr_array_find(station->handles, NULL, &place)) {
        place = station->handles->len;
        g_ptr_array_set_size(station->handles, (gint)MIN(place + 1, TCP_MOST_SOCKETS));
    }
    return place < TCP_MOST_SOCKETS ? (uint8_t)(place + 1) : 0;
}

bool tcp_wifi_is_up(device_t *device) {
    station_of(device);
    return device->now_us >= device->offline_until_us;
}

uint8_t tcp_open(device_t *device, const char *host, uint16_t port) {
    uint8_t handle = free_handle(station_of(device));
    if (handle == 0 || !tcp_wifi_is_up(device) || device->station->all->len >= MOST_UNCLOSED) {
        return 0;
    }
    socket_t *socket = device->station->handles->pdata[handle - 1] =
        socket_new(device, SOCKET_CONNECTING);
    socket->port = port;
    if (!socket_connect_outside(socket, host)) {
        socket->far = tcp_find_host(device, host);
        socket->far_address = socket->far != NULL ? tcp_address_of(socket->far) : 0;
        socket_push(socket);
    }
    return handle;
}

void tcp_tell_of_ports(const device_t *device) {
    for (guint i = 0; device->station != NULL && i < device->station->ports->len; i++) {
        TRACE(&device->world->trace, EVENT_OUTSIDE, .time_us = device_stamp(device),
              .device = device->index, .code = TCP_LISTENS,
              .value = g_array_index(device->station->ports, uint16_t, i));
    }
}

bool tcp_listen(device_t *device, uint16_t port) {
    station_t *station = station_of(device);
    if (port != 0 && station->ports->len < MOST_PORTS && !listens(station, port)) {
        g_array_append_val(station->ports, port);
        tcp_tell_of_ports(device);
    }
    return listens(station, port);
}

uint8_t tcp_accept(device_t *device, uint16_t port) {
    station_t *station = station_of(device);
    for (guint i = 0; i < station->waiting->len; i++) {
        uint8_t handle =
            ((const socket_t *)station->waiting->pdata[i])->port == port ? free_handle(station) : 0;
        if (handle != 0) {
            station->handles->pdata[handle - 1] = g_ptr_array_steal_index(station->waiting, i);
            return handle;
        }
    }
    return 0;
}

uint8_t tcp_state(const device_t *device, uint8_t handle) {
    const socket_t *socket = socket_of(device, handle);
    if (socket == NULL ||
        (socket->in->len == 0 && (socket->state == SOCKET_DEAD || socket->has_ended))) {
        return HAL_TCP_CLOSED;
    }
    return socket->state == SOCKET_CONNECTING ? HAL_TCP_CONNECTING : HAL_TCP_OPEN;
}

uint32_t tcp_peer(const device_t *device, uint8_t handle) {
    const socket_t *socket = socket_of(device, handle);
    return socket != NULL ? socket->far_address : 0;
}

uint8_t tcp_ready(const device_t *device) {
    station_t *station = device->station;
    for (guint i = 0; station != NULL && i < station->handles->len; i++) {
        uint8_t handle = (uint8_t)((station->latest_ready + i) % station->handles->len + 1);
        const socket_t *socket = socket_of(device, handle);
        if (socket != NULL &&
            (socket->in->len > 0 || tcp_state(device, handle) == HAL_TCP_CLOSED)) {
            return station->latest_ready = handle;
        }
    }
    return 0;
}

uint16_t tcp_write(const device_t *device, uint8_t handle, const void *data, uint16_t size) {
    socket_t *socket = socket_of(device, handle);
    if (socket == NULL || socket->state != SOCKET_OPEN) {
        return 0;
    }
    size = (uint16_t)MIN(size, TCP_BUFFER_BYTES - socket->out->len);
    g_byte_array_append(socket->out, data, size);
    socket_push(socket);
    return size;
}

uint16_t tcp_read(const device_t *device, uint8_t handle, void *data, uint16_t capacity) {
    socket_t *socket = socket_of(device, handle);
    uint16_t size = socket != NULL ? (uint16_t)MIN(capacity, socket->in->len) : 0;
    if (size > 0) {
        memcpy(data, socket->in->data, size);
        g_byte_array_remove_range(socket->in, 0, size);
    }
    return size;
}

void tcp_close(const device_t *device, uint8_t handle) {
    socket_t *socket = socket_of(device, handle);
    if (socket == NULL) {
        return;
    }
    device->station->handles->pdata[handle - 1] = NULL;
    socket->is_held = false;
    socket->is_closing = true;
    if (socket->state == SOCKET_DEAD) {
        recycle(socket);
    } else if (socket->state == SOCKET_OPEN) {
        socket_push(socket);
    } else {
        /* The other end's answer will meet a reset. */
        if (socket->peer != NULL) {
            socket_die(socket->peer);
        }
        socket_die(socket);
    }
}

void tcp_await(device_t *device) {
    if (station_of(device)->has_news) {
        device_wake(device, HAL_WAKE_TCP, device->now_us);
    }
}

void tcp_note_woken(const device_t *device) {
    device->station->has_news = false;
}
