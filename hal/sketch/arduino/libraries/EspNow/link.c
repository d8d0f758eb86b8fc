#include "sketch_espnow.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_QUEUED 32U     /* an estimate */
#define POLL_US 250U        /* for the outcome, which is no event of the HAL's */
#define UNANSWERED_US 6000U /* all tries at an address that nobody has */

typedef struct packet packet_t;
struct packet {
    packet_t *next;
    uint8_t mac[HAL_MAC_BYTES];
    bool is_heard; /* if the radio's profile has no acknowledgements */
    uint8_t size;
    uint8_t data[];
};

sketch_espnow_t sketch_espnow;

/* The HAL tells the outcome of the latest packet alone, so it gets one at a time. */
static packet_t *queue;
static uint8_t queued;

static void receive(void);
static void go_on_sending(void);
static sketch_service_t receiver = {
    .run = receive, .wake_on = HAL_WAKE_RADIO, .context = SKETCH_IN_RADIO};
static sketch_service_t sender = {.run = go_on_sending, .context = SKETCH_IN_RADIO};

static bool is_group(const uint8_t *mac) {
    return (mac[0] & 1) != 0;
}

static void receive(void) {
    uint8_t data[SKETCH_ESPNOW_MOST_BYTES + 1] = {0};
    hal_station_t from = {0};
    uint16_t size = hal_radio_receive(data, SKETCH_ESPNOW_MOST_BYTES, &from.id);
    if (size > 0 && sketch_espnow.on_received != NULL && hal_wifi_find(HAL_FIND_ID, &from)) {
        sketch_espnow.on_received(&from, data, (uint8_t)size);
    }
}

static void note_stranger(const uint8_t *mac) {
    static uint8_t noted[SKETCH_ESPNOW_MOST_PEERS][HAL_MAC_BYTES];
    static uint8_t count;
    for (uint8_t i = 0; i < count; i++) {
        if (memcmp(noted[i], mac, HAL_MAC_BYTES) == 0) {
            return;
        }
    }
    if (count < SKETCH_ESPNOW_MOST_PEERS) {
        char text[SKETCH_MAC_TEXT_BYTES];
        char line[128];
        memcpy(noted[count++], mac, HAL_MAC_BYTES);
        (void)snprintf(line, sizeof line,
                       "(no device has the address that it sends to; give one mac = \"%s\")",
                       sketch_wifi_mac_text(mac, text));
        hal_log(line);
    }
}

static void transmit(packet_t *packet) {
    hal_station_t to = {0};
    bool is_taken = false;
    memcpy(to.mac, packet->mac, HAL_MAC_BYTES);
    if (is_group(packet->mac)) {
        is_taken = packet->is_heard = hal_radio_broadcast(packet->data, packet->size);
    } else if (hal_wifi_find(HAL_FIND_MAC, &to)) {
        is_taken = hal_radio_send(to.id, packet->data, packet->size);
        packet->is_heard =
            is_taken && to.rssi != 0 && (to.channel == 0 || to.channel == sketch_wifi()->channel);
    } else {
        note_stranger(packet->mac);
    }
    sketch_serve_after(&sender, is_taken ? POLL_US : UNANSWERED_US);
}

static void drop_first(void) {
    packet_t *packet = queue;
    queue = packet->next;
    queued--;
    free(packet);
}

static void go_on_sending(void) {
    uint8_t status = hal_radio_status();
    if (queue == NULL) {
        return;
    }
    if (status == HAL_RADIO_SENDING) {
        sketch_serve_after(&sender, POLL_US);
        return;
    }
    uint8_t mac[HAL_MAC_BYTES];
    bool is_acked = queue->is_heard && status != HAL_RADIO_UNANSWERED;
    memcpy(mac, queue->mac, sizeof mac);
    drop_first();
    if (queue != NULL) {
        transmit(queue);
    }
    if (sketch_espnow.on_sent != NULL) {
        sketch_espnow.on_sent(mac, is_acked);
    }
}

static sketch_espnow_result_t send_to(const sketch_espnow_peer_t *peer, const uint8_t *data,
                                      uint8_t size) {
    const sketch_wifi_t *wifi = sketch_wifi();
    if (wifi->own.channel == 0 || (peer->interface & ~wifi->mode) != 0) {
        return SKETCH_ESPNOW_IF;
    }
#ifdef ESP32
    if (peer->channel != 0 && peer->channel != wifi->channel) {
        SKETCH_NOTE("ESP-NOW cannot send: the peer's channel is not the one that the radio is on");
        return SKETCH_ESPNOW_CHAN;
    }
#endif
    packet_t *packet = queued < MOST_QUEUED ? calloc(1, sizeof *packet + size) : NULL;
    if (packet == NULL) {
        return SKETCH_ESPNOW_NO_MEM;
    }
    memcpy(packet->mac, peer->mac, HAL_MAC_BYTES);
    memcpy(packet->data, data, size);
    packet->size = size;
    packet_t **end = &queue;
    while (*end != NULL) {
        end = &(*end)->next;
    }
    *end = packet;
    if (++queued == 1) {
        transmit(packet);
    }
    return SKETCH_ESPNOW_OK;
}

sketch_espnow_result_t sketch_espnow_send(const uint8_t *mac, const uint8_t *data, size_t size) {
    sketch_point();
    if (!sketch_espnow.is_started) {
        return SKETCH_ESPNOW_NOT_INIT;
    }
    if (data == NULL || size == 0 || size > SKETCH_ESPNOW_MOST_BYTES) {
        return SKETCH_ESPNOW_ARG;
    }
    sketch_espnow_result_t result = SKETCH_ESPNOW_NOT_FOUND;
    for (uint8_t i = 0; i < sketch_espnow.peer_count; i++) {
        const sketch_espnow_peer_t *peer = &sketch_espnow.peers[i];
        if (mac == NULL || memcmp(mac, peer->mac, HAL_MAC_BYTES) == 0) {
            result = send_to(peer, data, (uint8_t)size);
        }
    }
#ifdef ESP8266
    /* This chip needs a peer only for its key. */
    if (mac != NULL && result == SKETCH_ESPNOW_NOT_FOUND) {
        sketch_espnow_peer_t stranger = {0};
        memcpy(stranger.mac, mac, HAL_MAC_BYTES);
        result = send_to(&stranger, data, (uint8_t)size);
    }
#endif
    return result;
}

sketch_espnow_result_t sketch_espnow_start(void) {
    sketch_wifi_t *wifi = sketch_wifi();
    sketch_point();
    if (wifi->mode == 0) {
        SKETCH_NOTE("ESP-NOW needs WiFi to be on: call WiFi.mode(WIFI_STA)");
#ifdef ESP32
        return SKETCH_ESPNOW_INTERNAL;
#endif
    }
    wifi->own.profile = HAL_PROFILE_ESPNOW;
    sketch_wifi_apply();
    if (wifi->profile == HAL_PROFILE_MESH) {
        SKETCH_FAIL("ESP-NOW does not run in a world whose radio has the profile 'mesh'");
    }
    /* What came before was not for it. */
    for (uint8_t byte = 0; !sketch_espnow.is_started && hal_radio_receive(&byte, 1, NULL) > 0;) {
    }
    sketch_espnow.is_started = true;
    sketch_serve(&receiver);
    return SKETCH_ESPNOW_OK;
}

void sketch_espnow_stop(void) {
    sketch_unserve(&receiver);
    sketch_unserve(&sender);
    while (queue != NULL) {
        drop_first();
    }
    sketch_espnow = (sketch_espnow_t){0};
}

/* ---- Peers */

sketch_espnow_peer_t *sketch_espnow_peer(const uint8_t *mac) {
    for (uint8_t i = 0; mac != NULL && i < sketch_espnow.peer_count; i++) {
        if (memcmp(sketch_espnow.peers[i].mac, mac, HAL_MAC_BYTES) == 0) {
            return &sketch_espnow.peers[i];
        }
    }
    return NULL;
}

uint8_t sketch_espnow_encrypted_peers(void) {
    uint8_t count = 0;
    for (uint8_t i = 0; i < sketch_espnow.peer_count; i++) {
        count += sketch_espnow.peers[i].is_encrypted;
    }
    return count;
}

sketch_espnow_result_t sketch_espnow_add(const sketch_espnow_peer_t *peer) {
    sketch_point();
    if (!sketch_espnow.is_started) {
        return SKETCH_ESPNOW_NOT_INIT;
    }
    if (peer->channel > SKETCH_WIFI_LAST_CHANNEL + 1 ||
        (peer->is_encrypted && is_group(peer->mac))) {
        return SKETCH_ESPNOW_ARG;
    }
    if (sketch_espnow_peer(peer->mac) != NULL) {
        return SKETCH_ESPNOW_EXIST;
    }
    if (sketch_espnow.peer_count == SKETCH_ESPNOW_MOST_PEERS ||
        (peer->is_encrypted && sketch_espnow_encrypted_peers() == SKETCH_ESPNOW_MOST_ENCRYPTED)) {
        return SKETCH_ESPNOW_FULL;
    }
    if (peer->is_encrypted) {
        SKETCH_NOTE("ESP-NOW's keys are not checked here");
    }
    sketch_espnow.peers[sketch_espnow.peer_count++] = *peer;
    return SKETCH_ESPNOW_OK;
}

sketch_espnow_result_t sketch_espnow_remove(const uint8_t *mac) {
    sketch_point();
    sketch_espnow_peer_t *peer = sketch_espnow_peer(mac);
    if (peer == NULL) {
        return sketch_espnow.is_started ? SKETCH_ESPNOW_NOT_FOUND : SKETCH_ESPNOW_NOT_INIT;
    }
    const sketch_espnow_peer_t *last = &sketch_espnow.peers[--sketch_espnow.peer_count];
    memmove(peer, peer + 1, (size_t)(last - peer) * sizeof *peer);
    return SKETCH_ESPNOW_OK;
}
