/* Chill Adventure with its controller on other engines and on an emulated Uno, and raw serial in
 * both directions. */
#include "support/boards.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

static background_t world, board;

static int stop_all(void **state) {
    stop(&world, SIGKILL);
    stop(&board, SIGTERM);
    return unplug_all(state);
}

static void the_engines_agree_on_several_seeds(void **state) {
    (void)state;
    assert_native_digests("chill --seed 2 --repeat 2", "--on controller=chip");
    assert_native_digests("chill --seed 4 --filter 'new land'", "--on process");
    assert_native_digests("chill --seed 5 --filter 'a line that drops'", "--on process");
}

static void the_controller_plays_over_the_serial_bridge(void **state) {
    (void)state;
    plug_in("uno", "chill --device controller --fast");
    assert_native_digests("chill --filter 'a fox kills'", "--on controller=./uno");
    assert_native_digests("chill --filter 'a line that drops'", "--on controller=./uno");
    assert_holds(shell(0, "cat out"), "controller is the emulated uno on ./uno, in lock-step");
}

/* In tiles of the game. */
static void put_puck(int x, int y) {
    shell(0, "printf 'sonar 4 3 %d\\nsonar 5 6 %d\\n' >pins", 10 + 14 * x, 10 + 14 * y);
}

static void the_arduino_build_plays_alone_over_raw_serial(void **state) {
    (void)state;
    shell(0, "hexbench flash chill --device controller --export book && '" SOURCE_FOLDER
             "/tests/arduino/build' book book/chill/chill.ino built && mkdir mine");
    /* The fox stays behind its wall until the player comes round. */
    put_file("mine/level1.txt", "###########\n#.........#\n#.........#\n#.........#\n#.........#\n"
                                "###########\n#E......#.#\n#.@.o...#F#\n#.........#\n#.........#\n"
                                "###########\n");
    put_file("raw.lua", "game = device { name = 'game', kind = 'adventure', files = 'mine' }\n"
                        "test('raw', function()\n"
                        "  within('60s', function() return game.serial.line:find '0,0$' end)\n"
                        "  within('60s', function() return game.serial.line == '0.20,0.70' end)\n"
                        "  game:wait_log('the end', '2min') end)\n");
    assert_int_equal(mkfifo("pins", 0600), 0);
    start(&board, "sh -c 'exec hexbench virtual-board built/chill.ino.hex --pins --link uno "
                  "<>pins'");
    await(&board, " on /dev/pts/");
    shell(0, "printf 'sonar 4 4 80\\nservo 9\\nspeaker 11\\n' >pins");
    await(&board, "or 'sonar TRIGGER ECHO MM'");
    put_puck(5, 5);
    start(&world, "hexbench run raw.lua --test raw --headless --trace --serial game=./uno");
    await(&world, "game.serial = \"0.50,0.50\"");
    put_puck(2, 7);
    await(&world, "game.probe.scene = 1");
    await(&world, "game.probe.phase = 1");
    put_puck(5, 7);
    await(&world, "game: coin 1 of 1");
    await(&board, "speaker 11 at 150");
    await(&board, "speaker 11 at 0 Hz");
    put_puck(9, 9);
    await(&world, "game: caught");
    for (int swing = 0; swing < 4; swing++) {
        int degrees = 90;
        while (ABS(degrees - 90) <= 1) {
            degrees = (int)g_ascii_strtoll(await(&board, "servo 9 at "), NULL, 10);
        }
        assert_true(ABS(degrees - (swing % 2 == 0 ? 60 : 120)) <= 1);
    }
    kill(board.pid, SIGUSR1);
    await(&world, "0,0\"");
    put_puck(2, 7);
    await(&world, "game.probe.phase = 1");
    put_puck(1, 6);
    await(&world, "game: the end: 0 of 1 coins, 1 caught");
    await(&world, "digest ");
    assert_int_equal(stop(&world, 0), 0);
}

static void unplugging_a_raw_board_is_trouble_with_the_bench(void **state) {
    (void)state;
    background_t *blank = plug_in("blank", "");
    put_file("wait.lua", "device { name = 'game', kind = 'adventure' }\n"
                         "test('waits', function() print 'ready' wait '2min' end)\n");
    start(&world, "sh -c 'exec hexbench run wait.lua --test waits --headless "
                  "--serial game=./blank 2>&1'");
    await(&world, "ready");
    stop(blank, SIGTERM);
    await(&world, "game's port ./blank was unplugged");
    int status = stop(&world, 0);
    assert_int_equal(WEXITSTATUS(status), 3);
}

static background_t open_port(void) {
    struct termios settings;
    int port = open("port", O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_true(port >= 0 && tcgetattr(port, &settings) == 0);
    cfsetspeed(&settings, B9600);
    assert_int_equal(tcsetattr(port, TCSANOW, &settings), 0);
    await(&world, "controller loses power");
    return (background_t){.output = port, .unread = g_string_new(NULL)};
}

static void close_port(background_t *port) {
    close(port->output);
    g_string_free(port->unread, TRUE);
}

static void send_line(const background_t *port, const char *line) {
    assert_int_equal(write(port->output, line, strlen(line)), strlen(line));
}

static void a_program_of_ones_own_uses_the_simulated_controller(void **state) {
    (void)state;
    start(&world, "hexbench run chill --headless --trace --for 10min --serial controller=pty:port");
    await(&world, "controller sends #2");
    background_t port = open_port();
    send_line(&port, "2\n");
    await(&world, "(bootloader)");
    await(&world, "controller starts");
    await(&port, "0,0");
    send_line(&port, "3,440\n");
    assert_true(g_regex_match_simple("^(49|50|51),0\\.(49|50|51)\r$", await(&port, "0."), 0, 0));
    await(&world, "controller.speaker = 440 Hz");
    send_line(&port, "9\n");
    assert_string_equal(await(&port, "-1,"), "-1\r");
    close_port(&port);
    port = open_port();
    await(&port, "0,0");
    close_port(&port);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_engines_agree_on_several_seeds),
        cmocka_unit_test_teardown(the_controller_plays_over_the_serial_bridge, stop_all),
        cmocka_unit_test_teardown(the_arduino_build_plays_alone_over_raw_serial, stop_all),
        cmocka_unit_test_teardown(unplugging_a_raw_board_is_trouble_with_the_bench, stop_all),
        cmocka_unit_test_teardown(a_program_of_ones_own_uses_the_simulated_controller, stop_all),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
