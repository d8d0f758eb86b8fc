/* Each bug of the gallery hides from a plain test and is found by a hunt, and its fix is cleared.
 */
#include "support/program.h"

static const struct {
    const char *name, *size, *story;
} BUGS[] = {
    {"shield", "1 faults:", "bo's packet #1 (answer number=1) is lost on its way to ada"},
    {"light-show", "1 faults:", "ada: no answer; giving up"},
    {"read-back", "1 faults:", "expected \"#ffff00\", got \"#ff0000\""},
    {"echo", "0 faults: it fails with no fault at all", "(buffer full): datagram"},
    {"beacon", "0 faults and 1 variation:", "vest misses gun's infrared #1 (collision)"},
    {"pixels", "0 faults and 1 variation:", "vest misses gun's infrared #1 (interrupts off)"},
    {"half-open", "1 faults:", "server has no WiFi"},
    {"deadline", "0 faults and 1 variation:", "grenade's millis() wraps"},
    {"flood", "1 faults:", "ms late"},
};

static void bug(void **state) {
    const char *name = BUGS[GPOINTER_TO_SIZE(*state)].name;
    assert_holds(shell(0, "hexbench test %s", name), "1 passed");
    const char *output = shell(1, "hexbench hunt %s", name);
    g_autofree char *size = g_strconcat("shrunk to ", BUGS[GPOINTER_TO_SIZE(*state)].size, NULL);
    assert_holds(output, size);
    assert_holds(output, BUGS[GPOINTER_TO_SIZE(*state)].story);
    assert_holds(output, "\n1 distinct failure in");
    assert_lacks(output, "disagree");
    assert_lacks(output, "not hunted");
    shell(1, "hexbench test hexbench-hunt/%s-*.lua", name);
    shell(0,
          "sed 's/scenario = \"%s/&-fixed/' hexbench-hunt/%s-*.lua >fixed.lua && "
          "hexbench test fixed.lua --on native",
          name, name);
    assert_holds(shell(0, "hexbench hunt %s-fixed", name), "0 of 1000 seeds failed");
}

static void all_are_listed_and_run_by_name(void **state) {
    (void)state;
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(BUGS); i++) {
        g_string_append_printf(names, " %s", BUGS[i].name);
    }
    g_autofree char *sorted = g_strdup(shell(0, "printf '%%s\\n' %s | sort", names->str));
    assert_string_equal(
        shell(0, "hexbench list | sed -n '/^Gallery/,/^Kinds/s/^  \\([^ ]*\\).*/\\1/p'"), sorted);
    shell(0, "hexbench run SHIELD --headless --for 1s");
    assert_holds(shell(2, "hexbench hunt sheild"), "did you mean 'shield'?");
}

static void a_folder_comes_before_the_gallery(void **state) {
    (void)state;
    put_file("mine/beacon/mine.c", IDLE_FIRMWARE);
    assert_holds(shell(0, "cd mine && hexbench hunt Beacon-fixed --seeds 1..2"), "a shot");
    assert_holds(shell(0, "cd mine && hexbench hunt beacon --seeds 1..2 --for 1s"),
                 "random inputs");
}

int main(void) {
    struct CMUnitTest tests[G_N_ELEMENTS(BUGS) + 2] = {
        cmocka_unit_test(all_are_listed_and_run_by_name),
        cmocka_unit_test(a_folder_comes_before_the_gallery)};
    for (size_t i = 0; i < G_N_ELEMENTS(BUGS); i++) {
        tests[i + 2] = (struct CMUnitTest){
            .name = BUGS[i].name, .test_func = bug, .initial_state = GSIZE_TO_POINTER(i)};
    }
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
