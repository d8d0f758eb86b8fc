/* The Nerf towers, played to the end in real windows on an X server of our own. */
#include "support/desktop.h"

#include <signal.h>

static background_t game;

static int stop_all(void **state) {
    stop(&game, SIGKILL);
    return close_desktop(state);
}

/* In points from the disc's middle. The window is 472 points wide. */
static void click_disc(int off, const char *effect) {
    shell(0, IN_WINDOW("blue1") POINT "$((WIDTH * %d / 472)) $((WIDTH * 230 / 472)) click 1",
          236 + off);
    await(&game, effect);
}

static void server_keys(const char *keys, const char *effect) {
    shell(0, IN_WINDOW("server") POINT "200 20 windowfocus --sync $W key %s", keys);
    await(&game, effect);
}

static void clicks_on_a_target_win_the_game(void **state) {
    (void)state;
    /* It notes its arguments, in place of the real one. */
    put_file("bin/espeak-ng", "#!/bin/sh\necho \"$@\" >>spoken\n");
    shell(0, "chmod +x bin/espeak-ng");
    start(&game, "sh -c 'PATH=$PWD/bin:$PATH exec hexbench run towers --trace --accept none'");
    await(&game, "The teams are set");
    shell(0, IN_WINDOW("red1") POINT "200 20 windowfocus --sync $W key c");
    click_disc(130, "blue1.piezo = ");
    server_keys("Down Down Down w p", "server: paused");
    for (int goal = 30; goal <= 110; goal += 10) {
        g_autofree char *effect = g_strdup_printf("server.probe.goal = %d", goal % 110 ? goal : 10);
        server_keys("g", effect);
    }
    server_keys("p", "blue1.probe.locked = 0");
    for (int hit = 1; hit <= 3; hit++) {
        g_autofree char *effect = g_strdup_printf("server.probe.blue = %d", 3 * hit);
        click_disc(0, effect); /* so the soft click has not counted */
        await(&game, "blue1.probe.locked = 0");
    }
    click_disc(60, "server: blue base has fallen, game over!");
    shell(0, "for i in $(seq 600); do grep -q 'game over' spoken && exit; sleep 0.1; done; false");
    assert_string_equal(shell(0, "grep -c -e '^-- blue base has fallen' spoken"), "1\n");
    server_keys("ctrl+q", "digest ");
    assert_int_equal(stop(&game, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(clicks_on_a_target_win_the_game)};
    return cmocka_run_group_tests(tests, open_desktop, stop_all);
}
