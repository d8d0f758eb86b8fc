/* A segment's way: it is sent, arrives and is acknowledged, or is lost and sent again. TCP hides
 * copies and wrong order from firmware, and a damaged segment is one that is lost. */
#include "tcp_inside.h"

#include <string.h>

/* The counts are lwIP's; the times are estimates. */
#define CONNECT_RETRIES 6U
#define DATA_RETRIES 12U
#define FIRST_CONNECT_RETRY_US 1000000U
#define FIRST_DATA_RETRY_US 250000U
#define LONGEST_RETRY_US 32000000U
#define FULL_WINDOW_US 50000U

static void transmit(socket_t *socket, uint64_t time_us);

static parcel_t parcel_of(const socket_t *socket) {
    const char *word = socket->kind == SEGMENT_CONNECT ? "connect" : "close";
    return (parcel_t){socket->device->index,
                      socket->far != NULL ? socket->far->index : NO_DEVICE,
                      socket->number,
                      socket->kind == SEGMENT_DATA ? socket->out->data : (const uint8_t *)word,
                      socket->kind == SEGMENT_DATA ? socket->size : (uint32_t)strlen(word),
                      socket->kind};
}

static void go_on_at(socket_t *socket, uint64_t time_us, void (*ring)(alarm_t *alarm)) {
    socket->alarm.ring = ring;
    agenda_set(&socket->device->world->agenda, &socket->alarm, time_us, RANK_MODEL);
}

static void retry(alarm_t *alarm) {
    socket_t *socket = OWNER_OF(alarm, socket_t, alarm);
    if (socket->attempt > (socket->kind == SEGMENT_CONNECT ? CONNECT_RETRIES : DATA_RETRIES)) {
        socket_die(socket);
    } else {
        transmit(socket, socket->device->world->now_us);
    }
}

static void lose(socket_t *socket, uint64_t time_us, const char *reason) {
    parcel_t parcel = parcel_of(socket);
    uint64_t wait_us =
        socket->kind == SEGMENT_CONNECT ? FIRST_CONNECT_RETRY_US : FIRST_DATA_RETRY_US;
    carrier_note_loss(&socket->tcp->carrier, &parcel, time_us, reason);
    go_on_at(socket, time_us + MIN(wait_us << (socket->attempt - 1), LONGEST_RETRY_US), retry);
}

static void take_reset(alarm_t *alarm) {
    socket_die(OWNER_OF(alarm, socket_t, alarm));
}

static void take_ack(alarm_t *alarm) {
    socket_t *socket = OWNER_OF(alarm, socket_t, alarm);
    const world_t *world = socket->device->world;
    if (faults_separate(world->faults, socket->far->index, socket->device->index)) {
        lose(socket, world->now_us, "answer lost");
        return;
    }
    if (socket->kind == SEGMENT_CLOSE) {
        socket_die(socket);
        return;
    }
    if (socket->kind == SEGMENT_CONNECT || socket->out->len == TCP_BUFFER_BYTES) {
        socket_wake(socket);
    }
    socket->state = SOCKET_OPEN;
    g_byte_array_remove_range(socket->out, 0, socket->size);
    socket_push(socket);
}

/* Why the other device hears nothing, or NULL. */
static const char *find_absence(const socket_t *socket) {
    if (socket->far == NULL) {
        return "no such host";
    }
    return socket->device->world->now_us < socket->far->offline_until_us
               ? "WiFi down"
               : carrier_absence(socket->far);
}

static void meet_listener(socket_t *socket) {
    socket->peer = socket_for_client(socket->far, socket->port);
    if (socket->peer != NULL) {
        socket->peer->peer = socket;
        socket->peer->far = socket->device;
        socket->peer->far_address = tcp_address_of(socket->device);
    }
}

static void hand_over(socket_t *socket) {
    socket_t *peer = socket->peer;
    uint64_t now_us = socket->device->world->now_us;
    parcel_t parcel = parcel_of(socket);
    carrier_note_receive(&socket->tcp->carrier, &parcel, now_us);
    g_byte_array_append(peer->in, socket->out->data, peer->is_closing ? 0 : socket->size);
    peer->has_ended |= socket->kind == SEGMENT_CLOSE;
    socket->has_arrived = true;
    socket_wake(peer);
    /* An acknowledgement that was held back comes along. */
    if (alarm_is_set(&peer->alarm) && peer->alarm.ring == take_ack) {
        go_on_at(peer, now_us, take_ack);
    }
}

static void arrive(alarm_t *alarm) {
    socket_t *socket = OWNER_OF(alarm, socket_t, alarm);
    const tcp_settings_t *settings = &socket->tcp->settings;
    uint64_t now_us = socket->device->world->now_us;
    const char *absence = find_absence(socket);
    if (absence != NULL) {
        lose(socket, now_us, absence);
        return;
    }
    if (socket->kind == SEGMENT_CONNECT && socket->peer == NULL) {
        meet_listener(socket);
    }
    if (socket->peer == NULL) {
        parcel_t parcel = parcel_of(socket);
        /* An end that has closed first is gone, and loses nothing by that. */
        if (socket->kind != SEGMENT_CLOSE) {
            carrier_note_loss(&socket->tcp->carrier, &parcel, now_us,
                              socket->kind == SEGMENT_CONNECT ? "refused" : "reset");
        }
        go_on_at(socket, now_us + settings->latency_least_us, take_reset);
        return;
    }
    if (!socket->has_arrived && !socket->peer->is_closing &&
        socket->peer->in->len + socket->size > TCP_BUFFER_BYTES) {
        go_on_at(socket, now_us + FULL_WINDOW_US, arrive);
        return;
    }
    if (!socket->has_arrived) {
        hand_over(socket);
    }
    bool is_small = socket->kind == SEGMENT_DATA && socket->size < settings->segment_bytes;
    go_on_at(socket, now_us + settings->latency_least_us + (is_small ? settings->ack_delay_us : 0),
             take_ack);
}

static void transmit(socket_t *socket, uint64_t time_us) {
    carrier_t *carrier = &socket->tcp->carrier;
    const tcp_settings_t *settings = &socket->tcp->settings;
    parcel_t parcel = parcel_of(socket);
    fate_t fate = {0};
    socket->attempt++;
    /* The carrier's own draw decides the loss, which must not favour the slow or the quick. */
    uint64_t jitter_us = draw_between(draw(carrier_draw(carrier, &parcel, socket->attempt), 1), 0,
                                      settings->latency_most_us - settings->latency_least_us);
    if (jitter_us > 0) {
        fate_add(&fate, FAULT_DELAY, jitter_us);
    }
    const char *loss = socket->far == NULL
                           ? find_absence(socket)
                           : carrier_try(carrier, &parcel, socket->attempt, time_us, &fate);
    if (loss != NULL || fate_has(&fate, FAULT_CORRUPT)) {
        lose(socket, time_us, loss != NULL ? loss : "bad checksum");
        return;
    }
    uint64_t arrival_us = time_us + settings->latency_least_us + fate.amount[FAULT_DELAY] +
                          fate.amount[FAULT_REORDER];
    carrier_note_flight(carrier, &parcel, time_us, arrival_us);
    go_on_at(socket, arrival_us, arrive);
}

void socket_push(socket_t *socket) {
    if (socket->outside_id != 0) {
        socket_push_outside(socket);
        return;
    }
    if (alarm_is_set(&socket->alarm) ||
        (socket->state == SOCKET_OPEN && socket->out->len == 0 && !socket->is_closing)) {
        return;
    }
    socket->size = MIN(socket->out->len, socket->tcp->settings.segment_bytes);
    socket->kind = socket->state == SOCKET_CONNECTING ? SEGMENT_CONNECT
                   : socket->size > 0                 ? SEGMENT_DATA
                                                      : SEGMENT_CLOSE;
    socket->number = carrier_next_number(socket->device);
    socket->attempt = 0;
    socket->has_arrived = false;
    parcel_t parcel = parcel_of(socket);
    uint64_t time_us = device_stamp(socket->device);
    carrier_note_send(&socket->tcp->carrier, &parcel, time_us);
    transmit(socket, time_us);
}
