/* The towers' server and its clients. A byte from 0xF0 up ends a read and says what comes next. */
#include "support/fuzz.h"

#include "tower/protocol.h"
#include "tower/server/game.h"

#include <hal/hal.h>

enum {
    FIRST_SOCKET = 0xF0, /* up to the next: that socket speaks, and connects if it has to */
    HANG_UP = 0xFC,
    STOP_READING,
    CROWD,
    KEY,
};

static struct {
    const uint8_t *at, *end;
    uint8_t speaker, callers;
    bool is_open[UINT8_MAX + 1], has_hung_up, is_deaf;
} net;

uint8_t hal_tcp_accept(uint16_t port) {
    (void)port;
    for (unsigned socket = 1; net.callers > 0 && socket <= UINT8_MAX; socket++) {
        if (!net.is_open[socket]) {
            net.callers--;
            net.is_open[socket] = true;
            return net.speaker = (uint8_t)socket;
        }
    }
    return 0;
}

uint8_t hal_tcp_ready(void) {
    bool has_news = net.has_hung_up || (net.at < net.end && *net.at < FIRST_SOCKET);
    return has_news && net.is_open[net.speaker] ? net.speaker : 0;
}

uint16_t hal_tcp_read(uint8_t socket, void *data, uint16_t capacity) {
    uint16_t size = 0;
    g_assert_true(net.is_open[socket]);
    while (size < capacity && net.at < net.end && *net.at < FIRST_SOCKET) {
        ((uint8_t *)data)[size++] = *net.at++;
    }
    return size;
}

/* All that the server says must be whole messages. */
uint16_t hal_tcp_write(uint8_t socket, const void *data, uint16_t size) {
    protocol_parser_t parser = {0};
    protocol_message_t message;
    g_assert_true(net.is_open[socket]);
    for (const uint8_t *at = data; at < (const uint8_t *)data + size; at++) {
        g_assert_true(protocol_parse(&parser, *at, &message) == (*at == ';'));
    }
    return net.is_deaf ? 0 : size;
}

void hal_tcp_close(uint8_t socket) {
    g_assert_true(net.is_open[socket]);
    net.is_open[socket] = false;
}

uint8_t hal_tcp_state(uint8_t socket) {
    return socket == net.speaker && net.has_hung_up ? HAL_TCP_CLOSED : HAL_TCP_OPEN;
}

uint32_t hal_tcp_peer(uint8_t socket) {
    return socket;
}

void hal_log(const char *line) {
    g_assert_true(g_str_is_ascii(line));
}

void game_say(game_t *game, const char *words) {
    g_strlcpy(game->said, words, sizeof game->said);
}

/* Each open socket has one row, and the named rows come first, by id. */
static void check_roster(const roster_t *roster) {
    bool has_row[UINT8_MAX + 1] = {false};
    for (const row_t *row = roster->rows; row < roster->rows + roster->count; row++) {
        g_assert_false(has_row[row->socket]);
        has_row[row->socket] = row->socket != 0;
        g_assert_true(row == roster->rows || !row->is_named ||
                      (row[-1].is_named && row[-1].id < row->id));
    }
    g_assert_true(memcmp(has_row, net.is_open, sizeof has_row) == 0);
    g_assert_true(roster->selected < MAX(roster->count, 1));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    game_t game = {0};
    battle_start(&game.battle, BATTLE_FIRST_GOAL);
    memset(&net, 0, sizeof net);
    for (net.at = data, net.end = data + size; net.at < net.end; game.now_ms += 700) {
        uint8_t step = *net.at++;
        net.has_hung_up = step == HANG_UP;
        net.is_deaf = step == STOP_READING;
        if (step >= FIRST_SOCKET && step < HANG_UP) {
            net.speaker = (uint8_t)(step - FIRST_SOCKET + 1);
            net.callers = !net.is_open[net.speaker];
        } else if (step == CROWD) {
            net.callers = UINT8_MAX;
        } else if (step == KEY && net.at < net.end) {
            keys_obey(&game, *net.at++);
        }
        clients_hear(&game);
        clients_tell(&game);
        battle_announce(&game.battle, game.now_ms, game.said);
        check_roster(&game.roster);
    }
    return 0;
}

void fuzz_add_seeds(GPtrArray *seeds) {
    seeds_add_files(seeds, "firmware-shared/tower/protocol.h", "\xf0");
    seeds_add_text(seeds, "\xf0I:7,1;\xffr\xf0H:3;\xf1I:2,9;H:4294967295;\xf2H;\xfc\xf3I:7,2;\xfd");
    seeds_add_text(seeds, "\xf0I:1,1;\xffp\xfe\xf1 H : 1 ;junk\nT333;A:1,2;R;\xffn\xffx\xfc\xff"
                          "f");
}
