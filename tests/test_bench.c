/* Finding, naming, flashing and watching boards, and a nightly run on them. */
#include "support/boards.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#define BLINKER TEST_FIRMWARE("blinker.lua")
#define PLAIN BLINKER " --filter plain"

static background_t other;

static int clean_up(void **state) {
    stop(&other, SIGKILL);
    shell(0, "rm -rf sys *.ini *.hex");
    return unplug_all(state);
}

/* As the kernel shows a USB serial adapter, with the emulated board's pty as its port. */
static void show_on_usb(const char *link, const char *hub, const char *serial) {
    shell(0,
          "D=$PWD/sys/devices/usb1/%s && rm -rf $D && mkdir -p $D/%s:1.0/ttyUSB && cd $D && echo "
          "00 >%s:1.0/bInterfaceNumber && "
          "echo 1a86 >idVendor && echo 7523 >idProduct && printf 'USB\\033[2J Serial\\n' >product "
          "&& echo '%s' >serial && "
          "cd - >/dev/null && T=sys/class/tty/'pts!'$(basename $(realpath %s)) && mkdir -p $T "
          "sys/class/tty/ttyS0 && "
          "ln -sfn $D/%s:1.0/ttyUSB $T/device",
          hub, hub, hub, serial, link, hub);
}

static void ports_are_listed_and_none_is_opened(void **state) {
    (void)state;
    assert_holds(shell(0, "hexbench boards"), "No serial port is on USB");
    plug_in("a", BLINKER);
    show_on_usb("a", "1-2.3", "A1B2");
    int watch = inotify_init1(IN_NONBLOCK);
    assert_true(inotify_add_watch(watch, "a", IN_OPEN) >= 0);
    const char *output = shell(0, "hexbench boards --save bench.ini");
    assert_holds(output, "usb 1a86:7523  hub 1-2.3:1.0  serial A1B2  USB\\x1b[2J Serial\n");
    assert_lacks(output, "ttyS0");
    struct inotify_event event;
    assert_int_equal(read(watch, &event, sizeof event), -1);
    assert_holds(shell(0, "hexbench boards --probe"), "answers: emulated uno with blinker");
    assert_int_equal(read(watch, &event, sizeof event), sizeof event);
    close(watch);
}

static void a_saved_bench_finds_its_boards_after_renumbering(void **state) {
    (void)state;
    const char *links[] = {"a", "b", "c"};
    const char *hubs[] = {"1-1", "1-2", "1-3"};
    const char *serials[] = {"unique", "0001", "0001"};
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++) {
        plug_in(links[i], BLINKER);
        show_on_usb(links[i], hubs[i], serials[i]);
    }
    shell(0, "hexbench boards ada=./a bo=./b --save bench.ini && echo '# mine' >>bench.ini");
    assert_holds(shell(0, "hexbench boards --save bench.ini"), "added 1 to bench.ini; rename");
    assert_holds(
        shell(0, "cat bench.ini"),
        "[ada]\nserial = unique\n\n[bo]\nhub = 1-2:1.0\n# mine\n\n[board1]\nhub = 1-3:1.0\n");
    assert_holds(shell(2, "hexbench boards bo=./c --save bench.ini"), "has [board1] already");

    shell(0, "rm -r sys");
    assert_holds(shell(3, "hexbench test " PLAIN " --bench bench.ini"),
                 "no port has the hub position 1-2:1.0");
    show_on_usb("c", "1-2", "0001");
    g_autofree char *port = realpath("c", NULL);
    const char *output = shell(0, "hexbench test " PLAIN " --bench bench.ini");
    assert_holds(output, port);
    assert_holds(output, "[ada] of bench.ini is left unused");
}

static void a_bench_file_is_read_as_people_save_it(void **state) {
    (void)state;
    plug_in("port", BLINKER " --baud 57600");
    const char *files[] = {
        "\xef\xbb\xbf# saved on Windows\r\n\r\n[bo]\r\nport = port\r\nbaud = 57600\r\n",
        "Format=1\n\n\n  [ bo ]  ; left\n\tPORT\t=\t\"port\"  # the black cable\nBaud=57600 ",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        put_file("bench.ini", files[i]);
        assert_holds(shell(0, "hexbench test " PLAIN " --bench bench.ini"),
                     "bo is the emulated uno");
    }
}

static void a_mistake_in_a_bench_file_is_named_with_its_line(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"[bo]\nprot = x\n", "bench.ini:2: unknown key 'prot'; did you mean 'port'?"},
        {"[bo]\nport = x\n\nport = y\n", "bench.ini:4: [bo] has 'port' twice"},
        {"[bo]\nport = x\n[bo]\n", "bench.ini:3: [bo] stands here for the second time"},
        {"\n[bo]\nbaud = 9600\n", "bench.ini:2: [bo] needs exactly one of"},
        {"[bo]\nport = x\nbaud = fast\n", "bench.ini:3: baud is a whole number"},
        {"[bo\n", "bench.ini:1: a section is"},
        {"[\n", "bench.ini:1: a section is"},
        {"port = x\n", "bench.ini:1: 'port' needs a device above it"},
        {"format = 2\n", "this hexbench reads format 1"},
        {"[bo]\nport = \u201cx\u201d\n", "curly quote"},
        {"[bo]\nport = x\n[ada]\nport = x\n", "bo and ada have the same board"},
        {"[Bo]\nport = x\n", "[Bo] of bench.ini is no device; did you mean [bo]?"},
        {"[boo]\nport = x\n", "did you mean [bo]?"},
        {"[gun]\nport = x\n", "no device runs on a board of bench.ini"},
        {"", "names no board"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        put_file("bench.ini", cases[i][0]);
        assert_holds(shell(2, "hexbench test " PLAIN " --bench bench.ini"), cases[i][1]);
    }
}

static void stale_firmware_is_refused_with_a_command_that_cures_it(void **state) {
    (void)state;
    put_file("my bo.c", IDLE_FIRMWARE);
    put_file(
        "my bo.lua",
        "device { name = 'bo', firmware = 'my bo.c' } test('idle', function() wait '1ms' end)");
    plug_in("port", "'my bo.lua' --fast");
    shell(0, "hexbench test 'my bo.lua' --on bo=./port && echo 'int more;' >>'my bo.c'");
    const char *output = shell(3, "hexbench test 'my bo.lua' --on bo=./port");
    assert_holds(output, "stale firmware");
    const char *command = strstr(output, "hexbench flash");
    assert_non_null(command);
    g_autofree char *cure = g_strndup(command, strcspn(command, "\n"));
    assert_holds(shell(0, "%s", cure), "answers with my_bo");
    shell(0, "hexbench test 'my bo.lua' --on bo=./port");
}

static void a_nightly_run_flashes_repeats_and_reports(void **state) {
    (void)state;
    put_file("bench.ini",
             "[bo]\nport = port\nboard = microbit\nflash = cp \"$HEXBENCH_IMAGE\" drive.hex\n");
    plug_in("port", "microbit drive.hex");
    const char *output =
        shell(1, "hexbench test " BLINKER " --filter long --bench bench.ini --flash --repeat 2 "
                 "--timeout 2s --junit night.xml --out night");
    assert_holds(output, "long: waits (seed 2)\n");
    assert_holds(output, "stopped after 2s of real time");
    assert_holds(output, "last events:");
    assert_holds(output, "4 passed, 2 failed\n");
    assert_string_equal(
        shell(0, "ls night"),
        "001-blinker-long--waits--seed-1-.hexrec\n001-blinker-long--waits--seed-1-.log\n"
        "004-blinker-long--waits--seed-2-.hexrec\n004-blinker-long--waits--seed-2-.log\nreport."
        "txt\n");
    shell(0, "grep -q 'bo.probe.passes = 9$' night/004* && grep -q '4 passed' night/report.txt && "
             "xmllint --xpath '/testsuites[@tests=6][@failures=2][@errors=0]' night.xml");
    shell(0, "hexbench test " PLAIN " --bench bench.ini --compare");
}

static void a_run_that_is_cut_short_leaves_junit_that_says_so(void **state) {
    (void)state;
    put_file("cut.lua", "device { firmware = '" TEST_FIRMWARE(
                            "blinker.c") "' }\n"
                                         "test('quick', function() wait '1s' end) test('endless', "
                                         "function() wait '900d' end)");
    start(&other, "hexbench test cut.lua --junit cut.xml");
    await(&other, "cut: quick");
    shell(0,
          "until xmllint --xpath '/testsuites[@tests=2][@errors=1]//testcase[@name=\"quick\"]' "
          "cut.xml; do kill -0 %d || exit; sleep 0.1; done",
          other.pid);
}

static void what_cannot_be_flashed_is_refused_before_any_upload(void **state) {
    (void)state;
    const char *cases[][2] = {{"board = microbit", "--board microbit --hex FILE"},
                              {"real = lamp", "need the Arduino port"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *bench = g_strdup_printf(
            "[ada]\nport = a\nflash = touch flashed\n[bo]\nport = b\n%s\n", cases[i][0]);
        put_file("bench.ini", bench);
        assert_holds(shell(2, "hexbench test duel --bench bench.ini --flash"), cases[i][1]);
        shell(1, "test -e flashed");
    }
    put_file("full.c",
             "volatile char all[1400];\nvoid setup(void) {}\nvoid loop(void) { all[0]++; }\n");
    assert_holds(shell(2, "hexbench flash full.c --hex full.hex"),
                 "1792 of RAM that are free for globals");
    plug_in("port", "");
    assert_holds(shell(2, "hexbench virtual-board --link port"), "cannot make the link port");
}

static void a_flash_command_that_fails_or_does_nothing_is_bench_trouble(void **state) {
    (void)state;
    plug_in("port", "duel");
    put_file("bench.ini", "[bo]\nport = port\nflash = echo no cable; false\n");
    assert_holds(shell(3, "hexbench flash " BLINKER " --bench bench.ini"),
                 "ended with status 1:\nno cable");
    put_file("bench.ini", "[bo]\nport = port\nflash = true\n");
    assert_holds(shell(3, "hexbench flash " BLINKER " --bench bench.ini"),
                 "still has other firmware");
}

static void an_export_builds_with_its_defines_and_keeps_the_users_files(void **state) {
    (void)state;
    put_file("game/inc/deep/rules.h", "#include \"../level.h\"\n");
    put_file("game/inc/level.h", "#define LEVEL (BASE + 1)\n");
    put_file("game/level.h", "#define OTHER 2\n");
    put_file("game/old.c", "#include <deep/rules.h>\n#include \"level.h\"\n"
                           "_Static_assert(LEVEL + OTHER == 7, \"\");\n" IDLE_FIRMWARE);
    put_file("game.lua",
             "device { firmware = 'game', include = 'game/inc', defines = { BASE = 4 },\n"
             "  parts = { ring = pixels { pin = 6, count = 3 } } }\n");
    assert_holds(shell(0, "hexbench flash game.lua --export book && cat book/game/game.ino"),
                 "#include <Hexbench.h>\n#include <HexbenchNeoPixel.h>\n");
    put_file("book/game/game.ino", "#include <Hexbench.h>\n");
    put_file("book/game/src/mine.c", "int mine;\n");
    shell(0, "mv game/old.c game/new.c && hexbench flash game.lua --export book && test -e "
             "book/game/src/mine.c && "
             "'" SOURCE_FOLDER "/tests/arduino/build' book book/game/game.ino built");
    assert_holds(shell(2, "mv game/new.c game/mine.c && hexbench flash game.lua --export book"),
                 "which it did not make");
}

static void monitor_merges_what_any_firmware_prints(void **state) {
    (void)state;
    put_file("talk.c", "#include <avr/io.h>\n#include <util/delay.h>\nint main(void) { UCSR0A = 0; "
                       "UBRR0 = 103; UCSR0B = 8;\n"
                       "  for (;; _delay_ms(200)) for (const char *c = \"tick \\033[1m\\r\\n\"; "
                       "*c; UDR0 = *c++) while (!(UCSR0A & 32)) {} }\n");
    shell(0, "avr-gcc -mmcu=atmega328p -Os -DF_CPU=16000000 talk.c && avr-objcopy -O ihex a.out "
             "talk.hex");
    background_t *left = plug_in("left", "talk.hex");
    plug_in("right", "talk.hex");
    start(&other, "hexbench monitor gun=./left ./right --baud 9600");
    assert_string_equal(await(&other, "] gun: "), "tick \\x1b[1m");
    assert_string_equal(await(&other, "] right: "), "tick \\x1b[1m");
    stop(left, SIGTERM);
    await(&other, "] gun is unplugged");
    plug_in("left", "talk.hex");
    await(&other, "] gun is back");
    await(&other, "] gun: tick");
    assert_int_equal(stop(&other, SIGINT), 0);
    assert_holds(shell(3, "hexbench monitor ./right ./absent"), "no such port");
}

static int set_up(void **state) {
    g_setenv("HEXBENCH_SYSFS", "sys", TRUE);
    return enter_scratch_folder(state);
}

int main(void) {
    const struct CMUnitTest all[] = {
#define TEST(name) cmocka_unit_test_teardown(name, clean_up)
        TEST(ports_are_listed_and_none_is_opened),
        TEST(a_saved_bench_finds_its_boards_after_renumbering),
        TEST(a_bench_file_is_read_as_people_save_it),
        TEST(a_mistake_in_a_bench_file_is_named_with_its_line),
        TEST(stale_firmware_is_refused_with_a_command_that_cures_it),
        TEST(a_nightly_run_flashes_repeats_and_reports),
        TEST(a_run_that_is_cut_short_leaves_junit_that_says_so),
        TEST(what_cannot_be_flashed_is_refused_before_any_upload),
        TEST(a_flash_command_that_fails_or_does_nothing_is_bench_trouble),
        TEST(an_export_builds_with_its_defines_and_keeps_the_users_files),
        TEST(monitor_merges_what_any_firmware_prints),
    };
    return cmocka_run_group_tests(all, set_up, leave_scratch_folder);
}
