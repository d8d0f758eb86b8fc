/* The server's sockets. */
#include "game.h"

#include "../protocol.h"

#include <hal/hal.h>
#include <inttypes.h>
#include <stdio.h>

#define PAUSE_MS 3600000U /* if a pause outlasts it, the hits still score nothing */

enum {
    MOST_A_PASS = 32, /* of new clients, and of reads */
    READ_BYTES = 512
};

static protocol_parser_t parsers[UINT8_MAX + 1]; /* by socket */

static void log_of(const row_t *row, const char *news) {
    char line[64];
    if (row->is_named) {
        (void)snprintf(line, sizeof line, "target %" PRIu32 " %s", row->id, news);
        hal_log(line);
    }
}

static void drop(uint8_t socket) {
    if (socket != 0) {
        hal_tcp_close(socket);
    }
}

static void hang_up(game_t *game, row_t *row) {
    log_of(row, "is gone");
    drop(row->socket);
    roster_hang_up(&game->roster, row);
}

static bool admit(game_t *game) {
    uint8_t socket = hal_tcp_accept(TOWER_PORT);
    if (socket == 0) {
        return false;
    }
    uint8_t dropped = 0;
    row_t *row = roster_admit(&game->roster, socket, hal_tcp_peer(socket), game->now_ms, &dropped);
    drop(dropped);
    parsers[socket] = (protocol_parser_t){0};
    if (row != NULL && game->battle.is_paused) {
        row->due = DUE_PAUSE;
    }
    return true;
}

static row_t *take_name(game_t *game, row_t *row, uint32_t id, uint32_t epoch) {
    bool is_new = !row->is_named;
    uint8_t dropped = 0;
    game->is_unsaved |= is_new || row->epoch != epoch;
    row = roster_name(&game->roster, row, id, epoch, &dropped);
    drop(dropped);
    if (row != NULL && is_new) {
        log_of(row, "joins");
    }
    return row;
}

static void take_count(game_t *game, row_t *row, uint32_t reported) {
    uint32_t fresh = row_count(row, reported, game->now_ms);
    game->is_unsaved |= fresh > 0 && row->is_named;
    if (battle_hit(&game->battle, row->team, row->worth, fresh, game->now_ms)) {
        game->is_unsaved = true;
        game_say(game, row->team == TEAM_RED ? "Red target hit!" : "Blue target hit!");
    }
}

static bool hear_one(game_t *game) {
    uint8_t socket = hal_tcp_ready();
    row_t *row = socket != 0 ? roster_find(&game->roster, socket) : NULL;
    if (row == NULL) {
        return false;
    }
    uint8_t bytes[READ_BYTES];
    uint16_t size = hal_tcp_read(socket, bytes, sizeof bytes);
    /* One that has only closed its own half is answered first. */
    if (size == 0 && row->due == 0 && hal_tcp_state(socket) == HAL_TCP_CLOSED) {
        hang_up(game, row);
    }
    for (uint16_t i = 0; i < size && row != NULL; i++) {
        protocol_message_t message;
        if (!protocol_parse(&parsers[socket], bytes[i], &message)) {
            continue;
        }
        row->heard_ms = game->now_ms;
        if (message.letter == PROTOCOL_IDENTITY) {
            row = take_name(game, row, message.numbers[0], message.numbers[1]);
        } else if (message.letter == PROTOCOL_HITS) {
            take_count(game, row, message.numbers[0]);
        }
    }
    return true;
}

bool clients_hear(game_t *game) {
    unsigned admitted = 0;
    unsigned heard = 0;
    while (admitted < MOST_A_PASS && admit(game)) {
        admitted++;
    }
    while (heard < MOST_A_PASS && hear_one(game)) {
        heard++;
    }
    return admitted == MOST_A_PASS || heard == MOST_A_PASS;
}

/* False if it did not all fit. */
static bool tell(const game_t *game, row_t *row) {
    /* In the order of the DUE_ bits. */
    const protocol_message_t messages[] = {
        {PROTOCOL_ANSWER, 2, {row->epoch, row->counted}},
        {PROTOCOL_TRIGGER, 1, {row->trigger, 0}},
        {PROTOCOL_DISABLE, 1, {game->battle.is_paused ? PAUSE_MS : 0, 0}},
        {PROTOCOL_CLEAR, 0, {0, 0}},
    };
    char text[sizeof messages / sizeof *messages * PROTOCOL_TEXT_BYTES];
    uint16_t size = 0;
    for (unsigned i = 0; i < sizeof messages / sizeof *messages; i++) {
        if ((row->due >> i & 1) != 0) {
            size = (uint16_t)(size + protocol_format(&messages[i], text + size));
        }
    }
    row->due = 0;
    return hal_tcp_write(row->socket, text, size) == size;
}

/* A dead connection shows only when something is sent on it, and no successor ousts one that has no
 * name. */
static void prod_if_silent(row_t *row, uint32_t now_ms) {
    if (!row->is_named && now_ms - row->heard_ms >= TOWER_SILENCE_MS &&
        now_ms - row->prodded_ms >= TOWER_SILENCE_MS) {
        row->prodded_ms = now_ms;
        row->due |= DUE_TRIGGER;
    }
}

void clients_tell(game_t *game) {
    for (uint8_t i = game->roster.count; i-- > 0;) {
        row_t *row = &game->roster.rows[i];
        prod_if_silent(row, game->now_ms);
        /* One that has stopped reading is not waited for. */
        if (row->socket != 0 && row->due != 0 && !tell(game, row)) {
            hang_up(game, row);
        }
    }
}
