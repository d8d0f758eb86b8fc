/* Laser tag in real windows on an X server of our own, played with real keys. */
#include "support/desktop.h"

#include <signal.h>

static background_t game;

static int stop_game(void **state) {
    (void)state;
    stop(&game, SIGKILL);
    return 0;
}

static void hold(const char *key, const char *effect) {
    shell(0, KEYS_IN("ada") "keydown %s", key);
    await(&game, effect);
    shell(0, "xdotool keyup %s", key);
}

static void quit(void) {
    shell(0, KEYS_IN("arena") "key ctrl+q");
    await(&game, "digest ");
    assert_int_equal(stop(&game, 0), 0);
}

/* Walls end each walk, so that it does not matter how late a key comes up. */
static void a_gun_is_walked_fired_reloaded_and_programmed_by_keys(void **state) {
    (void)state;
    put_file("range.lua", "local ada = device { name = 'ada', kind = 'gun' }\n"
                          "device { name = 'bo', kind = 'gun', at = { 4, 1.5 } }\n"
                          "device { name = 'programmer', kind = 'programmer', at = { 0, -3 } }\n"
                          "  .data.gun = ada\n"
                          "wall { from = { -2, 2 }, to = { 2, 2 } }\n"
                          "wall { from = { -2, 2 }, to = { -2, -2 } }\n");
    start(&game, "hexbench run range.lua --trace");
    await(&game, "ada.probe.ammo = 30");
    hold("w", "ada is at 0, 1.5,");
    hold("a", "ada is at -1.5, 1.5,");
    shell(0, KEYS_IN("ada") "key f");
    await(&game, "bo: hit by gun 1: health 90");
    shell(0, KEYS_IN("ada") "key r");
    await(&game, "ada.probe.ammo = 30");
    shell(0, KEYS_IN("programmer") "key --delay 200 Up z Left");
    await(&game, "programmer.probe.value = 19");
    shell(0, KEYS_IN("programmer") "key Return");
    await(&game, "ada: starting ammo is 19");
    await(&game, "programmer is at 0, -3");
    hold("f", "bo: tagged out by gun 1");
    hold("Left", "heading 17.5");
    quit();
}

static void the_match_runs_from_a_persons_keys_to_a_winner(void **state) {
    (void)state;
    start(&game, "hexbench run tag");
    shell(0, KEYS_IN("ada") "key f sleep 0.5 key r");
    await(&game, "ada: reloads");
    /* Only the first devices get a process each. */
    assert_string_equal(shell(0, "pgrep -c -P %d hexbench-device", game.pid), "8\n");
    shell(0, KEYS_IN("ada") "key c plus plus plus plus plus plus");
    await(&game, " wins, ");
    quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_gun_is_walked_fired_reloaded_and_programmed_by_keys, stop_game),
        cmocka_unit_test_teardown(the_match_runs_from_a_persons_keys_to_a_winner, stop_game),
    };
    return cmocka_run_group_tests(tests, open_desktop, close_desktop);
}
