/* Datagrams on the network of the TCP link, with its latency, loss and faults. Nothing is retried,
 * so here firmware sees copies and wrong order. */
#include "radio_profile.h"
#include "tcp.h"

enum {
    MOST_PORTS = 8,
    MOST_WAITING = 16, /* at all ports of a device, with those on their way */
    FIRST_MULTICAST = 224,
};

typedef struct {
    uint64_t arrival_us; /* 0 if the place is free */
    uint32_t from, number;
    hal_datagram_t datagram; /* as the receiver sees it */
} waiting_t;

typedef struct udp_ports {
    uint16_t open[MOST_PORTS];
    waiting_t waiting[MOST_WAITING];
} udp_ports_t;

/* With port 0, a free place. */
static uint16_t *find_port(udp_ports_t *ports, uint16_t port) {
    for (int i = 0; ports != NULL && i < MOST_PORTS; i++) {
        if (ports->open[i] == port) {
            return &ports->open[i];
        }
    }
    return NULL;
}

static udp_ports_t *ports_of(const device_t *device) {
    return device->radio->wifi != NULL ? device->radio->wifi->ports : NULL;
}

void udp_close_all(udp_ports_t *ports) {
    memset(ports, 0, sizeof *ports);
}

bool udp_listen(device_t *device, uint16_t port, bool is_open) {
    wifi_t *wifi = wifi_of(device);
    if (wifi->ports == NULL) {
        wifi->ports = world_alloc(device->world, sizeof *wifi->ports);
    }
    uint16_t *place = find_port(wifi->ports, port);
    place = place != NULL ? place : find_port(wifi->ports, 0);
    if (place != NULL) {
        *place = is_open ? port : 0;
    }
    for (int i = 0; !is_open && i < MOST_WAITING; i++) {
        if (wifi->ports->waiting[i].datagram.own_port == port) {
            wifi->ports->waiting[i].arrival_us = 0;
        }
    }
    return place != NULL;
}

static void enqueue(device_t *to, const parcel_t *parcel, const waiting_t *one, uint64_t now_us) {
    carrier_t *carrier = tcp_of(to->world);
    for (int i = 0; i < MOST_WAITING; i++) {
        if (ports_of(to)->waiting[i].arrival_us == 0) {
            ports_of(to)->waiting[i] = *one;
            carrier_note_flight(carrier, parcel, now_us, one->arrival_us);
            return;
        }
    }
    carrier_note_loss(carrier, parcel, now_us, "receive queue full");
}

static const char *find_absence(const device_t *to, uint16_t port, uint64_t now_us) {
    if (carrier_absence(to) != NULL) {
        return carrier_absence(to);
    }
    if (now_us < to->offline_until_us ||
        (to->radio->wifi != NULL && (!to->radio->listening || !to->radio->wifi->own.is_online))) {
        return "WiFi down";
    }
    return port == 0 || find_port(ports_of(to), port) == NULL ? "refused" : NULL;
}

static void carry(const device_t *from, device_t *to, parcel_t parcel, const hal_datagram_t *sent) {
    carrier_t *carrier = tcp_of(from->world);
    const tcp_settings_t *settings = tcp_settings(from->world);
    fate_t fate = {0};
    parcel.to = to->index;
    uint64_t jitter_us = draw_between(draw(carrier_draw(carrier, &parcel, 1), 1), 0,
                                      settings->latency_most_us - settings->latency_least_us);
    if (jitter_us > 0) {
        fate_add(&fate, FAULT_DELAY, jitter_us);
    }
    const char *loss = find_absence(to, sent->port, from->now_us);
    loss = loss != NULL ? loss : carrier_try(carrier, &parcel, 1, from->now_us, &fate);
    if (loss != NULL || fate_has(&fate, FAULT_CORRUPT)) {
        carrier_note_loss(carrier, &parcel, from->now_us, loss != NULL ? loss : "bad checksum");
        return;
    }
    waiting_t one = {from->now_us + settings->latency_least_us + fate.amount[FAULT_DELAY] +
                         fate.amount[FAULT_REORDER],
                     from->index, parcel.number, *sent};
    one.datagram.address = tcp_address_of(from);
    one.datagram.port = sent->own_port;
    one.datagram.own_port = sent->port;
    enqueue(to, &parcel, &one, from->now_us);
    if (fate_has(&fate, FAULT_DUPLICATE)) {
        one.arrival_us += fate.amount[FAULT_DUPLICATE];
        enqueue(to, &parcel, &one, from->now_us);
    }
}

bool udp_send(device_t *device, const hal_datagram_t *datagram) {
    const world_t *world = device->world;
    uint32_t address = datagram->address;
    if (!tcp_wifi_is_up(device) || datagram->size > HAL_DATAGRAM_MAX) {
        return false;
    }
    g_autofree char *host = tcp_format_address(address);
    device_t *to = tcp_find_host(device, host);
    bool is_for_all = to == NULL && ((address & 255) == 255 || address >> 24 >= FIRST_MULTICAST);
    parcel_t parcel = {device->index,
                       to != NULL ? to->index : NO_DEVICE,
                       carrier_next_number(device),
                       datagram->data,
                       datagram->size,
                       SEGMENT_DATA};
    carrier_note_send(tcp_of(device->world), &parcel, device->now_us);
    if (to != NULL) {
        carry(device, to, parcel, datagram);
    } else if (!is_for_all) {
        carrier_note_loss(tcp_of(device->world), &parcel, device->now_us, "no such host");
    }
    for (guint i = 0; is_for_all && i < world->devices->len; i++) {
        to = world_device(world, i);
        if (to != device && find_port(ports_of(to), datagram->port) != NULL) {
            carry(device, to, parcel, datagram);
        }
    }
    return true;
}

bool udp_receive(device_t *device, uint16_t port, hal_datagram_t *datagram) {
    waiting_t *first = NULL;
    for (int i = 0; ports_of(device) != NULL && i < MOST_WAITING; i++) {
        waiting_t *one = &ports_of(device)->waiting[i];
        if (one->arrival_us != 0 && one->arrival_us <= device->now_us &&
            one->datagram.own_port == port &&
            (first == NULL || one->arrival_us < first->arrival_us)) {
            first = one;
        }
    }
    if (first == NULL) {
        return false;
    }
    *datagram = first->datagram;
    first->arrival_us = 0;
    carrier_note_receive(tcp_of(device->world),
                         &(parcel_t){first->from, device->index, first->number, datagram->data,
                                     datagram->size, SEGMENT_DATA},
                         device->now_us);
    return true;
}
