/* Blinks sketches as users bring them: how they build, run on each engine, and are looked into. */
#include "support/boards.h"

#include <signal.h>

#define PORT "#include \"Serial.h\"\nServicePortSerial port;\n"

static const char *const ENGINES[] = {"chip", "native"};

static const char *run_sketch(int status, const char *sketch, const char *options) {
    put_file("game.ino", sketch);
    return shell(status, "hexbench run game.ino --tiles 2 --headless --for 100ms %s", options);
}

static void a_folder_builds_by_the_ides_rules(void **state) {
    (void)state;
    shell(0, "mkdir -p 'My Game/src/deep'");
    put_file(
        "My Game/My Game.ino",
        "\xef\xbb\xbf" PORT "#include \"parts.h\"\r\nstruct Cell { byte n; };\r\n"
        "void (*const steps[])() = {later};\r\nint count = 40;\r\n"
        "void setup() { steps[0](); port.println(sum(Cell{1}) + twice(deep()) + half(4.0)); }\r\n"
        "#if 0\r\nvoid gone(Nothing n) {}\r\n#endif\r\nvoid loop() {}\r\n");
    put_file("My Game/b.ino", "int sum(Cell cell) { return count + cell.n + first; }\n"
                              "template <class T> int half(T x) { return x / 2; }");
    put_file("My Game/A.ino", "int first; // {\nvoid later() { first = sizeof \"}\"; }");
    put_file("My Game/parts.h", "int twice(int n);\nextern \"C\" int deep();\n");
    put_file("My Game/parts.cpp", "int twice(int n) { return 2 * n; }\n");
    put_file("My Game/src/deep/deep.c", "int deep(void) { return 100; }\n");
    const char *const names[] = {"My Game", "My Game/", "My Game/My Game.ino", "My Game/b.ino"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        assert_holds(
            shell(0, "hexbench run '%s' --headless --for 10ms --on %s", names[i], ENGINES[i % 2]),
            "tile6: 245\n");
    }
    put_file("My Game/A.ino", "int first;\n\nvoid later() { frist = 1; }");
    assert_holds(shell(2, "hexbench run 'My Game' --headless"), "My Game/A.ino:3:");
    assert_holds(run_sketch(2, "void loop() {}", ""), "must define both");
}

static void the_chip_has_a_tiles_arithmetic(void **state) {
    (void)state;
    const char *output =
        run_sketch(0,
                   PORT "volatile int zero, big = 30000;\n"
                        "void setup() { port.println(big + big); port.println(7 / zero); }\n"
                        "void loop() {}",
                   "");
    assert_holds(output, "tile1: -5536\n");
    assert_holds(output, "tile1: -1\n");
    assert_holds(output, "game on a real tile, as an estimate: flash 2");
}

static void what_a_tile_forgives_is_forgiven(void **state) {
    (void)state;
    const char *sketch =
        PORT "int nothing() { port.println(\"goes on\"); }\n"
             "void setup() { nothing(); byte n = 0; do { if (++n == 3) break; } while (1);\n"
             "  setColorOnFace(RED, 6); setValueSentOnFace(1, 255); port.println(n); }\n"
             "void loop() { if (millis() > 50) while (true); else getDatagramOnFace(9); }";
    for (size_t i = 0; i < G_N_ELEMENTS(ENGINES); i++) {
        g_autofree char *options = g_strdup_printf("--on %s", ENGINES[i]);
        const char *output = run_sketch(0, sketch, options);
        assert_holds(output, "tile2: goes on\n");
        assert_holds(output, "tile2: 3\n");
        assert_holds(output, "tile2: (halted in an empty endless loop)");
        assert_holds(output, "used face 6, and the last is 5");
        assert_lacks(strstr(output, "used face") + 1, "used face");
    }
}

static void what_cannot_work_is_named(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"blinkbios_millis_block.millis = 0;", "memory of a tile's BIOS"},
        {"PORTB = 1;", "the chip's registers"},
        {"isDatagramPendingOnAnyFace();", "--blinklib fork"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *sketch =
            g_strdup_printf("void setup() {}\nvoid loop() { %s }", cases[i][0]);
        assert_holds(run_sketch(2, sketch, ""), cases[i][1]);
    }
    assert_holds(
        run_sketch(1, "#include <avr/io.h>\nvoid setup() {}\nvoid loop() { PORTB = 1; }", ""),
        "it used the register at 0x25");
}

static void a_wait_within_a_pass_hangs_at_its_line_on_each_engine(void **state) {
    (void)state;
    put_file("game.ino", PORT "void setup() { port.print(\"unended\"); }\nvoid loop() { Timer t; "
                              "t.set(9);\n  while (!t.isExpired()) {} }");
    for (size_t i = 0; i < G_N_ELEMENTS(ENGINES); i++) {
        const char *output =
            shell(1, "hexbench run game.ino --tiles 1 --headless --for 20ms --on %s", ENGINES[i]);
        assert_holds(output, "game.ino:5 in loop()");
        assert_holds(output, "change only between two passes");
        assert_holds(output, "tile1: unended");
    }
}

static void the_fork_takes_its_config(void **state) {
    (void)state;
    shell(0, "mkdir -p forked/config");
    put_file("forked/config/blinklib_config.h", "#define BGA_CUSTOM_BLINKLIB_IR_DATAGRAM_LEN 5\n");
    put_file("forked/forked.ino", PORT "void setup() { setValueSentOnAllFaces(200);\n"
                                       "  port.println(sendDatagramOnFace(\"abcdef\", 6, 0)); }\n"
                                       "void loop() { if (didValueOnFaceChange(0))\n"
                                       "  port.println(getLastValueReceivedOnFace(0)); }");
    const char *output = shell(0, "hexbench run forked --blinklib fork --headless --for 1s");
    assert_holds(output, "tile1: 0\n");
    assert_holds(output, "tile3: 200\n");
}

static void variables_are_read_by_name(void **state) {
    (void)state;
    put_file("game.ino",
             "enum Mode { IDLE, BUSY = 5 }; static Mode mode = BUSY;\n"
             "struct Point { int8_t x; long y; byte low : 3, high : 5; };\n"
             "Point path[2] = {{-1, 70000, 7, 30}}; byte grid[2][2] = {{1, 2}, {3, 4}};\n"
             "float ratio = 0.5; bool ready = true;\n"
             "void setup() { path[1].x = grid[random(1)][0] * ratio + ready; }\n"
             "void loop() { static word passes; passes++; if (buttonPressed()) mode = IDLE; }");
    put_file(
        "game.lua",
        "local tile = tiles { firmware = 'game.ino', count = 3 }[2]\n"
        "test('read', function() wait '1s' local var = tile.var\n"
        "  expect({ var.mode, var.BUSY, var.ratio, var.ready }, { 5, 5, 0.5, true })\n"
        "  expect(var.path[1], { x = -1, y = 70000, low = 7, high = 30 })\n"
        "  expect(var.grid, { { 1, 2 }, { 3, 4 } })\n"
        "  expect_near(var.passes, tile.passes, 1)\n"
        "  tile.button:press() within('50ms', function() return var.mode == var.IDLE end) end)\n"
        "test('misspelt', function() print(tile.var.mood) end)\n");
    for (size_t i = 0; i < G_N_ELEMENTS(ENGINES); i++) {
        const char *output = shell(2, "hexbench test game.lua --on %s", ENGINES[i]);
        assert_holds(output, "ok    game: read");
        assert_holds(output, "did you mean 'mode'");
    }
}

static void the_library_gives_one_digest_on_chip_and_natively(void **state) {
    (void)state;
    assert_native_digests("tiles", "--on chip");
}

static void a_tile_passes_from_its_own_process(void **state) {
    (void)state;
    assert_native_digests("tiles", "--on native --on phases1=process --on cached1=process "
                                   "--on naive1=process --on count1=process");
}

static void a_tile_passes_from_an_emulated_board(void **state) {
    (void)state;
    const char *const games[] = {"phases", "cached", "naive", "count"};
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        g_autofree char *board = g_strdup_printf("tiles --device %s1 --fast", games[i]);
        g_autofree char *tests = g_strdup_printf("tiles --filter %s:", games[i]);
        g_autofree char *place = g_strdup_printf("--on native --on %s1=./%s", games[i], games[i]);
        plug_in(games[i], board);
        assert_native_digests(tests, place);
    }
}

/* The far world stands for the real tiles: a relay and a game, as AVR code, at the end of a pty. */
static void a_relay_joins_two_fields(void **state) {
    background_t *far = *state;
    put_file("far.lua",
             "tiles { kind = 'relay', name = 'relay', count = 1 }\n"
             "tiles { firmware = 'game.ino', name = 'real', cells = { { 0, 1 } } }\nprint 'ready'");
    put_file("game.ino", PORT
             "void setup() { setValueSentOnAllFaces(getSerialNumberByte(0) % 64); }\n"
             "void loop() { FOREACH_FACE(f) {\n"
             "  if (didValueOnFaceChange(f)) { port.println(getLastValueReceivedOnFace(f));\n"
             "    sendDatagramOnFace(\"hello\", 6, f); }\n"
             "  if (isDatagramReadyOnFace(f)) port.println((const char *)getDatagramOnFace(f));\n"
             "  markDatagramReadOnFace(f); } }");
    start(far, "hexbench run far.lua --headless --serial relay1=pty:service");
    await(far, "ready");
    const char *near =
        shell(0, "hexbench run game.ino --tiles 1 --relay ./service --headless --for 4s");
    assert_holds(near, "tile1: 10\n");
    assert_holds(near, "tile1: hello\n");
    await(far, "real1: 37");
    await(far, "real1: hello");
}

static int stop_world(void **state) {
    stop(*state, SIGKILL);
    return 0;
}

int main(void) {
    static background_t far;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_builds_by_the_ides_rules),
        cmocka_unit_test(the_chip_has_a_tiles_arithmetic),
        cmocka_unit_test(what_a_tile_forgives_is_forgiven),
        cmocka_unit_test(what_cannot_work_is_named),
        cmocka_unit_test(a_wait_within_a_pass_hangs_at_its_line_on_each_engine),
        cmocka_unit_test(the_fork_takes_its_config),
        cmocka_unit_test(variables_are_read_by_name),
        cmocka_unit_test(the_library_gives_one_digest_on_chip_and_natively),
        cmocka_unit_test(a_tile_passes_from_its_own_process),
        cmocka_unit_test_teardown(a_tile_passes_from_an_emulated_board, unplug_all),
        cmocka_unit_test_prestate_setup_teardown(a_relay_joins_two_fields, NULL, stop_world, &far),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
