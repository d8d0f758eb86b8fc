/* The stand-alone server, with real sockets and in a real terminal: a tmux of the test's own. */
#include "support/background.h"
#include "support/loopback.h"

#include <signal.h>
#include <stdlib.h>

#define TMUX "tmux -f /dev/null -S ./tmux.socket "
#define EVENTUALLY(check) "for i in $(seq 1200); do " check " && exit; sleep 0.05; done; "

static background_t server, game;

static int stop_all(void **state) {
    (void)state;
    stop(&server, SIGKILL);
    stop(&game, SIGKILL);
    shell(0, TMUX "kill-server; rm -f log tmux.socket");
    return 0;
}

static void on_screen(const char *pattern) {
    shell(0, EVENTUALLY(TMUX "capture-pane -p | grep -qE '%s'") TMUX "capture-pane -p; false",
          pattern);
}

static void press(const char *keys, const char *pattern) {
    shell(0, TMUX "send-keys %s", keys);
    on_screen(pattern);
}

static int port_in(const char *text) {
    return (int)strtol(text, NULL, 10);
}

/* Its espeak-ng notes each argument on a line, and is slow. */
static int start_in_terminal(void) {
    put_file("bin/espeak-ng", "#!/bin/sh\nprintf '%s\\n' \"$@\" >>spoken\nsleep 0.2\n");
    shell(0,
          "chmod +x bin/espeak-ng; " TMUX "new-session -d -x 80 -y 24 'PATH=$PWD/bin:$PATH; "
          "trap : INT; towers-server --port 0 --log log; s=$?; stty -a; echo ended with $s; cat'");
    on_screen("listening at 127.0.0.1:");
    return port_in(shell(0, "sed -n 's/.*127.0.0.1://p' log"));
}

static int start_without_terminal(const char *options) {
    g_autofree char *command = g_strconcat("towers-server --mute --port 0 ", options, NULL);
    start(&server, command);
    return port_in(await(&server, "listening at 127.0.0.1:"));
}

static void a_game_in_a_terminal(void **state) {
    (void)state;
    int target = loopback_connect(start_in_terminal());
    loopback_send(target, "I:7,1;");
    on_screen("> 127.0.0.1 +7 - +1 +333 +0");
    press("r w Right Right Left", "7 red +3 +343");
    loopback_await(target, "T343;");
    press("p", "PAUSED");
    loopback_await(target, "D3600000;");
    press("p g", "goal 30 +playing");
    loopback_send(target, "H:5;");
    on_screen("red +.#{10}\\.{10}. +50% +damage 15 +light amber");
    on_screen("red base 50 percent");
    loopback_send(target, "H:10;");
    on_screen("BLUE WINS");
    shell(0, EVENTUALLY("grep -q 'game over' spoken") "false");
    assert_string_equal(shell(0, "cat spoken"),
                        "--\nRed target hit!\n--\nred base 50 percent\n--\nRed target hit!\n"
                        "--\nred base has fallen, game over!\n");
    press("n", "100% +damage 0");
    loopback_await(target, "R;");
    shell(0, TMUX "resize-window -x 20 -y 3 \\; resize-window -x 70 -y 12");
    on_screen("n new game");
    press("C-c", "ended with 0");
    on_screen(" icanon .* echo ");
    close(target);
}

static void rubbish_and_a_crowd_leave_the_terminal_alone(void **state) {
    (void)state;
    int port = start_in_terminal();
    int crowd[300];
    shell(0, TMUX "pipe-pane 'cat >raw'");
    int target = loopback_connect(port);
    loopback_send(target, "I:7,1;");
    on_screen(" 7 - ");
    press("b", " 7 blue ");
    for (size_t i = 0; i < G_N_ELEMENTS(crowd); i++) {
        crowd[i] = loopback_connect(port);
    }
    on_screen("target 1 of 250");
    loopback_send_rubbish(crowd[299]);
    loopback_send(crowd[299], ";I:9,1;");
    loopback_await(crowd[299], "A:1,0;");
    loopback_send(target, "H:2;");
    on_screen("blue .* damage 2 ");
    press("-N 30 Down", "target 31 of 250");
    for (size_t i = 0; i < G_N_ELEMENTS(crowd); i++) {
        close(crowd[i]);
    }
    on_screen("target 2 of 2");
    shell(0, EVENTUALLY("grep -q offline raw") "false");
    assert_lacks(shell(0, "cat raw log spoken; ls; " TMUX "display -p '#T'"), "RUBBISH");
    close(target);
}

static void simulated_targets_play_on_it(void **state) {
    (void)state;
    int port = start_in_terminal();
    put_file("far.lua", "local target = device { kind = 'target', id = 42 }\n"
                        "test('far', function()\n"
                        "  within('1min', function() return target.probe.trigger == 343 end)\n"
                        "  target:hit()\n"
                        "  within('1min', function() return target.probe.hits == 0 end)\n"
                        "end)\n");
    g_autofree char *command = g_strdup_printf("hexbench test far.lua --connect server=%d", port);
    start(&game, command);
    on_screen(" 42 - ");
    press("r Right", "red .* damage 1 ");
    shell(0, TMUX "send-keys x");
    await(&game, "1 passed, 0 failed");
    on_screen("42 red +1 +343 +0 +offline");
}

static void a_saved_game_outlasts_a_kill(void **state) {
    (void)state;
    for (int life = 0; life < 2; life++) {
        int target = loopback_connect(start_without_terminal("--save game"));
        loopback_send(target, "I:7,1;");
        loopback_await(target, life == 0 ? "A:1,0;" : "A:1,4;");
        loopback_send(target, "H:4;");
        loopback_await(target, "A:1,4;");
        stop(&server, SIGKILL);
        close(target);
    }
    shell(0, "printf x | dd of=game bs=1 seek=20 conv=notrunc");
    int target = loopback_connect(start_without_terminal("--save game"));
    loopback_send(target, "I:7,1;");
    loopback_await(target, "A:1,0;");
    close(target);
    assert_int_equal(stop(&server, SIGTERM), 0);
}

static void the_port_connects_too(void **state) {
    (void)state;
    int ports[2] = {start_without_terminal("")};
    int refusing = loopback_bind(&ports[1]);
    for (int i = 0; i < 2; i++) {
        g_autofree char *command = g_strdup_printf(POSIX_CALLER " --port %d", ports[i]);
        start(&game, command);
        assert_string_equal(await(&game, "] "), i == 0 ? "A:3,0;T333;D0;" : "refused");
        stop(&game, SIGTERM);
    }
    close(refusing);
}

static void mistakes_are_named(void **state) {
    (void)state;
    assert_holds(shell(3, "towers-server --port %d", start_without_terminal("")),
                 "Address already in use");
    assert_holds(shell(2, "towers-server --port 70000"), "'70000' is no port");
    assert_holds(shell(2, "towers-server --loud"), "usage: towers-server");
    assert_holds(shell(3, "towers-server --port 0 --save no/game"), "cannot write no/game");
    put_file("notes", "mine");
    assert_holds(shell(2, "towers-server --port 0 --save notes"), "is left alone");
    assert_string_equal(shell(0, "cat notes"), "mine");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_game_in_a_terminal, stop_all),
        cmocka_unit_test_teardown(rubbish_and_a_crowd_leave_the_terminal_alone, stop_all),
        cmocka_unit_test_teardown(simulated_targets_play_on_it, stop_all),
        cmocka_unit_test_teardown(a_saved_game_outlasts_a_kill, stop_all),
        cmocka_unit_test_teardown(the_port_connects_too, stop_all),
        cmocka_unit_test_teardown(mistakes_are_named, stop_all),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
