/* What a serial line and its board can do wrong, on emulated boards. */
#include "support/boards.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define BLINKER TEST_FIRMWARE("blinker.lua")
#define PLAIN BLINKER " --filter plain"

static background_t tests;

static int clean_up(void **state) {
    stop(&tests, SIGKILL);
    return unplug_all(state);
}

/* A guard against a hang, which is no measure of speed. */
static const char *refused(const char *options) {
    return shell(3, "timeout 30 hexbench test " PLAIN " %s", options);
}

static void a_line_that_damages_one_byte_in_a_thousand_changes_no_digest(void **state) {
    (void)state;
    background_t *boards[] = {plug_in("a", "duel --fast --damage 1000"),
                              plug_in("b", "duel --board microbit --damage 1000 --seed 2")};
    assert_native_digests("duel --filter 'reboot'", "--on ada=./a --on bo=./b");
    for (size_t i = 0; i < G_N_ELEMENTS(boards); i++) {
        kill(boards[i]->pid, SIGTERM);
        assert_true(g_ascii_strtoull(await(boards[i], "and damaged "), NULL, 10) > 100);
    }
}

static void every_call_with_long_messages_gives_the_native_digest(void **state) {
    (void)state;
    put_file("calls.lua",
             "link.radio:set { profile = 'espnow' }\nfor i = 1, 3 do device { firmware = "
             "'" TEST_FIRMWARE("every_call.c") "', defines = { BUFFER_BYTES = 600 }, drift = 999,\n"
                                               "  parts = { knob = analog { pin = 1, noise = 9 }, "
                                               "imu = imu {} } } end\n"
                                               "test('calls', function() wait '1s' end)\n");
    plug_in("a", "calls.lua --fast --damage 500");
    plug_in("b", "calls.lua --board microbit --damage 500");
    assert_native_digests("calls.lua", "--on device1=./a --on device2=./b --on device3=process");
}

static void noise_a_reset_on_open_and_a_slow_bootloader_are_waited_out(void **state) {
    (void)state;
    plug_in("port", BLINKER " --noise --boot-time 2s");
    assert_native_digests(PLAIN, "--on bo=./port");
}

static void a_bench_file_gives_a_slower_board_more_time(void **state) {
    (void)state;
    plug_in("port", BLINKER " --boot-time 7s");
    put_file("slow.ini", "[bo]\nport = port\nboot_time = 8s\n");
    assert_native_digests(PLAIN, "--bench slow.ini");
}

static void firmware_that_stops_fails_its_own_test_alone(void **state) {
    (void)state;
    plug_in("uno", BLINKER " --fast");
    plug_in("microbit", BLINKER " --board microbit");
    const char *cases[][2] = {{"assertion", "s: an assertion failed"},
                              {"loop", "s: endless loop"},
                              {"null", "given a null pointer"},
                              {"pin", "s: pin 99 does not exist"}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        const char *output = shell(1, "hexbench test " BLINKER " --filter 'with %s' --on bo=./%s",
                                   cases[i / 2][0], i % 2 == 0 ? "uno" : "microbit");
        assert_holds(output, cases[i / 2][1]);
        assert_holds(output, "1 passed, 1 failed");
    }
}

static void a_wedged_board_is_bench_trouble_and_is_reset_for_the_next_test(void **state) {
    (void)state;
    plug_in("port", BLINKER);
    const char *output =
        shell(3, "hexbench test " BLINKER " --filter wedge --on bo=./port --junit out.xml");
    assert_holds(output, "its board has not answered for 5 s");
    assert_holds(output, "1 passed, 1 failed");
    shell(0,
          "xmllint --xpath '//testsuite[@errors=1][@failures=0]//error[@type=\"bench\"]' out.xml");
}

/* Returns in the middle of the first of three tests. */
static void start_long_tests(const char *options) {
    g_autofree char *command =
        g_strconcat("hexbench test " BLINKER " --filter long ", options, NULL);
    start(&tests, command);
    shell(0, "until ls -l /proc/%d/fd | grep -q /dev/pts; do sleep 0.1; done; sleep 2", tests.pid);
}

static void finish_long_tests(const char *trouble) {
    assert_holds(await(&tests, "bo was lost"), trouble);
    await(&tests, "2 passed, 1 failed");
    int status = stop(&tests, 0);
    assert_int_equal(WEXITSTATUS(status), 3);
}

static void a_reset_in_mid_test_spoils_that_test_alone(void **state) {
    (void)state;
    background_t *board = plug_in("port", BLINKER " --noise");
    const char *options[] = {"--on bo=./port", "--on bo=./port --clock live"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        start_long_tests(options[i]);
        kill(board->pid, SIGUSR1);
        finish_long_tests("its board was reset");
    }
}

static void an_unplugged_board_is_found_again_under_another_number(void **state) {
    (void)state;
    background_t *board = plug_in("port", BLINKER);
    start_long_tests("--on bo=./port");
    plug_in("spare", BLINKER);
    stop(board, SIGTERM);
    shell(0, "sleep 1; mv spare port");
    finish_long_tests("was it unplugged?");
}

static void the_power_command_revives_a_dead_board(void **state) {
    (void)state;
    background_t *board = plug_in("port", BLINKER);
    g_autofree char *bench = g_strdup_printf(
        "[bo]\nport = port\npower = echo \"$HEXBENCH_DEVICE\" >cycled; kill -CONT %d\n",
        board->pid);
    put_file("power.ini", bench);
    start_long_tests("--bench power.ini --clock live");
    kill(board->pid, SIGSTOP);
    finish_long_tests("has not answered");
    assert_string_equal(shell(0, "cat cycled"), "bo\n");
}

static void a_board_that_stays_away_costs_the_later_tests_little(void **state) {
    (void)state;
    background_t *board = plug_in("port", BLINKER);
    start_long_tests("--on bo=./port --repeat 100");
    stop(board, SIGKILL);
    await(&tests, "0 passed, 300 failed");
}

static void a_board_that_comes_back_late_serves_the_remaining_tests(void **state) {
    (void)state;
    background_t *board = plug_in("port", BLINKER " --boot-time 1s");
    start(&tests, "hexbench test " PLAIN " --on bo=./port --repeat 500");
    await(&tests, "ok    blinker");
    kill(board->pid, SIGSTOP);
    await(&tests, "still does not answer");
    kill(board->pid, SIGCONT);
    await(&tests, "ok    blinker");
}

static void a_port_that_is_missing_busy_or_forbidden_is_named(void **state) {
    (void)state;
    assert_holds(refused("--on bo=./absent"), "cannot open ./absent: there is no such port");
    put_file("file", "");
    assert_holds(refused("--on bo=./file"), "not a serial port");
    plug_in("port", BLINKER);
    start_long_tests("--on bo=./port");
    assert_holds(refused("--on bo=./port"), "the port is busy");
    stop(&tests, SIGKILL);
    /* Root may open anything until it gives that up. */
    assert_holds(shell(3, "chmod 0 port && %s hexbench test " PLAIN " --on bo=./port",
                       geteuid() == 0 ? "setpriv --bounding-set=-dac_override" : ""),
                 "no permission. Join the dialout group");
}

static void a_wrong_baud_rate_is_named_with_the_right_one(void **state) {
    (void)state;
    plug_in("port", BLINKER " --baud 250000");
    assert_holds(refused("--on bo=./port"),
                 "answers at 250000 baud, not 115200; say --baud 250000");
    assert_native_digests(PLAIN, "--on bo=./port --baud 250000");
}

static void a_board_with_no_agent_is_told_so(void **state) {
    (void)state;
    /* Noise that came at once could be flushed as the port is set up. */
    plug_in("port", "--noise --boot-time 500ms");
    assert_holds(refused("--on bo=./port"), "sends only noise at 115200 baud");
}

int main(void) {
    const struct CMUnitTest all[] = {
#define TEST(name) cmocka_unit_test_teardown(name, clean_up)
        TEST(a_line_that_damages_one_byte_in_a_thousand_changes_no_digest),
        TEST(every_call_with_long_messages_gives_the_native_digest),
        TEST(noise_a_reset_on_open_and_a_slow_bootloader_are_waited_out),
        TEST(a_bench_file_gives_a_slower_board_more_time),
        TEST(firmware_that_stops_fails_its_own_test_alone),
        TEST(a_wedged_board_is_bench_trouble_and_is_reset_for_the_next_test),
        TEST(a_reset_in_mid_test_spoils_that_test_alone),
        TEST(an_unplugged_board_is_found_again_under_another_number),
        TEST(the_power_command_revives_a_dead_board),
        TEST(a_board_that_stays_away_costs_the_later_tests_little),
        TEST(a_board_that_comes_back_late_serves_the_remaining_tests),
        TEST(a_port_that_is_missing_busy_or_forbidden_is_named),
        TEST(a_wrong_baud_rate_is_named_with_the_right_one),
        TEST(a_board_with_no_agent_is_told_so),
    };
    return cmocka_run_group_tests(all, enter_scratch_folder, leave_scratch_folder);
}
