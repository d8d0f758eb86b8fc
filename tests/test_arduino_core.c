/* Arduino sketches as users bring them. One program, so that each core is built once. */
#include "support/boards.h"
#include "support/desktop.h"

#include <signal.h>

#define SKETCHES SOURCE_FOLDER "/tests/sketches/"
#define RUN "hexbench run --headless --for 10ms "

static background_t game;

static int stop_game(void **state) {
    stop(&game, SIGKILL);
    return unplug_all(state);
}

static void the_core_behaves_on_each_board(void **state) {
    (void)state;
    shell(0, "hexbench test " SKETCHES "core " SKETCHES "tasks " SKETCHES "own_wand");
}

static const char *tell(int status, const char *sketch, const char *board, const char *line,
                        const char *options) {
    g_autofree char *scenario = g_strdup_printf(
        "local d = device { name = 'd', firmware = '" SKETCHES "%s', board = '%s' }\n"
        "test('t', function() wait '10ms'; d.serial:feed '%s\\n'; wait '10ms'\n"
        "  %s wait '6s' end)\n",
        sketch, board, line, g_str_equal(sketch, "core") ? "d.pin2:click()" : "");
    put_file("tell.lua", scenario);
    return shell(status, "hexbench run tell.lua --test t --headless %s", options);
}

static void what_crashes_a_board_crashes_here(void **state) {
    (void)state;
    assert_holds(tell(1, "core", "esp8266", "busy", ""), "Soft WDT reset");
    tell(0, "core", "esp32", "busy", "");
    assert_holds(tell(1, "core", "esp32", "nap", ""), "in an interrupt");
    assert_holds(tell(0, "core", "uno", "nap", ""), "(delay() does not work in an interrupt)");
    assert_holds(tell(1, "tasks", "esp32", "hog0", ""), "'hog' has kept core 0 from its idle task");
    assert_holds(tell(1, "tasks", "esp32", "unfed", ""), "'loopTask' has not reset it for 2000 ms");
    assert_holds(tell(1, "tasks", "esp32", "return", "--on process"), "a task's function returned");
    assert_holds(tell(1, "tasks", "esp32", "null", ""), "tasks.ino:");
    assert_holds(tell(1, "tasks", "esp32", "deep", ""), "stack overflow in the task deep");
    assert_holds(tell(1, "tasks", "esp32", "unknown", ""), "std::out_of_range");
}

static void the_seed_decides_a_race_on_every_engine_and_in_a_replay(void **state) {
    (void)state;
    g_autofree char *first = digest_of(tell(0, "tasks", "esp32", "race", "--record race.hexrec"));
    g_autofree char *outside = digest_of(tell(0, "tasks", "esp32", "race", "--on process"));
    g_autofree char *again = digest_of(shell(0, "hexbench replay race.hexrec --headless"));
    assert_string_equal(first, outside);
    assert_string_equal(first, again);
    shell(0, "test $(for seed in 1 2 3 4 5 6; do hexbench run tell.lua --test t --headless --seed "
             "$seed; done | grep -o 'total.*' | sort -u | wc -l) -gt 1");
}

static void a_board_is_guessed_and_said(void **state) {
    (void)state;
    shell(0, "mkdir -p plain");
    put_file("plain/plain.ino",
             "void setColor(int) {} // WiFi\n"
             "void setup() { Serial.begin(9600); Serial.println(32767 + 1); }\nvoid loop() {}\n");
    const char *output = shell(0, RUN "plain --count 2");
    assert_holds(output, "no board is named for plain, so it runs on an uno");
    assert_holds(output, "plain2: -32768\n");
    assert_holds(shell(2, RUN "plain --board microbit"),
                 "a sketch runs on an uno, esp8266, esp32 or blink");
    assert_holds(shell(2, RUN "plain --tiles 2 --board uno"), "are for a Blinks sketch");
    put_file("plain/plain.ino", "void setup() { Serial.begin(9600); Serial.println(String(1) + 2); "
                                "}\nvoid loop() { PORTB = 1; }\n");
    assert_holds(shell(1, RUN "plain"), "plain.ino:2 in loop()");
    shell(0, "mkdir -p mini/old.ino");
    put_file("mini/mini.ino", "#define LAMP D4\nvoid setup() { Serial.begin(9600); "
                              "Serial.printf(\"%d\", LAMP); }\nvoid loop() {}\n");
    assert_holds(shell(0, RUN "mini/mini.ino"), "so it runs on an esp8266: it has 'D4'");
    put_file("mini/mini.ino",
             "#include <LiquidCrystal_PCF8574.h>\nconst int D4 = 4;\nLiquidCrystal_PCF8574 "
             "lcd(0x27);\nvoid setup() { lcd.begin(16, 2); lcd.print(D4); lcd.print(\"ESP32\"); "
             "}\nvoid loop() {}\n");
    assert_holds(shell(0, RUN "mini"), "so it runs on an uno");
    assert_holds(shell(0, RUN SKETCHES "tasks"), "so it runs on an esp32");
    assert_holds(shell(2, RUN SKETCHES "tasks --on chip"), "is a sketch for the esp32");
}

static void libraries_are_found_or_named(void **state) {
    (void)state;
    shell(0, "mkdir -p book/uses book/libraries/Near far/Far/src/deep far/Unused far/EEPROM");
    put_file("book/uses/uses.ino",
             "#include <Near.h>\n#include <EEPROM.h>\n#if 0\n#include <Unused.h>\n#endif\n"
             "void setup() { Serial.begin(9600); Serial.println(near() + EEPROM.read(0)); }\nvoid "
             "loop() {}\n");
    put_file("book/libraries/Near/Near.h", "long near();\n");
    put_file("book/libraries/Near/Near.cpp",
             "#include <Far.h>\nlong near() { return far() + 1; }\n");
    put_file("far/Far/src/Far.h", "extern \"C\" long far();\n");
    put_file("far/Far/src/deep/far.c", "long far(void) { return 100000; }\n");
    put_file("far/Unused/Unused.h", "");
    put_file("far/Unused/Unused.cpp", "#error it is not included\n");
    put_file("far/EEPROM/EEPROM.h", "#error the look-alike comes first\n");
    assert_holds(shell(2, RUN "book/uses --board uno"), "There is no Far.h for the uno");
    assert_holds(shell(0, RUN "book/uses --board uno --libraries far --record uses.hexrec"),
                 "uses: 100256\n");
    assert_holds(shell(0, "hexbench replay uses.hexrec --headless"), "uses: 100256\n");
    put_file("book/uses/uses.ino",
             "#include <One.h>\n#include \"Two.h\"\nvoid setup() {}\nvoid loop() {}\n");
    const char *output = shell(2, RUN "book/uses --board uno");
    assert_holds(output, "There is no One.h or Two.h for the uno");
    assert_lacks(output, "fatal error");
    put_file("book/uses/uses.ino",
             "void setup() { Serial.printf(\"\"); touchRead(4); }\nvoid loop() {}\n");
    assert_holds(shell(2, RUN "book/uses --board uno"), "has HardwareSerial::printf or touchRead.");
}

static void a_library_that_calls_itself_a_system_header_has_the_same_long(void **state) {
    (void)state;
    shell(0, "mkdir -p quiet/libraries/Quiet");
    put_file("quiet/libraries/Quiet/Quiet.h", "#pragma GCC system_header\n#include \"inner.h\"\n");
    put_file("quiet/libraries/Quiet/inner.h", "const int SIZE = sizeof(long);\n");
    put_file("quiet/quiet.ino", "#include <Quiet.h>\nvoid setup() { Serial.begin(9600); "
                                "Serial.println(SIZE); }\nvoid loop() {}\n");
    assert_holds(shell(0, RUN "quiet --board esp8266"), "quiet: 4\n");
    put_file("quiet/libraries/Quiet/inner.h", "const int SIZE = sizeof(long long);\n");
    assert_holds(shell(0, RUN "quiet --board esp8266"), "quiet: 8\n");
}

static void a_platformio_project_is_a_sketch(void **state) {
    (void)state;
    shell(0, "mkdir -p pio/src pio/include pio/lib/Mine");
    put_file("pio/platformio.ini",
             "\xef\xbb\xbf[platformio]\r\nDefault_Envs = small ; not the first\n"
             "[common]\nflags = -D BASE=40\n[env:large]\nplatform = espressif32\n"
             "[env:small]\nplatform = atmelavr\nboard = uno\nbuild_flags =\n  ${common.flags}\n  "
             "-DMORE=2\n");
    put_file("pio/include/config.h", "#define SUM (BASE + mine())\n");
    put_file("pio/lib/Mine/Mine.h", "int mine();\n");
    put_file("pio/lib/Mine/Mine.cpp", "int mine() { return MORE; }\n");
    put_file(
        "pio/src/main.cpp",
        "#include <Arduino.h>\n#include <Mine.h>\n#include \"config.h\"\n"
        "void setup() { Serial.begin(9600); Serial.println(SUM); while (1); }\nvoid loop() {}\n");
    const char *output = shell(0, RUN "pio");
    assert_holds(output, "runs on an uno: its platformio.ini says so");
    assert_holds(output, "pio: 42\n");
    assert_holds(output, "(halted");
    shell(0, "sed -i 's/= small/= smal/' pio/platformio.ini");
    assert_holds(shell(2, RUN "pio"), "has no [env:smal], which its default_envs names");
}

static void new_writes_a_test_that_passes(void **state) {
    (void)state;
    shell(0, "cp -r " SKETCHES
             "core mine && rm mine/core.lua && hexbench new mine --board uno --count 2");
    assert_holds(shell(0, "cat mine/mine.lua"), "pin2 = button { pin = 2 },");
    assert_holds(shell(0, "hexbench test mine"), "1 passed, 0 failed");
    assert_holds(shell(2, "hexbench new mine --board uno"), "File exists");
    assert_holds(shell(0, "hexbench new lamps && hexbench test lamps"), "1 passed, 0 failed");
    assert_holds(shell(2, "hexbench new typo.ino"), "there is no typo.ino");
}

static void a_real_serial_port_reaches_a_sketch(void **state) {
    (void)state;
    start(&game,
          "hexbench run " SKETCHES "core --board esp32 --headless --trace --serial core=pty:port");
    await(&game, "core.pin2");
    assert_holds(
        shell(
            0,
            "exec 3<>port; stty raw -echo <&3; echo slider >&3; timeout 60 grep -m1 '^0 \\.' <&3"),
        "0 .");
}

static void an_emulated_uno_gives_the_same_digest(void **state) {
    (void)state;
    put_file("count.ino", "void setup() { Serial.begin(9600); }\nvoid loop() { analogWrite(9, "
                          "analogRead(0) + 9); Serial.println(millis()); delay(3); }\n");
    plug_in("uno", "count.ino --fast");
    g_autofree char *inside = digest_of(shell(0, RUN "count.ino --board uno"));
    g_autofree char *outside =
        digest_of(shell(0, RUN "count.ino --board uno --on ./uno 2>/dev/null"));
    assert_string_equal(inside, outside);
}

static void what_is_typed_reaches_the_sketch_and_the_recording(void **state) {
    (void)state;
    start(&game, "hexbench run " SKETCHES "core --board esp32 --trace --record typed.hexrec");
    await(&game, "core: ready");
    shell(0, IN_WINDOW("core") POINT
          "200 20 windowfocus --sync $W key Return d i 1 BackSpace m Return");
    await(&game, "core.pin5 = dimmed to 64");
    shell(0, IN_WINDOW("core") "xdotool key Escape 1");
    await(&game, "core.pin2 = pressed");
    shell(0, IN_WINDOW("core") "xdotool key ctrl+q");
    await(&game, "digest ");
    assert_int_equal(stop(&game, 0), 0);
    assert_holds(shell(0, "hexbench replay typed.hexrec --headless --trace"), "dimmed to 64");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_core_behaves_on_each_board),
        cmocka_unit_test(what_crashes_a_board_crashes_here),
        cmocka_unit_test(the_seed_decides_a_race_on_every_engine_and_in_a_replay),
        cmocka_unit_test(a_board_is_guessed_and_said),
        cmocka_unit_test(libraries_are_found_or_named),
        cmocka_unit_test(a_library_that_calls_itself_a_system_header_has_the_same_long),
        cmocka_unit_test(a_platformio_project_is_a_sketch),
        cmocka_unit_test(new_writes_a_test_that_passes),
        cmocka_unit_test_teardown(a_real_serial_port_reaches_a_sketch, stop_game),
        cmocka_unit_test_teardown(an_emulated_uno_gives_the_same_digest, stop_game),
        cmocka_unit_test_teardown(what_is_typed_reaches_the_sketch_and_the_recording, stop_game),
    };
    return cmocka_run_group_tests(tests, open_desktop, close_desktop);
}
