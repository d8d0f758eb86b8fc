/* Sockets whose other end is outside the world: a real program, or a scenario. */
#include "tcp_inside.h"

static tcp_t *state_of(world_t *world) {
    return (tcp_t *)tcp_of(world);
}

static socket_t *socket_with_id(world_t *world, uint32_t id) {
    return g_hash_table_lookup(state_of(world)->outside, &id);
}

static void enlist(socket_t *socket, uint32_t id) {
    socket->outside_id = id;
    g_hash_table_insert(socket->tcp->outside, &socket->outside_id, socket);
}

static void tell_of_close(world_t *world, uint32_t id) {
    TRACE(&world->trace, EVENT_OUTSIDE, .time_us = world->now_us, .device = NO_DEVICE,
          .code = TCP_CLOSES, .number = id);
}

/* ---- From the world */

bool socket_connect_outside(socket_t *socket, const char *host) {
    tcp_t *tcp = socket->tcp;
    for (guint i = 0; i < tcp->outside_hosts->len; i++) {
        if (g_ascii_strcasecmp(host, tcp->outside_hosts->pdata[i]) == 0) {
            enlist(socket, tcp->outside_ids++ % (TCP_FIRST_OUTSIDE_ID - 1) + 1);
            TRACE(&tcp->carrier.world->trace, EVENT_OUTSIDE, .time_us = socket->device->now_us,
                  .device = socket->device->index, .code = TCP_CONNECTS,
                  .number = socket->outside_id, .name = tcp->outside_hosts->pdata[i],
                  .value = socket->port);
            return true;
        }
    }
    return false;
}

void socket_push_outside(socket_t *socket) {
    const device_t *device = socket->device;
    if (socket->out->len > 0) {
        const parcel_t parcel = {device->index,     NO_DEVICE,        carrier_next_number(device),
                                 socket->out->data, socket->out->len, SEGMENT_DATA};
        carrier_note_send(&socket->tcp->carrier, &parcel, device->now_us);
        TRACE(&device->world->trace, EVENT_OUTSIDE, .time_us = device->now_us,
              .device = device->index, .code = TCP_SENDS, .number = socket->outside_id,
              .data = parcel.bytes, .size = parcel.size);
        g_byte_array_set_size(socket->out, 0);
    }
    if (socket->is_closing) {
        socket_die(socket);
    }
}

void socket_leave_outside(socket_t *socket) {
    if (socket->outside_id != 0) {
        g_hash_table_remove(socket->tcp->outside, &socket->outside_id);
        tell_of_close(socket->device->world, socket->outside_id);
        socket->outside_id = 0;
    }
}

/* ---- From the outside */

void tcp_route_outside(world_t *world, const char *host) {
    g_ptr_array_add(state_of(world)->outside_hosts, (char *)world_intern(world, host));
}

void tcp_outside_connect(world_t *world, uint32_t id, device_t *device, uint16_t port,
                         uint32_t address) {
    socket_t *socket = NULL;
    for (guint i = 0; socket == NULL && id != 0 && socket_with_id(world, id) == NULL &&
                      i < (device != NULL ? 1 : world->devices->len);
         i++) {
        device_t *host = device != NULL ? device : world_device(world, i);
        socket = world->now_us >= host->offline_until_us ? socket_for_client(host, port) : NULL;
    }
    if (socket == NULL) {
        tell_of_close(world, id);
        return;
    }
    socket->far_address = address;
    enlist(socket, id);
}

void tcp_outside_answer(world_t *world, uint32_t id, uint32_t address) {
    socket_t *socket = socket_with_id(world, id);
    if (socket != NULL) {
        socket->state = SOCKET_OPEN;
        socket->far_address = address;
        socket_wake(socket);
    }
}

uint32_t tcp_outside_room(world_t *world, uint32_t id) {
    const socket_t *socket = socket_with_id(world, id);
    return socket != NULL && !socket->has_ended ? TCP_BUFFER_BYTES - socket->in->len : 0;
}

uint32_t tcp_outside_write(world_t *world, uint32_t id, const void *data, uint32_t size) {
    size = MIN(size, tcp_outside_room(world, id));
    if (size > 0) {
        socket_t *socket = socket_with_id(world, id);
        g_byte_array_append(socket->in, data, size);
        carrier_note_receive(
            &socket->tcp->carrier,
            &(parcel_t){NO_DEVICE, socket->device->index, 0, data, size, SEGMENT_DATA},
            world->now_us);
        socket_wake(socket);
    }
    return size;
}

void tcp_outside_close(world_t *world, uint32_t id) {
    socket_t *socket = socket_with_id(world, id);
    if (socket != NULL) {
        socket->has_ended = true;
        socket_wake(socket);
    }
}
