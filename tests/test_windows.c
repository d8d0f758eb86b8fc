/* Real windows on an X server of our own, played with real key and mouse events. What they do is
 * read from the trace on standard output. */
#include "support/desktop.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static background_t game, guest;

static int stop_game(void **state) {
    (void)state;
    stop(&game, SIGKILL);
    stop(&guest, SIGKILL);
    return 0;
}

static void ada_key(const char *key, const char *effect) {
    shell(0, IN_WINDOW("ada") POINT "200 20 windowfocus --sync $W key %s", key);
    await(&game, effect);
}

static void bo_click(int x, int y, const char *effect) {
    shell(0, IN_WINDOW("bo") POINT "%d %d click 1", x, y);
    await(&game, effect);
}

static void quit(void) {
    shell(0, IN_WINDOW("arena") POINT "200 20 windowfocus --sync $W key ctrl+q");
    await(&game, "digest ");
    assert_int_equal(stop(&game, 0), 0);
}

static void a_whole_duel_by_keys_and_mouse(void **state) {
    (void)state;
    start(&game, "hexbench run duel --trace");
    await(&game, "ada: duels wand 2");
    assert_string_equal(shell(0, "pgrep -c -P %d hexbench-device", game.pid), "2\n");
    bo_click(120, 480, "bo: casts water wall");
    ada_key("7", "ada: fire ball meets water hex: 0 damage");
    bo_click(340, 455, "bo: casts fire ball");
    ada_key("3", "bo: fire ball meets fire hex: 2 damage, 1 hp left");
    bo_click(340, 392, "bo: casts air ball");
    ada_key("Left", "ada.probe.pose = 2");
    ada_key("s", "ada.probe.pose = 1");
    shell(0, IN_WINDOW("ada") POINT
          "236 150 mousedown 1 sleep 0.2 mousemove_relative 0 50 sleep 0.2 mouseup 1");
    await(&game, "ada: casts water wall");
    await(&game, "ada: wins the duel");
    ada_key("r", "ada: asks for a rematch");
    bo_click(236, 196, "ada: round 2 begins");
    /* The first of bo's hearts, on the screen itself. */
    shell(0, IN_WINDOW("bo") "for i in $(seq 100); do xwd -silent -id $W | convert xwd:- -depth 8 "
                             "-format '%%[hex:p{42,76}]' info: | grep -q FF5470 && exit; sleep "
                             "0.1; done; false");
    quit();
}

static void the_arena_moves_cuts_and_switches(void **state) {
    (void)state;
    put_file("pair.lua", "link.radio:set { range = 5 }\n"
                         "device { name = 'ada', kind = 'wand' }\n"
                         "device { name = 'bo', kind = 'wand', at = { 4, 0 } }\n");
    start(&game, "hexbench run pair.lua --trace");
    await(&game, "ada: duels wand 2");
    const char *click = IN_WINDOW("arena") "sleep 0.3 && " POINT "%d %d click 1";
    const char *drag = IN_WINDOW(
        "arena") "sleep 0.3 && " POINT
                 "%d 263 mousedown 1 sleep 0.2 mousemove_relative -- %d %d sleep 0.2 mouseup 1";
    shell(0, click, 300, 263);
    await(&game, "(partition)");
    shell(0, click, 300, 263);
    await(&game, "fault heal between");
    shell(0, click, 158, 208);
    await(&game, "ada loses power");
    shell(0, click, 158, 208);
    await(&game, "ada starts");
    shell(0, drag, 205, -47, -60);
    await(&game, "ada is at 0, 0, heading 90");
    shell(0, drag, 442, 107, 0);
    await(&game, "bo is at 5.51, 0");
    await(&game, "(out of range)");
    shell(0, click, 294, 504);
    await(&game, "range 5 m, loss 1,");
    shell(0, click, 514, 504);
    await(&game, "latency 1s to 1s");
    quit();
}

static void a_second_link_has_a_slider_of_its_own(void **state) {
    (void)state;
    put_file("links.lua", "link.infrared:set { loss = 0.5 }\n"
                          "device { name = 'ada', kind = 'wand' }\n"
                          "device { name = 'bo', kind = 'wand', at = { 4, 0 } }\n");
    start(&game, "hexbench run links.lua --trace");
    await(&game, "ada: duels wand 2");
    shell(0, IN_WINDOW("arena") "sleep 0.3 && " POINT
                                "546 506 click 1 sleep 0.5 mousemove --window $W 200 506 click 1");
    await(&game, "the link infrared has a loss of 0.1");
    quit();
}

static void a_tap_within_one_frame_reaches_the_firmware(void **state) {
    (void)state;
    put_file("pad.c",
             "#include <hal/hal.h>\nvoid setup(void) { hal_pin_mode(2, HAL_PIN_INPUT_PULLUP); }\n"
             "void loop(void) { hal_probe(\"down\", !hal_pin_read(2)); }\n");
    put_file("pad.lua",
             "device { name = 'pad', firmware = 'pad.c', parts = { fire = button { pin = 2 } } }\n"
             "device { name = 'bo', kind = 'wand' }\n");
    start(&game, "hexbench run pad.lua --trace");
    await(&game, "bo sends #2");
    shell(0, KEYS_IN("pad") "key --delay 0 1");
    await(&game, "pad.probe.down = 1");
    await(&game, "pad.probe.down = 0");
    quit();
}

static void eight_windows_cover_nothing_and_a_ninth_opens_by_double_click(void **state) {
    (void)state;
    put_file("nine.lua", "for i = 1, 9 do device { firmware = '" TEST_FIRMWARE(
                             "bench_top.c") "', loop_time = '10ms',\n"
                                            "  at = { i == 9 and 0 or (i - 4.5) * 2, 0 }, parts = "
                                            "{ key = button { pin = 2 } } } end\n");
    start(&game, "hexbench run nine.lua --trace");
    shell(0, IN_WINDOW("device1") POINT "20 10 windowfocus --sync $W key 1");
    await(&game, "device1.key = released");
    char *end =
        (char *)shell(0, "for W in $(xdotool search --onlyvisible --name ' - hexbench$'); do "
                         "eval $(xdotool getwindowgeometry --shell $W); echo $X $Y $((X + WIDTH)) "
                         "$((Y + HEIGHT)); done");
    long boxes[9][4];
    for (int i = 0; i < 9; i++) {
        for (int side = 0; side < 4; side++) {
            boxes[i][side] = strtol(end, &end, 10);
        }
        assert_true(boxes[i][0] >= 0 && boxes[i][1] >= 0 && boxes[i][2] > 0 &&
                    boxes[i][2] <= 1600 && boxes[i][3] <= 900);
        for (int j = 0; j < i; j++) {
            assert_true(boxes[i][0] >= boxes[j][2] || boxes[j][0] >= boxes[i][2] ||
                        boxes[i][1] >= boxes[j][3] || boxes[j][1] >= boxes[i][3]);
        }
    }
    assert_string_equal(end, "\n");
    /* The floor's middle is 95 points above the window's. */
    shell(0, IN_WINDOW("arena") "eval $(xdotool getwindowgeometry --shell $W) && " POINT
                                "$((WIDTH / 2)) $((HEIGHT / 2 - 95 * WIDTH / 600)) click --repeat "
                                "2 --delay 60 1");
    shell(0, IN_WINDOW("device9") "true");
    quit();
}

static void windows_pausing_and_speed_leave_the_digest_alone(void **state) {
    (void)state;
    g_autofree char *headless =
        digest_of(shell(0, "hexbench run duel --demo --for 30s --headless"));
    start(&game, "hexbench run duel --demo --for 30s");
    shell(0, IN_WINDOW("arena") POINT
          "200 20 windowfocus --sync $W key space period period question sleep 0.3 "
          "windowsize $W 900 500 key question minus space sleep 0.3 key plus plus plus plus plus "
          "plus");
    gint64 start_us = g_get_monotonic_time();
    assert_string_equal(await(&game, "digest "), headless);
    assert_true(g_get_monotonic_time() - start_us < 25 * (gint64)G_USEC_PER_SEC);
    assert_int_equal(stop(&game, 0), 0);
}

static void a_joined_window_plays_its_wand(void **state) {
    (void)state;
    start(&game, "sh -c 'exec hexbench run duel --on bo=remote --listen 127.0.0.1:0 --headless "
                 "--for 5min --trace 2>&1'");
    g_autofree char *join = g_strconcat("hexbench join ", await(&game, "hexbench join "), NULL);
    start(&guest, join);
    await(&guest, "bo: duels wand 1");
    bo_click(120, 455, "ada: hexed by fire wall");
    shell(0, IN_WINDOW("bo") POINT "200 20 windowfocus --sync $W key 8");
    await(&guest, "bo: casts water ball");
    shell(0, IN_WINDOW("bo") POINT "200 20 key ctrl+q");
    assert_int_equal(stop(&guest, 0), 0);
    await(&game, "bo is lost");
}

static void windows_that_wait_for_a_join_can_be_quit(void **state) {
    (void)state;
    start(&game, "hexbench run duel --on bo=remote --listen 127.0.0.1:0");
    quit();
}

/* Three tiles in a row, 112 points apart; the middle one is at 410, 292. */
static void tiles_are_clicked_dragged_turned_added_and_removed(void **state) {
    (void)state;
    put_file("row.lua", "tiles { firmware = '" SOURCE_FOLDER "/firmware-shared/tiles/cached', "
                        "layout = 'line', count = 3 }\n");
    start(&game, "hexbench run row.lua --trace");
    const char *const steps[][2] = {
        {"410 292 click 1", "tile3.faces = #ffff00 x6"},
        {"410 292 mousedown 1 sleep 0.6", "tile2.button = pressed"},
        {"410 292 mouseup 1 key r", "tile2 is at 0.04, 0, heading 300"},
        {"522 292 mousedown 1 sleep 0.1 mousemove_relative -- -50 -90 sleep 0.2 mouseup 1",
         "tile3 is at 0.06, 0.034641, heading 0"},
        {"522 292 click --repeat 2 --delay 60 1", "tile4.faces = #ffff00 x6"},
        {"298 292 keydown shift mousedown 1 sleep 0.1 mousemove_relative -- -112 0 sleep 0.2 "
         "mouseup 1 keyup shift",
         "tile4 is at 0.04, 0,"},
        {"410 292 keydown ctrl mousedown 1 sleep 0.1 mousemove_relative 224 0 sleep 0.2 "
         "mouseup 1 keyup ctrl",
         "tile4 is at 0.12, 0,"},
        {"410 292 key Delete", "tile4 loses power"},
    };
    await(&game, "tile2 receives");
    shell(0, IN_WINDOW("arena") POINT "200 20 windowfocus --sync $W");
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        shell(0, IN_WINDOW("arena") POINT "%s", steps[i][0]);
        await(&game, steps[i][1]);
    }
    quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(tiles_are_clicked_dragged_turned_added_and_removed, stop_game),
        cmocka_unit_test_teardown(a_whole_duel_by_keys_and_mouse, stop_game),
        cmocka_unit_test_teardown(the_arena_moves_cuts_and_switches, stop_game),
        cmocka_unit_test_teardown(a_second_link_has_a_slider_of_its_own, stop_game),
        cmocka_unit_test_teardown(a_tap_within_one_frame_reaches_the_firmware, stop_game),
        cmocka_unit_test_teardown(eight_windows_cover_nothing_and_a_ninth_opens_by_double_click,
                                  stop_game),
        cmocka_unit_test_teardown(windows_pausing_and_speed_leave_the_digest_alone, stop_game),
        cmocka_unit_test_teardown(windows_that_wait_for_a_join_can_be_quit, stop_game),
        cmocka_unit_test_teardown(a_joined_window_plays_its_wand, stop_game),
    };
    return cmocka_run_group_tests(tests, open_desktop, close_desktop);
}
