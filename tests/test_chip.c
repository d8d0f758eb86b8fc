/* The HAL's contract on the chip engine, and what that engine adds. */
#include "support/boards.h"

static void passes_with_the_native_digests(void **state) {
    assert_native_digests(*state, "--on chip");
}

static void any_order_of_calls_gives_the_native_digest(void **state) {
    (void)state;
    const char *profiles[] = {"'plain'", "'espnow'", "'mesh', join = '100ms'"};
    for (size_t i = 0; i < G_N_ELEMENTS(profiles); i++) {
        g_autofree char *scenario = g_strdup_printf(
            "link.radio:set { profile = %s, loss = 0.1 }\n"
            "for i, board in ipairs { 'esp32', 'uno', 'blink' } do\n"
            "  device { firmware = '%s', board = board, defines = { BUFFER_BYTES = 600 },\n"
            "    drift = (i - 2) * 41234, wraps_in = '2s',\n"
            "    parts = { knob = analog { pin = 1, noise = 9 }, imu = imu {} } }\n"
            "end\ntest('calls', function() wait '20s' end)\n",
            profiles[i], TEST_FIRMWARE("every_call.c"));
        put_file("calls.lua", scenario);
        assert_native_digests("calls.lua", "--on chip");
    }
}

static void write_firmware(const char *top, const char *body) {
    g_autofree char *firmware = g_strdup_printf(
        "#include <assert.h>\n#include <hal/hal.h>\n#include <stdio.h>\n#include <stdlib.h>\n%s\n"
        "void setup(void) {}\nvoid loop(void) {\n    hal_delay_ms(100);\n    %s\n"
        "    hal_probe(\"done\", 1);\n}\n",
        top, body);
    put_file("bo.c", firmware);
    put_file("bo.lua", "device { name = 'bo', firmware = 'bo.c', board = 'uno' }\n"
                       "test('first', function() wait '950ms' end)\n"
                       "test('second', function() wait '50ms' end)\n");
}

static void an_avr_board_has_the_chips_int_unless_told_otherwise(void **state) {
    (void)state;
    write_firmware(
        "", "printf(\"%d %d\\n\", (int)sizeof(int), (int)sizeof(struct { char c; long l; }));");
    const char *run = "hexbench run bo.c --headless --for 150ms %s";
    assert_holds(shell(0, run, "--board uno"), "bo: 2 5\n");
    assert_holds(shell(0, run, "--board blink"), "on an ATmega168: flash ");
    assert_holds(shell(0, run, "--board uno --on native"), "bo: 4 16\n");
    assert_holds(shell(0, run, "--on chip"), "bo: 2 5\n");
}

static void compare_finds_an_int_that_overflows(void **state) {
    (void)state;
    write_firmware("static int score;", "score += 10000; hal_probe(\"score\", score);");
    shell(0, "hexbench test bo.lua");
    const char *output = shell(1, "hexbench test bo.lua --compare");
    assert_holds(output, "native: [   0.400] bo.probe.score = 40000\n"
                         "        here:   [   0.400] bo.probe.score = -25536\n");
    assert_holds(output, "1 passed, 1 failed");
    write_firmware("static int32_t score;", "score += 10000; hal_probe(\"score\", score);");
    shell(0, "hexbench test bo.lua --compare");
    assert_holds(shell(2, "hexbench test bo.lua --compare --on native"), "nothing to compare");
}

static unsigned used(const char *what) {
    const char *report =
        shell(0, "hexbench test bo.lua | sed -n 's/^chip:.*%s \\([0-9]*\\).*/\\1/p'", what);
    assert_true(g_ascii_isdigit(*report));
    return (unsigned)g_ascii_strtoull(report, NULL, 10);
}

static void flash_and_ram_are_reported(void **state) {
    (void)state;
    write_firmware(
        "volatile char kept[700] = {1}; void *volatile block;",
        "volatile char local[300]; local[0] = kept[0]; free(block = malloc(local[0] * 200));"
        "if (!block) abort(); static void *one; one = one ? one : malloc(100); block = one;");
    assert_in_range(used("globals"), 700, 740);
    assert_in_range(used("stack"), 300, 340);
    assert_in_range(used("heap"), 202, 310);
    assert_in_range(used("flash"), 700, 2500);
}

static void what_goes_wrong_stops_the_device_at_its_line(void **state) {
    (void)state;
    const char *cases[][3] = {
        {"char kept[1500];", "volatile char big[600]; big[599] = kept[0]; kept[1] = big[599];",
         "stack overflow: 60"},
        {"volatile int n; void dive(void) { n++; if (n) dive(); n--; }", "dive();",
         "ran into the 8 of globals, in 2048 of RAM\n        at bo.c:5 in dive()"},
        {"volatile int n; void dive(int d) { if (d) dive(d - 1); n--; }",
         "*(volatile char *)malloc(1500) = 1; dive(300);", "of globals and heap"},
        {"volatile int n;", "while (!n) {}", "endless loop"},
        {"volatile int n;", "assert(n);", "abort() was called\n        at bo.c:9 in loop()"},
        {"", "hal_pin_write(64, true);", "the last is 63\n        at bo.c:9 in loop()"},
        {"const char *volatile text;", "hal_log(text);", "hal_log() was given a null pointer"},
        {"", "*(volatile char *)0xFFF0 = 1;", "beyond the end of RAM\n        at bo.c:9"},
        {"", "*(volatile char *)0x25 = 1;", "the register at 0x25"},
        {"", "__asm__ volatile(\"sei\");", "it enabled interrupts"},
        {"void (*volatile jump)(void);", "jump();", "a null function pointer"},
        {"", "((void (*)(void))0x3000)();", "where there is no code"},
        {"", "__asm__ volatile(\"clr r0\\n dec r0\\n .word 0x95D8\");", "where there is no code"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_firmware(cases[i][0], cases[i][1]);
        const char *output = shell(1, "hexbench test bo.lua");
        assert_holds(output, cases[i][2]);
        assert_holds(output, i == 0 ? "0 passed, 2 failed" : "1 passed, 1 failed");
    }
}

static void firmware_that_does_not_fit_is_refused(void **state) {
    (void)state;
    write_firmware("volatile char kept[2100];", "kept[0] = 1;");
    assert_holds(shell(2, "hexbench test bo.lua"), "2048 of RAM");
}

#define CONTRACT(name, scenario)                                                                   \
    { name, passes_with_the_native_digests, NULL, NULL, scenario }

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTRACT("duel", "duel"),
        CONTRACT("parts", SOURCE_FOLDER "/tests/scenarios/parts.lua"),
        cmocka_unit_test(any_order_of_calls_gives_the_native_digest),
        cmocka_unit_test(an_avr_board_has_the_chips_int_unless_told_otherwise),
        cmocka_unit_test(compare_finds_an_int_that_overflows),
        cmocka_unit_test(flash_and_ram_are_reported),
        cmocka_unit_test(what_goes_wrong_stops_the_device_at_its_line),
        cmocka_unit_test(firmware_that_does_not_fit_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
