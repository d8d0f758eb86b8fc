/* Rewinding, resuming and reloading in real windows. */
#include "support/desktop.h"

#include <signal.h>

static background_t game;

static int stop_game(void **state) {
    (void)state;
    stop(&game, SIGKILL);
    return 0;
}

static void write_counter(const char *step) {
    g_autofree char *source =
        g_strdup_printf("#include <hal/hal.h>\n#include <stdio.h>\n#include \"word.h\"\nstatic int "
                        "n; static bool was; void setup(void) {}\n"
                        "void loop(void) { uint8_t byte = 0; bool is = !hal_pin_read(2);\n"
                        "  if (is && !was) { printf(WORD \" %%d\\n\", n += %s); hal_probe(\"n\", "
                        "n); hal_radio_broadcast(&byte, 1); }\n"
                        "  if (hal_radio_receive(&byte, 1, 0)) hal_log(\"heard\");\n  was = is; "
                        "hal_delay_ms(10); }\n",
                        step);
    put_file("count.c", source);
}

static void start_counting(void) {
    write_counter("1");
    put_file("word.h", "#define WORD \"count\"\n");
    put_file("count.lua",
             "for _, name in ipairs { 'ada', 'bo' } do device { name = name, firmware = 'count.c', "
             "parts = { key = button { pin = 2 } } } end\n"
             "fault.drop { packet = 1 }\nplay(function() wait '300ms' print 'ready' end)\n");
    start(&game, "sh -c 'exec hexbench run count.lua --timeline 2>&1'");
    await(&game, "ready");
}

static void click(const char *effect) {
    shell(0, KEYS_IN("ada") "keydown 1 sleep 0.15 keyup 1 sleep 0.15");
    await(&game, effect);
}

static void quit_and_replay(void) {
    shell(0, KEYS_IN("arena") "key ctrl+q");
    g_autofree char *digest = g_strdup(await(&game, "digest "));
    assert_int_equal(stop(&game, 0), 0);
    assert_holds(shell(0, "hexbench replay --headless"), digest);
}

static void saving_a_file_replays_the_inputs_on_the_new_code(void **state) {
    (void)state;
    start_counting();
    click("ada: count 1");
    write_counter("mistake");
    await(&game, "does not build");
    click("ada: count 2");
    write_counter("10");
    await(&game, "reloaded at");
    click("ada: count 30");
    put_file("word.h", "#define WORD \"sum\"\n");
    await(&game, "reloaded at");
    click("ada: sum 40");
    /* The inputs stay with ada, although she is no longer the first. */
    shell(0, "sed -i \"s/'ada', 'bo'/'cy', 'ada'/\" count.lua");
    await(&game, "reloaded at");
    click("ada: sum 50");
    quit_and_replay();
}

static void the_past_is_shown_resumed_and_saved_as_a_test(void **state) {
    (void)state;
    start_counting();
    click("ada: count 1");
    click("ada: count 2");
    click("ada: count 3");
    /* The table's second row is the loss of the first packet. */
    shell(0, KEYS_IN("timeline") "key Home sleep 0.2 key slash sleep 0.2 type 'misses'");
    shell(0, KEYS_IN("timeline") "sleep 0.3 key Return key Down sleep 0.3");
    shell(0, IN_WINDOW("ada") "for i in $(seq 100); do xwd -silent -id $W | convert xwd:- -depth 8 "
                              "-format '%%[hex:p{0,100}]' info: "
                              "| grep -q FFC857 && exit; sleep 0.1; done; false");
    shell(0, IN_WINDOW("timeline") POINT
          "$((WIDTH - 60 * HEIGHT / 380)) $((HEIGHT * 295 / 380)) click 1 sleep 0.5");
    shell(0, IN_WINDOW("timeline") POINT
          "$((WIDTH - 60 * HEIGHT / 380)) $((HEIGHT * 22 / 380)) click 1");
    await(&game, "hexbench test played-1.lua");
    shell(0, KEYS_IN("timeline") "key Return sleep 0.5");
    await(&game, "bo: heard");
    /* Resumed before that key was let go. */
    shell(0, KEYS_IN("ada") "key 1 sleep 0.2");
    click("ada: count 2");
    quit_and_replay();
    assert_holds(shell(0, "cat played-1.lua && hexbench test played-1.lua"),
                 "devices.ada.key:press()");
}

static void a_recording_opens_in_windows_without_its_firmware(void **state) {
    (void)state;
    start(&game,
          "hexbench replay '" SOURCE_FOLDER "/tests/recordings/format-1.hexrec' --frame-rate");
    shell(0, KEYS_IN("timeline") "key f w w Down Down Up a d Return End Home space question sleep "
                                 "0.5 key ctrl+q");
    await(&game, "frames a second");
    assert_int_equal(stop(&game, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(saving_a_file_replays_the_inputs_on_the_new_code, stop_game),
        cmocka_unit_test_teardown(the_past_is_shown_resumed_and_saved_as_a_test, stop_game),
        cmocka_unit_test_teardown(a_recording_opens_in_windows_without_its_firmware, stop_game),
    };
    return cmocka_run_group_tests(tests, open_desktop, close_desktop);
}
