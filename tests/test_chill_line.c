/* Both ends of Chill Adventure's serial line, and the controller's rules. */
#include "support/program.h"

#include "chill/axis.h"
#include "chill/command.h"
#include "chill/game/remote.h"
#include "chill/rattle.h"

#include <string.h>

static command_reader_t reader;

/* A digit for each command. */
static const char *commands_in(const char *text) {
    static char digits[16];
    size_t count = 0;
    for (; *text != '\0'; text++) {
        uint8_t command = command_take(&reader, *text, 0);
        digits[count] = (char)('0' + command);
        count += command != COMMAND_NONE;
    }
    digits[count] = '\0';
    return digits;
}

static void commands_are_read_as_games_send_them(void **state) {
    (void)state;
    assert_string_equal(commands_in("1\n2\r\n\n 3, 440\n"), "123");
    assert_int_equal(reader.hz, 440);
    assert_string_equal(commands_in("3,1283.3333333333333\n"), "3");
    assert_int_equal(reader.hz, 1283);
    assert_string_equal(commands_in("0\n4\n11\n3\n3,\n3,-5\n3,65536\n3,9999999999999\nx\n1\n"),
                        "4444444441");
    assert_string_equal(commands_in("2"), "");
    assert_int_equal(command_give_up(&reader, 999), COMMAND_NONE);
    assert_int_equal(command_give_up(&reader, 1000), COMMAND_DIED);
    assert_int_equal(command_give_up(&reader, 5000), COMMAND_NONE);
    char answer[COMMAND_ANSWER_BYTES];
    command_answer(7, 100, answer);
    assert_memory_equal(answer, "0.07,1.00\r\n", sizeof answer);
}

static void echoes_become_hundredths(void **state) {
    (void)state;
    const uint32_t cases[][2] = {{0, 50},   {38000, 50}, {1, 0},     {58, 0},
                                 {262, 25}, {466, 50},   {875, 100}, {20000, 100}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        axis_t axis = {0};
        axis_hear(&axis, cases[i][0]);
        assert_int_equal(axis_hundredths(&axis), cases[i][1]);
    }
}

static void a_missed_or_stray_echo_moves_nothing(void **state) {
    (void)state;
    const uint32_t steps[][2] = {{670, 75}, {0, 75},   {38000, 75}, {30, 75},
                                 {670, 75}, {262, 75}, {262, 25},   {466, 50}};
    axis_t axis = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        axis_hear(&axis, steps[i][0]);
        assert_int_equal(axis_hundredths(&axis), steps[i][1]);
    }
}

static void the_rattle_swings_four_times_across_the_clocks_wrap(void **state) {
    (void)state;
    rattle_t rattle = {.swings_left = RATTLE_SWINGS};
    g_autoptr(GString) swings = g_string_new(NULL);
    for (uint32_t ms = 0; ms < 2000; ms++) {
        if (rattle_swings(&rattle, ms - 300)) {
            g_string_append_printf(swings, "%u:%u ", ms, rattle.degrees);
        }
    }
    assert_string_equal(swings->str, "0:60 210:120 420:60 630:120 ");
}

static void hear(remote_t *remote, const char *text, uint32_t now_ms) {
    for (; *text != '\0'; text++) {
        remote_hear(remote, *text, now_ms);
    }
}

static void only_whole_positions_move_the_puck(void **state) {
    (void)state;
    remote_t remote;
    remote_begin(&remote, 0);
    hear(&remote, "0,0\r\n", 0);
    assert_int_equal(remote.state, REMOTE_GREETING);
    hear(&remote, "0.42,0.87\r\n", 0);
    hear(&remote,
         "0,0\r\n-1,-1\r\n2,0.10\r\n0.1,0.10\r\n0.10,0.0.10,0.10\r\n1.01,0.10\r\n0.10,0.100\n", 0);
    assert_memory_equal(remote.puck, ((uint8_t[]){42, 87}), 2);
    assert_int_equal(remote.junk, 6);
    hear(&remote, "1.00,1.00\n", 0);
    assert_memory_equal(remote.puck, ((uint8_t[]){42, 100}), 2);
    hear(&remote, "1.00,0.00\r", 0);
    assert_memory_equal(remote.puck, ((uint8_t[]){100, 100}), 2);
}

/* A controller that takes 112 ms over each command, as the maker's does. */
typedef struct {
    remote_t remote;
    uint32_t now_ms, busy_ms;
    int waiting, most_waiting, losses;
    GString *commands;
} bench_t;

static void pass_time(bench_t *bench, uint32_t ms) {
    bench->most_waiting = 0;
    g_string_truncate(bench->commands, 0);
    for (; ms > 0; ms--, bench->now_ms++) {
        char command[REMOTE_COMMAND_BYTES];
        if (remote_speak(&bench->remote, bench->now_ms, command) > 0) {
            g_string_append(bench->commands, strcmp(command, "1\n") != 0 ? command : "");
            bench->waiting += bench->losses-- <= 0;
        }
        bench->most_waiting = MAX(bench->most_waiting, bench->waiting);
        if (bench->busy_ms > 0 && --bench->busy_ms == 100) {
            hear(&bench->remote, "0.50,0.50\r\n", bench->now_ms);
        } else if (bench->busy_ms == 0 && bench->waiting > 0) {
            bench->waiting--;
            bench->busy_ms = 112;
        }
    }
}

static void a_slow_controller_is_never_left_with_a_queue(void **state) {
    (void)state;
    g_autoptr(GString) commands = g_string_new(NULL);
    bench_t bench = {.now_ms = UINT32_MAX - 4000, .commands = commands};
    remote_begin(&bench.remote, bench.now_ms);
    pass_time(&bench, 1999);
    assert_int_equal(bench.most_waiting, 0);
    pass_time(&bench, 5000);
    assert_int_equal(bench.most_waiting, 1);
    /* Noise has split a command. */
    bench.waiting++;
    hear(&bench.remote, "-1,-1\r\n", bench.now_ms);
    pass_time(&bench, 1000);
    pass_time(&bench, 1000);
    assert_int_equal(bench.most_waiting, 1);
    /* Both of its sonars time out. */
    while (bench.busy_ms != 112) {
        pass_time(&bench, 1);
    }
    bench.busy_ms += 2000;
    pass_time(&bench, 3000);
    assert_in_range(bench.most_waiting, 2, 4);
    pass_time(&bench, 1000);
    assert_int_equal(bench.most_waiting, 1);
    assert_int_equal(bench.remote.state, REMOTE_STEERING);

    remote_tell_of_coin(&bench.remote);
    pass_time(&bench, 1000);
    assert_true(g_regex_match_simple("^3,200\n(3,\\d+\n){2}3,1500\n$", commands->str, 0, 0));
    remote_tell_of_death(&bench.remote);
    bench.losses = 1;
    pass_time(&bench, 2000);
    assert_string_equal(commands->str, "2\n2\n");
}

static void noise_draws_no_more_commands_than_silence(void **state) {
    (void)state;
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    remote_t remote;
    int sent = 0;
    remote_begin(&remote, 0);
    for (uint32_t ms = 0; ms < 60000; ms++) {
        char command[REMOTE_COMMAND_BYTES];
        remote_hear(&remote, (char)g_rand_int(chance), ms);
        sent += remote_speak(&remote, ms, command) > 0;
    }
    assert_int_equal(sent, 31);
    assert_int_equal(remote.state, REMOTE_SILENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_are_read_as_games_send_them),
        cmocka_unit_test(echoes_become_hundredths),
        cmocka_unit_test(a_missed_or_stray_echo_moves_nothing),
        cmocka_unit_test(the_rattle_swings_four_times_across_the_clocks_wrap),
        cmocka_unit_test(only_whole_positions_move_the_puck),
        cmocka_unit_test(a_slow_controller_is_never_left_with_a_queue),
        cmocka_unit_test(noise_draws_no_more_commands_than_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
