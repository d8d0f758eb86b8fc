/* The HAL's contract on the process engine, and what that engine adds. */
#include "support/boards.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

static background_t world;

static int stop_world(void **state) {
    (void)state;
    stop(&world, SIGKILL);
    return 0;
}

static void passes_with_the_native_digests(void **state) {
    g_autofree char *path = g_build_filename(SOURCE_FOLDER, *state, NULL);
    assert_native_digests(strchr(*state, '/') != NULL ? path : *state, "--on process");
}

static void any_order_of_calls_gives_the_native_digest(void **state) {
    (void)state;
    const char *profiles[] = {"'plain'", "'espnow'", "'mesh', join = '100ms'"};
    for (int seed = 0; seed < 6; seed++) {
        g_autofree char *scenario =
            g_strdup_printf("link.radio:set { profile = %s, loss = 0.1 }\n"
                            "for i, board in ipairs { 'esp32', 'uno', 'pc' } do\n"
                            "  local each = device { firmware = '%s', board = board, drift = (i - "
                            "2) * 41234, wraps_in = '2s',\n"
                            "    parts = { key = button { pin = 2 }, knob = analog { pin = 1, "
                            "noise = 9 }, imu = imu {} } }\n"
                            "  play(function() while true do each.key:click '3ms' "
                            "wait(math.random(200) .. 'ms') end end)\n"
                            "end\n",
                            profiles[seed % 3], TEST_FIRMWARE("every_call.c"));
        put_file("calls.lua", scenario);
        const char *run =
            "hexbench run calls.lua --headless --for 4s --seed %d %s >out && tail -n 1 out";
        g_autofree char *native = digest_of(shell(0, run, seed, "--on native"));
        g_autofree char *bridged = digest_of(
            shell(0, run, seed, seed < 3 ? "--on process" : "--on native --on device2=process"));
        assert_string_equal(bridged, native);
    }
}

static void passes_that_run_ahead_give_the_native_digest(void **state) {
    (void)state;
    put_file("poll.c",
             "#include <hal/hal.h>\nstatic uint32_t hash, passes; void setup(void) {}\n"
             "void loop(void) { uint8_t byte = 0; hash = hash * 31 + hal_micros() + hal_millis() + "
             "hal_pin_read(2);\n"
             "  hash += hal_radio_receive(&byte, 1, 0) + byte; hal_pin_write(3, hash & 1);\n"
             "  if (hash % 37 == 0) hash += hal_radio_broadcast(&hash, 2);\n"
             "  if (hash % 101 == 0) hal_pixels_show(6, (const uint8_t[60]){0}, hash % 20);\n"
             "  if (hash % 997 == 0) hal_delay_us(hash % 3);\n"
             "  hash += hal_pin_read(3) * (++passes % 50 == 0 && hal_pin_read(2)); "
             "hal_probe(\"hash\", (int32_t)hash); }\n");
    const char *radios[] = {"latency = { '1ms', '3ms' }", "profile = 'espnow'",
                            "profile = 'mesh', join = '9ms'", "latency = '0s'"};
    for (size_t i = 0; i < G_N_ELEMENTS(radios); i++) {
        g_autofree char *scenario =
            g_strdup_printf("link.radio:set { %s }\nfor i = 1, 3 do\n"
                            "  local each = device { firmware = 'poll.c', loop_time = 70 * i .. "
                            "'us', wraps_in = '1s', parts = { key = button { pin = 2 } } }\n"
                            "  play(function() while true do wait(math.random(99999) .. 'us') "
                            "each.key:click '2ms'\n"
                            "    wait_until(function() return (each.probe.hash or 1) %% 7 == 0 "
                            "end, '2ms') each.key:press()\n"
                            "    fault.stall { device = each, lasting = '300us' } end end)\nend\n",
                            radios[i]);
        put_file("poll.lua", scenario);
        g_autofree char *native = digest_of(shell(0, "hexbench run poll.lua --headless --for 2s"));
        g_autofree char *bridged =
            digest_of(shell(0, "hexbench run poll.lua --headless --for 2s --on process"));
        assert_string_equal(bridged, native);
    }
}

static void write_test(const char *body, const char *check) {
    g_autofree char *firmware = g_strdup_printf(
        "#include <hal/hal.h>\n#include <stdio.h>\n#include <stdlib.h>\nvolatile int four = 4; int "
        "array[4];\n"
        "void setup(void) { printf(\"up %%d\\n\", four); }\n"
        "void loop(void) {\n    hal_delay_ms(100);\n    %s\n    hal_probe(\"done\", 1);\n}\n",
        body);
    g_autofree char *scenario = g_strdup_printf(
        "local bo = device { name = 'bo', firmware = 'bo.c', parts = { key = button { pin = 2 } } "
        "}\n"
        "test('first', function() %s end)\ntest('second', function() wait '50ms' end)\n",
        check);
    put_file("bo.c", firmware);
    put_file("bo.lua", scenario);
}

static void a_sanitizer_finding_fails_the_test_at_its_line(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"int *volatile p = malloc(4); free(p); four = *p;", "heap-use-after-free"},
        {"int *volatile p = array; p[four] = 1;", "global-buffer-overflow"},
        {"four = four * 2000000000;", "signed integer overflow"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_test(cases[i][0], "wait '150ms'");
        const char *output = shell(1, "hexbench test bo.lua --sanitize");
        assert_holds(output, cases[i][1]);
        assert_holds(output, "standard error)\n        at bo.c:8 in loop()");
        assert_holds(output, "1 passed, 1 failed");
    }
}

static void coverage_counts_lines_across_reboots_and_tests(void **state) {
    (void)state;
    write_test("if (four == 5)\n four = 6;",
               "wait '250ms' bo:reboot() wait '150ms' expect(#bo:logs 'up 4', 2)");
    shell(0, "hexbench test bo.lua --coverage");
    const char *counts = shell(0, "gcov -t hexbench-coverage/*/*.gcda");
    assert_holds(counts, " 3:    5:void setup");
    assert_holds(counts, " 3:    8:");
    assert_holds(counts, "#####:    9:");
    shell(0, "hexbench test bo.lua --coverage");
    assert_holds(shell(0, "gcov -t hexbench-coverage/*/*.gcda"), " 6:    5:void setup");
    write_test("abort();", "wait '150ms'");
    shell(1, "hexbench test bo.lua --coverage --filter first");
    assert_holds(shell(0, "gcov -t hexbench-coverage/*/*.gcda"), " 1:    5:void setup");
}

static void the_world_waits_at_a_breakpoint(void **state) {
    (void)state;
    write_test("four++;", "within('101ms', function() return bo.probe.done end)");
    /* Longer than ENet's own timeouts and ours. */
    const char *output =
        shell(0, "(printf 'tbreak bo.c:9\\ncontinue\\nprint four\\n'; sleep 36; echo continue) | "
                 "hexbench test bo.lua --filter first --debug bo");
    assert_holds(output, "$1 = 5");
    assert_holds(output, "1 passed, 0 failed");
}

static void a_wild_write_cannot_reach_the_simulator(void **state) {
    (void)state;
    write_test("for (char *p = (char *)&p;; p++) *(volatile char *)p = 0;", "wait '150ms'");
    assert_holds(shell(0, "hexbench test bo.lua --on process; echo status $?"),
                 "1 passed, 1 failed");
}

static void a_killed_process_is_bench_trouble_for_that_test_alone(void **state) {
    (void)state;
    write_test("", "wait '1h'");
    start(&world, "hexbench test bo.lua --on process --clock live");
    shell(0, "until pkill -KILL -P %d hexbench-device; do sleep 0.1; done", world.pid);
    assert_holds(await(&world, "bo was lost"), "its process ended by signal 9");
    await(&world, "1 passed, 1 failed");
    int status = stop(&world, 0);
    assert_int_equal(WEXITSTATUS(status), 3);
}

static void no_process_outlives_the_simulator(void **state) {
    (void)state;
    start(&world, "hexbench run duel --headless --on process --clock live");
    await(&world, "bo: looks");
    g_autofree char *children =
        g_strchomp(g_strdup(shell(0, "pgrep -d , -P %d hexbench-device", world.pid)));
    assert_holds(children, ",");
    stop(&world, SIGKILL);
    shell(
        0,
        "for i in $(seq 100); do ps -o stat= -p %s | grep -qv Z || exit 0; sleep 0.1; done; false",
        children);
}

static void a_live_device_keeps_to_the_wall_clock_and_wakes_for_a_pin(void **state) {
    (void)state;
    write_test("hal_probe(\"woke_by\", hal_sleep_ms(60000, HAL_WAKE_PIN)); hal_probe(\"ms\", "
               "(int32_t)hal_millis());",
               "bo:wait_log('up', '9s') wait '1s' expect(bo.probe.done, nil) bo.key:press()\n"
               "within('9s', function() return bo.probe.done end) expect(bo.probe.woke_by, 2) "
               "expect(bo.probe.ms >= 700)");
    gint64 start_us = g_get_monotonic_time();
    shell(0, "hexbench test bo.lua --on process --clock live");
    assert_true(g_get_monotonic_time() - start_us >= G_USEC_PER_SEC);
}

#define CONTRACT(scenario)                                                                         \
    { scenario, passes_with_the_native_digests, NULL, NULL, scenario }

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTRACT("duel"),
        CONTRACT("tests/scenarios/time.lua"),
        CONTRACT("tests/scenarios/parts.lua"),
        CONTRACT("tests/scenarios/radio.lua"),
        CONTRACT("tests/scenarios/lua.lua"),
        CONTRACT("tests/scenarios/isolation.lua --filter '5 copies'"),
        cmocka_unit_test(any_order_of_calls_gives_the_native_digest),
        cmocka_unit_test(passes_that_run_ahead_give_the_native_digest),
        cmocka_unit_test(a_sanitizer_finding_fails_the_test_at_its_line),
        cmocka_unit_test(coverage_counts_lines_across_reboots_and_tests),
        cmocka_unit_test(the_world_waits_at_a_breakpoint),
        cmocka_unit_test(a_wild_write_cannot_reach_the_simulator),
        cmocka_unit_test_teardown(a_killed_process_is_bench_trouble_for_that_test_alone,
                                  stop_world),
        cmocka_unit_test_teardown(no_process_outlives_the_simulator, stop_world),
        cmocka_unit_test(a_live_device_keeps_to_the_wall_clock_and_wakes_for_a_pin),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
