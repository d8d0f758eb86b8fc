/* The same bytes as a level, as a sprite, and as what each end of the serial line hears. */
#include "support/fuzz.h"

#include "chill/command.h"
#include "chill/game/level.h"
#include "chill/game/remote.h"
#include "chill/game/sprite.h"

static void check_mistake(const mistake_t *mistake, size_t size) {
    g_assert_true(mistake->line >= 1 && mistake->line <= size + 1);
    g_assert_true(mistake->column >= 1 && mistake->column <= size + 1);
    g_assert_true(mistake->text[0] != '\0' && g_str_is_ascii(mistake->text));
}

static void read_files(const char *text, uint32_t size) {
    level_t level;
    steps_t steps;
    sheet_t sheet;
    mistake_t mistake = {0};
    if (level_read(&level, text, size, &mistake)) {
        level_count_steps(&level, level.exit, &steps);
        g_assert_true(steps.to[level.start.y][level.start.x] != LEVEL_NO_WAY);
    } else {
        check_mistake(&mistake, size);
    }
    mistake = (mistake_t){0};
    if (sprite_read(&sheet, text, size, &mistake)) {
        g_assert_true(sheet.frames >= 1 && sheet.frames <= SPRITE_MOST_FRAMES);
    } else {
        check_mistake(&mistake, size);
    }
}

/* A byte from 128 up is also a pause, and the clock wraps early. */
static void hear_lines(const uint8_t *data, size_t size) {
    uint32_t now_ms = UINT32_MAX - 3000;
    command_reader_t controller = {0};
    remote_t game;
    remote_begin(&game, now_ms);
    for (size_t i = 0; i < size; i++) {
        now_ms += data[i] < 128 ? 1 : (data[i] - 128U) * 16;
        command_give_up(&controller, now_ms);
        command_take(&controller, (char)data[i], now_ms);
        remote_hear(&game, (char)data[i], now_ms);
        g_assert_true(game.puck[0] <= 100 && game.puck[1] <= 100);
        if (data[i] == '!' || data[i] == '$') {
            (data[i] == '!' ? remote_tell_of_death : remote_tell_of_coin)(&game);
        }
        char command[REMOTE_COMMAND_BYTES];
        command_reader_t fresh = {0};
        for (uint8_t k = 0, length = remote_speak(&game, now_ms, command); k < length; k++) {
            g_assert_true(command_take(&fresh, command[k], now_ms) != COMMAND_BAD);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_files((const char *)data, (uint32_t)size);
    hear_lines(data, size);
    return 0;
}

void fuzz_add_seeds(GPtrArray *seeds) {
    seeds_add_files(seeds, "assets/levels/*.txt", "");
    seeds_add_files(seeds, "assets/sprites/*.txt", "");
    seeds_add_text(seeds, "0,0\r\n\xff\n0.42,1.00\r\n$\x90\n-1,-1\r\n!\x90\n1\n2\n3,440.5\n");
}
