/* Chill Adventure in real windows, on an X server of our own: the mouse drags the puck. */
#include "support/desktop.h"

#include <signal.h>

static background_t game;

static int stop_all(void **state) {
    (void)state;
    stop(&game, SIGKILL);

    return 0;
}

/* In tiles of the game. The board's corner is at 78, 114 in its window, with 2.25 points a mm. */
static void drag_to(double x, double y, const char *effect) {
    shell(0, IN_WINDOW("controller") "xdotool mousemove --window $W %.0f %.0f mousedown 1",
          78 + 2.25 * (10 + 14 * x), 114 + 2.25 * (10 + 14 * y));
    await(&game, effect);
}

static void the_mouse_finishes_the_first_level(void **state) {
    (void)state;
    start(&game, "hexbench run chill --trace");
    await(&game, "game: the controller steers");
    assert_string_equal(shell(0, "xdotool search --onlyvisible --name ' - hexbench$' | wc -l"),
                        "2\n");
    drag_to(2.5, 7, "game: level 1 begins");
    drag_to(2, 5, "game.probe.phase = 1");
    drag_to(3, 8, "controller.speaker = 1500 Hz");
    /* The penguin's back, on the screen itself. */
    shell(0, IN_WINDOW("game") "for i in $(seq 100); do xwd -silent -id $W | convert xwd:- -crop "
                               "72x72+148+464 -depth 8 txt:- | grep -q 222A44 && exit; sleep 0.1; "
                               "done; false");
    drag_to(7, 8, "game: coin 3 of 6");
    drag_to(8, 5, "game: level 2 begins");
    shell(0, IN_WINDOW("game") "xdotool mouseup 1 mousemove --window $W 200 20 "
                               "windowfocus --sync $W key m");
    await(&game, "game.probe.scene = 0");
    shell(0, "xdotool key ctrl+q");
    await(&game, "digest ");
    assert_int_equal(stop(&game, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_mouse_finishes_the_first_level, stop_all),
    };
    return cmocka_run_group_tests(tests, open_tall_desktop, close_desktop);
}
