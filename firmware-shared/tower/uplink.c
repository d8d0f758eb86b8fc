#include "uplink.h"

#include <hal/hal.h>

#ifndef TOWER_SERVER
#define TOWER_SERVER "server"
#endif

#define RETRY_MS 1000U
#define CONNECT_MS 4000U
#define GREETING_EVERY_MS 2000U

static uplink_state_t state;
static uint8_t socket;
static protocol_parser_t parser;
static tally_t told;
static bool has_tried, must_greet;
static uint32_t tried_ms, heard_ms, greeted_ms;

uplink_state_t uplink_state(void) {
    return state;
}

void uplink_start(tally_t stored) {
    told = stored;
}

void uplink_repeat(void) {
    must_greet = true;
    told.hits = 0;
}

static void hang_up(const char *reason) {
    if (state == UPLINK_ONLINE) {
        hal_log(reason);
    }
    hal_tcp_close(socket);
    socket = 0;
    state = UPLINK_SEEKING;
}

static void seek(const ledger_t *ledger, uint32_t now_ms) {
    if (socket == 0 && (!has_tried || now_ms - tried_ms >= RETRY_MS)) {
        has_tried = true;
        tried_ms = now_ms;
        socket = hal_tcp_open(TOWER_SERVER, TOWER_PORT);
        state = hal_wifi_is_up() ? UPLINK_SEEKING : UPLINK_NO_WIFI;
    }
    if (socket == 0) {
        return;
    }
    uint8_t progress = hal_tcp_state(socket);
    if (progress == HAL_TCP_OPEN) {
        hal_log("connected");
        state = UPLINK_ONLINE;
        parser = (protocol_parser_t){0};
        heard_ms = now_ms;
        must_greet = true;
        /* A plain server would take a repeated count for another hit. */
        if (ledger->is_answered) {
            uplink_repeat();
        }
    } else if (progress == HAL_TCP_CLOSED || now_ms - tried_ms >= CONNECT_MS) {
        hang_up("");
    }
}

static bool listen(void (*obey)(const protocol_message_t *message), uint32_t now_ms) {
    uint8_t bytes[32];
    uint16_t size = hal_tcp_read(socket, bytes, sizeof bytes);
    for (uint16_t i = 0; i < size; i++) {
        protocol_message_t message;
        if (protocol_parse(&parser, bytes[i], &message)) {
            heard_ms = now_ms;
            obey(&message);
        }
    }
    return size == sizeof bytes;
}

/* False if it did not all fit. */
static bool report(tally_t tally, uint32_t now_ms) {
    char text[2 * PROTOCOL_TEXT_BYTES];
    uint16_t size = 0;
    if (tally.epoch != told.epoch) {
        uplink_repeat();
    }
    if (must_greet || now_ms - greeted_ms >= GREETING_EVERY_MS) {
        size = protocol_format(
            &(protocol_message_t){PROTOCOL_IDENTITY, 2, {hal_device_id(), tally.epoch}}, text);
        must_greet = false;
        greeted_ms = now_ms;
    }
    if (tally.hits != told.hits) {
        size = (uint16_t)(size +
                          protocol_format(&(protocol_message_t){PROTOCOL_HITS, 1, {tally.hits, 0}},
                                          text + size));
    }
    told = tally;
    return size == 0 || hal_tcp_write(socket, text, size) == size;
}

bool uplink_attend(const ledger_t *ledger, void (*obey)(const protocol_message_t *message),
                   uint32_t now_ms) {
    if (state != UPLINK_ONLINE) {
        seek(ledger, now_ms);
    }
    if (state != UPLINK_ONLINE) {
        return false;
    }
    bool has_more = listen(obey, now_ms);
    if (ledger->is_answered && now_ms - heard_ms >= TOWER_SILENCE_MS) {
        hang_up("the server does not answer");
    } else if (hal_tcp_state(socket) != HAL_TCP_OPEN || !report(ledger_report(ledger), now_ms)) {
        hang_up("the connection is lost");
    }
    return has_more;
}
