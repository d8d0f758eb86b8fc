/* What the commands print and write, and the build cache. */
#include "support/program.h"

#include <string.h>

static void the_readme_example_works(void **state) {
    (void)state;
    const char *extract =
        "awk '/^```/ { on = $1 == \"```%s\"; next } on' '" SOURCE_FOLDER "/README.md' >%s";
    shell(0, extract, "c", "gun.c");
    shell(0, extract, "lua", "guns.lua");
    assert_holds(shell(0, "hexbench test guns.lua"), "\n2 passed, 0 failed\n");
    assert_true(g_str_has_prefix(shell(0, "hexbench run guns.lua --headless --for 1s"),
                                 "[   0.000] red: ready\n[   0.000] blue: ready\ndigest "));
}

static void help_version_and_list(void **state) {
    (void)state;
    assert_holds(shell(0, "hexbench --help"), "hexbench run duel");
    assert_holds(shell(0, "hexbench test --help"), "--junit FILE");
    assert_string_equal(shell(0, "hexbench --version"), "hexbench " HEXBENCH_VERSION "\n");
    assert_holds(shell(0, "hexbench list"), "  duel ");
    assert_holds(shell(0, "hexbench list duel"), "  device bo (esp32, id 2)\n");
}

static void without_a_display_a_whole_duel_is_played(void **state) {
    (void)state;
    const char *output = shell(0, "hexbench run duel");
    assert_holds(output, "wins the duel");
    assert_holds(output, "For the windows");
}

static void a_failure_tells_how_to_see_it_again(void **state) {
    (void)state;
    put_file(
        "it's here/fail.lua",
        "local a = device { name = 'a', kind = '" TEST_FIRMWARE(
            "chatter.lua") "' }\n"
                           "local b = device { name = 'b', kind = '" TEST_FIRMWARE(
                               "chatter.lua") "' }\n"
                                              "test('fine', function() wait '1s' end)\n"
                                              "test([[\"$(touch x)\" <b>&'s]], function()\n"
                                              "  fault.drop { packet = 1 }; a:send(); wait '1s'\n"
                                              "  expect(b.probe.received, 1, '\\27[2J]]>\\0')\n"
                                              "end)\n");
    g_autofree char *output =
        g_strdup(shell(1, "hexbench test it* --seed 5 --junit out/junit.xml"));
    assert_holds(output, "fail.lua:6: \\x1b[2J]]>: expected 1, got 0\n");
    assert_holds(output, "fault drop (radio, a, b, #1)");
    assert_holds(output, "b misses a's #1 (injected drop): chat number=1");
    assert_true(g_str_has_suffix(output, "\n1 passed, 1 failed\n"));
    char *command = strstr(output, "replay: ") + strlen("replay: ");
    *strchr(command, '\n') = '\0';
    assert_holds(command, "--seed 5");
    assert_holds(shell(1, "%s", command), "\n0 passed, 1 failed\n");
    shell(1, "test -e x");
    assert_string_equal(shell(0, "xmllint --xpath 'concat(count(//testcase), "
                                 "//testsuite/@failures, //failure/../@name)' out/junit.xml"),
                        "21\"$(touch x)\" <b>&'s\n");
}

static void a_log_line_cannot_act_on_the_terminal(void **state) {
    (void)state;
    put_file("loud.c", "#include <hal/hal.h>\nvoid setup(void) { hal_log(\"\\033[2J\\xff "
                       "\\u00e9\\nx\\n\"); }\nvoid loop(void) {}\n");
    assert_holds(shell(0, "hexbench run loud.c --headless --for 1s"),
                 "loud: \\x1b[2J\\xff \u00e9\\x0ax\n");
}

static void files_as_people_save_them_give_the_same_run(void **state) {
    (void)state;
    const char *firmware =
        "#include <hal/hal.h>\n#include \"n#$ 1.h\"\n#define TWICE(x) \\\n (2 * (x))\n"
        "void setup(void) { hal_probe(\"n\", TWICE(N)); }\nvoid loop(void) {}\n";
    const char *scenario =
        "device { firmware = 'j\u00e9u x.c', board = 'ESP32' }\n-- caf\u00e9\nprint [[a\nb]]\n";
    g_autofree char *clean = NULL;
    for (int windows = 0; windows < 2; windows++) {
        const char *texts[] = {firmware, scenario, "#define N 4\n"};
        const char *paths[] = {"mes jeux \u00e9/j\u00e9u x.c", "mes jeux \u00e9/\u00e0 b.LUA",
                               "mes jeux \u00e9/n#$ 1.h"};
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
            g_autoptr(GString) text = g_string_new(texts[i]);
            if (windows) {
                g_string_replace(g_string_prepend(text, "\xef\xbb\xbf"), "\n", "\r\n", 0);
            }
            put_file(paths[i], text->str);
        }
        const char *output = shell(0, "hexbench run mes*/*.LUA --headless --for 1s --trace");
        assert_holds(output, "probe.n = 8");
        clean = clean != NULL ? clean : g_strdup(output);
        assert_string_equal(output, clean);
    }
    put_file("mes jeux \u00e9/n#$ 1.h", "#define N 5\n");
    assert_holds(shell(0, "hexbench run mes*/*.LUA --headless --for 1s --trace"), "probe.n = 10");
    shell(0, "iconv -f utf-8 -t utf-16 mes*/*.LUA >wide.lua");
    assert_holds(shell(2, "hexbench run wide.lua"), "save it as UTF-8");
}

#define RUN_COUNTED "HEXBENCH_CC=./counting-cc hexbench run cached.lua --headless --for 1ms"

static void expect_build(const char *line, const char *compiler_runs) {
    assert_holds(shell(0, ": >runs; " RUN_COUNTED), line);
    assert_string_equal(shell(0, "wc -l <runs"), compiler_runs);
}

static void the_cache_rebuilds_when_it_must_and_only_then(void **state) {
    (void)state;
    put_file("counting-cc", "#!/bin/sh\necho >>runs\nexec cc \"$@\"\n");
    shell(0, "chmod +x counting-cc");
    put_file("cached.lua", "device { firmware = 'src/main.c', include = 'lib' }");
    put_file("src/main.c", "#include <hal/hal.h>\n#include \"word.h\"\nvoid setup(void) { "
                           "hal_log(WORD); }\nvoid loop(void) {}\n");
    put_file("lib/word.h", "#define WORD \"one\"\n");
    expect_build(": one", "2\n");
    expect_build(": one", "0\n");
    /* The same size and the same time. */
    shell(0, "cp -p lib/word.h old && sed -i s/one/two/ lib/word.h && touch -r old lib/word.h");
    expect_build(": two", "2\n");
    put_file("src/word.h", "#define WORD \"nearer\"\n");
    expect_build(": nearer", "2\n");
    shell(0,
          "for entry in cache/*; do printf junk | dd of=$entry bs=1 seek=9000 conv=notrunc; done");
    expect_build(": nearer", "2\n");
    shell(0, "truncate -s 100 cache/*");
    expect_build(": nearer", "2\n");
    assert_holds(shell(0, "HEXBENCH_CACHE=/dev/null/none " RUN_COUNTED), ": nearer");
    assert_holds(shell(3, "HEXBENCH_CC=no-such-cc hexbench run cached.lua"),
                 "cannot find the C compiler");
}

static void runs_can_share_a_cold_cache(void **state) {
    (void)state;
    put_file("shared.c", IDLE_FIRMWARE);
    assert_string_equal(shell(0, "for i in 1 2 3 4 5 6 7 8; do hexbench run shared.c --headless "
                                 "--for 1s & done | uniq -c | cut -c 7-14"),
                        "8 digest\n");
}

static void a_screenshot_needs_no_display(void **state) {
    (void)state;
    shell(0, "hexbench run duel --headless --demo --for 10s --screenshot duel.png");
    /* One of ada's hearts. */
    assert_string_equal(shell(0, "convert duel.png -format '%%w %%[hex:p{68,110}]' info:"),
                        "1986 FF5470");
    shell(0, "hexbench run '" TEST_FIRMWARE(
                 "bench_top.c") "' --count 30 --headless --for 1s --screenshot many.png && "
                                "identify many.png");
}

static void new_prints_commands_that_a_shell_takes(void **state) {
    (void)state;
    assert_holds(shell(0, "hexbench new 'in|out' | grep 'hexbench test' >next && . ./next"),
                 "1 passed");
}

static void new_keeps_the_fork_in_either_letter_case(void **state) {
    (void)state;
    put_file("glow/glow.ino", "void setup() {}\nvoid loop() { setColor(RED); }\n");
    assert_holds(shell(0, "hexbench new glow --tiles 1 --blinklib Fork && cat glow/glow.lua"),
                 "blinklib = \"fork\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_readme_example_works),
        cmocka_unit_test(help_version_and_list),
        cmocka_unit_test(without_a_display_a_whole_duel_is_played),
        cmocka_unit_test(a_failure_tells_how_to_see_it_again),
        cmocka_unit_test(a_log_line_cannot_act_on_the_terminal),
        cmocka_unit_test(files_as_people_save_them_give_the_same_run),
        cmocka_unit_test(the_cache_rebuilds_when_it_must_and_only_then),
        cmocka_unit_test(runs_can_share_a_cold_cache),
        cmocka_unit_test(a_screenshot_needs_no_display),
        cmocka_unit_test(new_prints_commands_that_a_shell_takes),
        cmocka_unit_test(new_keeps_the_fork_in_either_letter_case),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
