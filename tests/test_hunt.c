/* What a hunt finds, and what it makes of it. test_hunt_shards.c has its workers and shards. */
#include "support/boards.h"
#include "support/quarry.h"

#include <string.h>

/* A hunt that finds something, and leaves it alone in ./out. */
static const char *finds(const char *arguments) {
    return shell(1, "rm -rf out; hexbench hunt %s --out out", arguments);
}

static void a_crash_is_found(void **state) {
    (void)state;
    put_quarry("a.lua", "defines = { MISHAP = '*(volatile int *)0 = 1' }", SURVIVES);
    const char *output = finds("a.lua");
    assert_holds(output, "shrunk to 1 faults:");
    assert_holds(output, " crashed at ");
    assert_holds(output, "quarry.c:");
    assert_holds(output, "\n1 distinct failure in"); /* though two devices have it */
    assert_holds(shell(1, "hexbench test out"), " crashed at ");
}

/* On the chip, where a hang takes less time to notice. */
static void a_hang_is_found(void **state) {
    (void)state;
    put_quarry("a.lua", "board = 'uno', defines = { MISHAP = 'for (;;)' }", SURVIVES);
    const char *output = finds("a.lua --on chip --faults drop --vary none");
    assert_holds(output, "shrunk to 1 faults:");
    assert_holds(output, "endless loop");
    assert_holds(output, "survives: 2 of ");
    assert_lacks(output, "disagree");
}

static void firmware_that_kills_its_worker_is_found(void **state) {
    (void)state;
    put_quarry("a.lua", "defines = { MISHAP = 'end_process()' }", SURVIVES);
    const char *modes[] = {"a.lua --faults drop", "a.lua --faults drop --exhaustive 2"};
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        const char *output = finds(modes[i]);
        assert_holds(output, "shrunk to 1 faults:");
        assert_holds(output, "--on process");
        assert_holds(output, "\n1 distinct failure in");
        shell(0, "! hexbench test out --on process");
    }
}

static void a_test_that_fails_as_it_is_leaves_the_others_hunted(void **state) {
    (void)state;
    put_quarry("a.lua", "",
               "test('wrong', function() wait '2s'; expect(bo.probe.heard, 4) end)\n" NO_GAP);
    const char *output = finds("a.lua");
    assert_holds(output,
                 "FAIL  wrong (seed 1)\n      shrunk to 0 faults: it fails with no fault at all");
    assert_holds(output, "wrong: not hunted");
    assert_holds(output, "shrunk to 1 faults:");
    assert_holds(shell(1, "hexbench test out"), "0 passed, 2 failed");
}

static void random_inputs_are_shrunk(void **state) {
    (void)state;
    put_file("third.c",
             "#include <hal/hal.h>\n#include <assert.h>\n"
             "static int presses, was;\n"
             "void setup(void) { hal_pin_mode(2, HAL_PIN_INPUT_PULLUP); }\n"
             "void loop(void) { int is = !hal_pin_read(2); presses += is > was; was = is;\n"
             "  assert(presses < 3); }\n");
    put_file("a.lua", "device { name = 'pad', firmware = 'third.c', loop_time = '1ms',\n"
                      "  parts = { key = button { pin = 2 }, knob = analog { pin = 3 } } }\n");
    const char *output = finds("a.lua");
    assert_holds(output, "shrunk to 0 faults and 3 inputs:");
    assert_lacks(output, "knob");
    assert_lacks(output, "disagree");
    assert_holds(shell(1, "hexbench test out"), "presses < 3");
    shell(0, "sed -i 's/< 3/< 4/' third.c && hexbench test out");
}

static void exhaustive_counts(void **state) {
    (void)state;
    /* Three packets to two receivers are 6 passages; a pair of them can be chosen in 15 ways. */
    put_quarry("a.lua", "", SURVIVES NO_GAP);
    const char *command = "hexbench hunt a.lua --filter survives --faults %s --exhaustive %d";
    assert_holds(shell(0, command, "drop,delay", 2), "0 of 72 placements"); /* 6 * 2 + 15 * 4 */
    assert_holds(shell(0, command, "drop", 8), "0 of 63 placements");       /* 2^6 - 1 */
    assert_holds(shell(0, command, "corrupt", 1), "0 of 48 placements");    /* 6 * 8 bits */
    /* The attack or the answer, and then again the retry or its answer: 2 + 4 + 8. */
    assert_holds(shell(0, "hexbench hunt shield-fixed --faults drop --exhaustive 3"),
                 "0 of 14 placements");
    /* A lost answer fails, and nothing is added to it: A, R, AA, AR, AAA, AAR. */
    assert_holds(finds("shield --faults drop --exhaustive 3"), "3 of 6 placements");
}

/* That the case fails, and passes without any one of its causes. Returns their number. */
static guint assert_minimal(void) {
    g_autofree char *text = g_strdup(shell(0, "cat out/*.lua"));
    shell(1, "hexbench test out --on native");
    guint count = 0;
    for (const char *cause = text; (cause = strstr(cause + 1, "\n    { kind = ")) != NULL;
         count++) {
        g_autofree char *less =
            g_strdup_printf("%.*s%s", (int)(cause - text), text, strchr(cause + 1, '\n'));
        put_file("less/case.lua", less);
        shell(0, "hexbench test less --on native");
    }
    return count;
}

static void no_cause_can_be_left_out(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    const char *faults[] = {"drop", "drop,delay,duplicate", "drop,reorder,corrupt,stall,partition"};
    for (int round = 0; round < 12; round++) {
        int bo_misses = g_rand_int_range(random, 1, 5);
        int cy_misses = g_rand_int_range(random, 0, 4);
        g_autofree char *test =
            g_strdup_printf("test('enough', function() " QUARRY_WAITS
                            "expect(bo.probe.heard > %d or cy.probe.heard > %d) end)",
                            20 - bo_misses, 20 - cy_misses);
        put_quarry("a.lua", "defines = { PACKETS = 20 }", test);
        int seed = g_rand_int_range(random, 1, 1000000);
        g_autofree char *arguments = g_strdup_printf("a.lua --seeds %d..%d --faults %s", seed,
                                                     seed + 999, faults[round % 3]);
        assert_lacks(finds(arguments), "fewer may do");
        assert_in_range(assert_minimal(), round % 3 == 2 ? 1 : bo_misses + cy_misses,
                        bo_misses + cy_misses);
    }
}

static void a_delay_is_the_least_that_fails(void **state) {
    (void)state;
    /* The next packet follows after 10 ms and a little, and must overtake. */
    put_quarry("a.lua", "", NO_GAP);
    assert_holds(finds("a.lua --faults delay"), "ada's packet #1 (01) reaches bo 10.");
    shell(0, "by=$(sed -n 's/.*by = \"\\(.*\\)ms.*/\\1/p' out/*.lua) && "
             "sed -i \"s/${by}ms/$(awk \"BEGIN { print $by - 0.001 }\")ms/\" out/*.lua && hexbench "
             "test out");
}

static void a_case_passes_once_fixed_and_tells_of_a_stale_fault(void **state) {
    (void)state;
    put_quarry("a.lua", "",
               "test('all', function() " QUARRY_WAITS
               "expect(bo.probe.heard, ada.var.latest) end)");
    finds("a.lua --faults drop");
    shell(1, "hexbench test out");
    shell(0, "sed -i 's/heard, ada.var.latest/heard >= 2/' a.lua");
    assert_lacks(shell(0, "hexbench test out"), "no longer");
    shell(0, "sed -i 's/heard >= 2/heard, 0/; 1s/}/defines = { PACKETS = 0 } }/' a.lua");
    assert_holds(shell(0, "hexbench test out"), "this no longer happens: ");
}

static void engines_that_disagree_are_named(void **state) {
    (void)state;
    put_quarry("a.lua",
               "board = 'uno', defines = { MISHAP = 'hal_probe(\"gap\", sizeof(int) > 2)' }",
               NO_GAP);
    assert_holds(finds("a.lua"), "They disagree: on the devices' default engines it passes.");
    shell(0, "hexbench test out");
    assert_holds(finds("a.lua"), ".lua --on native\n");
    shell(1, "hexbench test out --on native");
    shell(0, "hexbench hunt a.lua --on chip --seeds 1..20");
}

static void a_case_runs_on_an_emulated_board(void **state) {
    (void)state;
    finds("shield");
    plug_in("uno", "shield --fast");
    const char *output = shell(1, "hexbench test out --on bo=./uno");
    assert_holds(output, "bo is the emulated uno on ./uno");
    assert_holds(output, "bo's lives: expected 3, got 2");
}

/* The faults that strike in a clean hunt's runs are those that a rule can be broken with. */
static void default_faults_are_those_of_the_link(void **state) {
    (void)state;
    put_quarry("a.lua",
               "defines = { MISHAP = 'hal_probe(\"gap\", number > PACKETS || number == latest)' }",
               "always('no copy or flipped bit', function() return bo.probe.gap == 0 end)\n"
               "test('no reboot or stall', function()\n"
               "  during('2s', function() return bo.power == 'on' end)\n"
               "  calm(); expect(bo.passes > 80 and bo.probe.heard <= 3)\n"
               "end)\n");
    const char *output = shell(0, "hexbench hunt a.lua");
    assert_holds(output, "Faults: radio: drop, delay.\n");
    assert_holds(
        output,
        "Not varied: the faults duplicate, reorder, corrupt, partition, reboot, stall, outage;");
    finds("a.lua --faults duplicate");
    finds("a.lua --faults corrupt");
    finds("a.lua --faults stall");

    const char *links[][2] = {{"light-show", "radio: drop, delay, partition."},
                              {"echo", "faces: drop."},
                              {"beacon", "infrared: drop, corrupt."},
                              {"half-open", "tcp: drop, delay, outage."},
                              {"flood", "uart: none."}};
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++) {
        g_autofree char *text = g_strdup_printf("based_on { scenario = '%s-fixed' }\nhunt {}\n"
                                                "test('idle', function() wait '3s' end)\n",
                                                links[i][0]);
        put_file("b.lua", text);
        if (i == 0) {
            put_quarry("b.lua", "defines = { PACKETS = 255 }",
                       "link.radio:set { profile = 'mesh', join = '1s' }\n"
                       "test('idle', function() wait '4s' end)");
        }
        assert_holds(shell(0, "hexbench hunt b.lua --seeds 1..5"), links[i][1]);
    }
}

static void bad_options_are_refused(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"", "takes one scenario"},
        {"shield --seeds 5", "--seeds takes a first and a last"},
        {"shield --seeds 9..3", "not '9..3'"},
        {"shield --seeds 0..18446744073709551615", "more seeds than can be counted"},
        {"shield --faults drop,dealy", "did you mean 'delay'?"},
        {"shield --faults heal", "'heal' is no fault"},
        {"shield --vary warp", "did you mean 'wrap'?"},
        {"shield --jobs 0", "--jobs"},
        {"shield --exhaustive 9", "--exhaustive"},
        {"read-back --exhaustive 8", "ten thousand million"},
        {"shield --faults reboot --exhaustive 1", "nothing to place"},
        {"shield --shard 0/2", "--shard takes I/N"},
        {"shield --shard 3/2", "--shard takes I/N"},
        {"shield --shard 1/2 --merge", "one of --shard and --merge"},
        {"shield --filter sword", "no test has 'sword'"},
        {"shield --for 1s", "--for is for random play"},
        {"shield --random-inputs --exhaustive 1", "runs no test"},
        {"shield --on process", "native or chip"},
        {"shield --on bo=./port", "on a board with 'hexbench test'"},
        {"shield --on bob=native", "bo"},
        {"out/*.lua", "hunt the scenario that it stands on"},
        {"shield --out a-file/out", "a-file/out"},
    };
    finds("shield");
    put_file("a-file", "");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *output = shell(2, "hexbench hunt %s", cases[i][0]);
        assert_holds(output, cases[i][1]);
        assert_lacks(output, "runs, ");
    }
}

static void odd_names_stay_text(void **state) {
    (void)state;
    put_file("my games/it's.lua",
             "\xef\xbb\xbflocal kind = { firmware = '" TEST_FIRMWARE(
                 "quarry.c") "',\r\n"
                             "  decode = function() return { type = 'a\\nerror(1)\\r--[[\\27[2J' } "
                             "end }\r\n"
                             "local ada = device { name = [=[\"]] error(2) --\\ %s \xc3\xa9]=], "
                             "kind = kind }\r\n"
                             "local bo = device { name = 'end', kind = kind }\r\n"
                             "test('\"); error(3) --\\\\n ]] %n', function()\r\n"
                             "  " QUARRY_WAITS "expect(bo.probe.gap, 0, 'the \\27[2J gap')\r\n"
                             "end)\r\n");
    const char *output = finds("\"my games/it's.lua\"");
    assert_holds(output, "shrunk to 1 faults:");
    assert_lacks(output, "\033");
    assert_lacks(output, "disagree");
    g_autofree char *again = g_strdup(strstr(output, "again:  ") + strlen("again:  "));
    assert_holds(shell(1, "%s", strtok(again, "\n")), "it's.lua:6: the ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_is_found),
        cmocka_unit_test(a_hang_is_found),
        cmocka_unit_test(firmware_that_kills_its_worker_is_found),
        cmocka_unit_test(a_test_that_fails_as_it_is_leaves_the_others_hunted),
        cmocka_unit_test(random_inputs_are_shrunk),
        cmocka_unit_test(exhaustive_counts),
        cmocka_unit_test(no_cause_can_be_left_out),
        cmocka_unit_test(a_delay_is_the_least_that_fails),
        cmocka_unit_test(a_case_passes_once_fixed_and_tells_of_a_stale_fault),
        cmocka_unit_test(engines_that_disagree_are_named),
        cmocka_unit_test_teardown(a_case_runs_on_an_emulated_board, unplug_all),
        cmocka_unit_test(default_faults_are_those_of_the_link),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(odd_names_stay_text),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
