/* Firmware that goes wrong stops its own device, and is told where. */
#include "support/program.h"

#include <string.h>

typedef struct {
    const char *mistake; /* line 6 of the firmware */
    const char *reason;
    const char *reason_in_process; /* if it differs */
} crash_t;

static crash_t CRASHES[] = {
    {"*(int *)0 = 1;", "segmentation fault", NULL},
    {"globals[zero + 9000] = 1;", "segmentation fault", NULL},
    {"((void (*)(void))(uintptr_t)zero)();", "segmentation fault", NULL},
    {"hal_log((const char *)(uintptr_t)(zero + 8));", "segmentation fault", NULL},
    {"hal_radio_broadcast((void *)(uintptr_t)(zero + 8), 9);", "segmentation fault", NULL},
    {"globals[0] = (int)strlen((const char *)(uintptr_t)zero);", "segmentation fault", NULL},
    {"globals[0] = 1 / zero;", "division by zero", NULL},
    {"assert(zero == 1);", "assertion failed: zero == 1", NULL},
    {"abort();", "abort() was called", NULL},
    {"volatile char pad[99]; pad[0] = 1; go_wrong(); pad[1] = pad[0];", "stack overflow", NULL},
    {"volatile char pad[400000000]; pad[zero] = 1; zero = pad[0];", "stack overflow", NULL},
    {"volatile char pad[9000]; pad[0] = 1; hal_probe(\"p\", 1); go_wrong(); zero = pad[0];",
     "stack overflow", NULL},
    {"char *volatile p = malloc(5); free(p); free(p);", "free() of memory that is free already",
     NULL},
    {"while (globals[0] == 0) {}", "endless loop", NULL},
    {"hal_pin_write(200, true);", "pin 200 does not exist", NULL},
    {"hal_probe(NULL, 1);", "hal_probe() was given a null pointer", "was given a null pointer"},
};

static void write_game(const char *mistake) {
    g_autofree char *source = g_strdup_printf(
        "#include <hal/hal.h>\n#include <assert.h>\n#include <stdlib.h>\n#include <string.h>\n"
        "volatile int zero, globals[4];\n"
        "static void go_wrong(void) { %s }\n"
        "void setup(void) {}\n"
        "void loop(void) {\n"
        "    hal_delay_ms(1500);\n"
        "    if (hal_device_id() == 2) go_wrong();\n"
        "    hal_log(\"alive\");\n"
        "}\n",
        mistake);
    put_file("game.c", source);
}

static void check_crash(const crash_t *crash, const char *engine) {
    const char *output =
        shell(1, "hexbench run game.c --count 3 --headless --for 4s --on %s", engine);
    assert_holds(output, "] game2 crashed: ");
    assert_holds(output, "[   1.500] game2");
    bool is_native = strcmp(engine, "native") == 0;
    assert_holds(output, is_native || crash->reason_in_process == NULL ? crash->reason
                                                                       : crash->reason_in_process);
    assert_holds(output, "\n  at game.c:6 in go_wrong()");
    assert_true(strstr(crash->mistake, "go_wrong") != NULL ||
                strstr(output, "\n  from game.c:10 in loop()\n") != NULL);
    assert_holds(output, "[   3.000] game1: alive\n[   3.000] game3: alive\n");
    assert_lacks(output, "game2: alive");
}

static void stops_that_device_alone(void **state) {
    const crash_t *crash = *state;
    write_game(crash->mistake);
    check_crash(crash, "native");
    check_crash(crash, "process");
}

static void a_smashed_stack_is_reported(void **state) {
    (void)state;
    write_game("char text[8]; memset(text, 'x', (size_t)zero + 60); hal_log(text);");
    assert_holds(shell(1, "hexbench run game.c --count 2 --headless --for 2s"),
                 "past the end of a local array\n  at game.c:");
}

static void fails_its_test_and_not_the_next(void **state) {
    (void)state;
    write_game("globals[0] = 1 / zero;");
    put_file("crash.lua", "device { firmware = 'game.c' }\n"
                          "device { name = 'bo', firmware = 'game.c' }\n"
                          "test('long', function() wait '2s' end)\n"
                          "test('short', function() wait '1s' end)\n");
    const char *output = shell(1, "hexbench test crash.lua");
    assert_holds(output, "bo crashed at 1.500001s: division by zero\n        at game.c:6");
    assert_holds(output, "1 passed, 1 failed\n");
    assert_lacks(output, "second run");
}

static void a_reboot_brings_it_back(void **state) {
    (void)state;
    write_game("abort();");
    put_file("again.lua", "local bo = device { name = 'bo', id = 2, firmware = 'game.c' }\n"
                          "play(function() wait '2s'; print(bo.power); bo:reboot() end)\n");
    const char *output = shell(1, "hexbench run again.lua --headless --for 4s");
    assert_holds(output, "[   2.000] scenario: crashed\n[   3.500] bo crashed");
}

static void a_process_that_overflows_between_calls_does_so_alike_and_reboots(void **state) {
    (void)state;
    write_game("volatile char room[1000]; hal_delay_us(50); if (!zero) go_wrong(); room[0] = 1;");
    put_file("deep.lua",
             "local bo = device { name = 'bo', id = 2, firmware = 'game.c' }\n"
             "play(function() wait '2500ms'; bo:reboot(); wait '1ms'; print(bo.power) end)\n");
    const char *command =
        "ulimit -s 2048; hexbench run deep.lua --headless --for 3s --on process 2>errors";
    g_autofree char *first = g_strdup(shell(1, "%s", command));
    assert_holds(first, "bo crashed: stack overflow\n  at game.c:6");
    assert_holds(first, "scenario: on\n");
    for (int i = 0; i < 4; i++) {
        assert_string_equal(shell(1, "%s", command), first);
    }
}

int main(void) {
    struct CMUnitTest tests[G_N_ELEMENTS(CRASHES) + 4] = {
        cmocka_unit_test(a_smashed_stack_is_reported),
        cmocka_unit_test(fails_its_test_and_not_the_next),
        cmocka_unit_test(a_reboot_brings_it_back),
        cmocka_unit_test(a_process_that_overflows_between_calls_does_so_alike_and_reboots),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CRASHES); i++) {
        tests[i + 4] = (struct CMUnitTest){CRASHES[i].mistake, stops_that_device_alone, NULL, NULL,
                                           &CRASHES[i]};
    }
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
