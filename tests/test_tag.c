/* Laser tag and its link, as whole runs: on other engines and an emulated board, and replayed. */
#include "support/boards.h"

#define INFRARED SOURCE_FOLDER "/tests/scenarios/infrared.lua"
#define GEOMETRY SOURCE_FOLDER "/tests/scenarios/infrared_geometry.lua"

static void the_tests_pass_on_other_seeds(void **state) {
    (void)state;
    assert_holds(shell(0, "hexbench test tag " INFRARED " " GEOMETRY " --seed 2 --repeat 5"),
                 " 0 failed");
}

static void digests_are_equal_in_processes_and_on_the_chip(void **state) {
    (void)state;
    assert_native_digests("tag", "--on process");
    assert_native_digests("tag", "--on chip");
}

static void a_gun_plays_from_an_emulated_uno(void **state) {
    (void)state;
    plug_in("uno", "tag --device ada --fast");
    assert_native_digests("tag", "--on ada=./uno");
    assert_holds(shell(0, "cat out"), "ada is the emulated uno on ./uno, in lock-step");
}

static void the_demo_ends_with_a_winner(void **state) {
    (void)state;
    const char *output = shell(0, "hexbench run tag --demo --headless | tail -n 40");
    assert_holds(output, " wins, 5");
}

static void saved_faults_replay_to_the_same_digest(void **state) {
    (void)state;
    const char *run = "hexbench run " INFRARED " --headless --test 'every fault at once' %s";
    g_autofree char *saved = digest_of(shell(0, run, "--save-faults faults.lua"));
    g_autofree char *replayed = digest_of(shell(0, run, "--with-faults faults.lua"));
    assert_string_equal(replayed, saved);
    shell(0, "for kind in drop corrupt delay duplicate reorder; do "
             "grep -q \"kind = .$kind., link = .infrared\" faults.lua || exit; done");
    shell(0, "grep -v corrupt faults.lua >fewer.lua");
    g_autofree char *fewer = digest_of(shell(0, run, "--with-faults fewer.lua"));
    assert_string_not_equal(fewer, saved);
}

static void the_trace_says_why_a_frame_was_lost(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {GEOMETRY, "a cone holds its edges and its range, and no more", "(out of range)"},
        {GEOMETRY, "a wall blocks only what crosses it, until it is removed", "(wall)"},
        {GEOMETRY, "a receiver sees only within its field of view", "(facing away)"},
        {INFRARED, "frames that overlap, or are under 8 ms apart, become one", "(collision)"},
        {INFRARED, "one frame is held, and others are lost until it is taken", "(receiver busy)"},
        {INFRARED, "an uno that drives pixels misreads", "(interrupts off)"},
        {INFRARED, "lengths are read in ticks of 50 us, and shorter marks vanish", "(too fast)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_holds(
            shell(0, "hexbench run %s --headless --trace --test '%s'", cases[i][0], cases[i][1]),
            cases[i][2]);
    }
}

static void mistakes_are_named(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"gun:preset { taem = 1 }", "team"},
        {"gun:preset { id = 32 }", "id is a whole number from 0 to 31"},
        {"gun:preset()", "options are a table"},
        {"device { kind = 'base' }:serve(16)", "team is a whole number from 0 to 15"},
        {"device { kind = 'pack' }:fill 'amo'", "ammo"},
        {"wall { from = { 0, 0 } }", "a wall needs"},
        {"wall { from = { 0, 0 }, to = { 1, 1 }, reflects = 2 }", "reflects"},
        {"ir_emitter { pin = 3, cone = 0 }", "cone"},
        {"windows { gun, gun }", "twice"},
        {"windows { arena = false }", "at least one"},
        {"scoreboard { { 1, 2, 3, 4, 5, 6, 7, 8, 9 } }", "at most 8 columns"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *scenario = g_strdup_printf(
            "local gun = device { kind = 'gun' }\ntest('t', function() %s end)\n", cases[i][0]);
        put_file("bad.lua", scenario);
        const char *output =
            shell(2, "hexbench test bad.lua | grep -v ' > '; hexbench test bad.lua >out");
        assert_holds(output, "bad.lua:2");
        assert_holds(output, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tests_pass_on_other_seeds),
        cmocka_unit_test(digests_are_equal_in_processes_and_on_the_chip),
        cmocka_unit_test_teardown(a_gun_plays_from_an_emulated_uno, unplug_all),
        cmocka_unit_test(the_demo_ends_with_a_winner),
        cmocka_unit_test(saved_faults_replay_to_the_same_digest),
        cmocka_unit_test(the_trace_says_why_a_frame_was_lost),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
