/* The duel's tests, unchanged, with wands on emulated boards. The argument says which, so that they
 * can run side by side; a second one chooses among the tests. */
#include "support/boards.h"

static char *tests;

static void uno(void **state) {
    (void)state;
    plug_in("uno", "duel --fast");
    assert_native_digests(tests, "--on bo=./uno");
    assert_holds(shell(0, "cat out"), "bo is the emulated uno on ./uno, in lock-step");
}

static void microbit(void **state) {
    (void)state;
    plug_in("microbit", "duel --board microbit");
    assert_native_digests(tests, "--on bo=./microbit");
    assert_holds(shell(0, "cat out"), "bo is the emulated microbit on ./microbit, in lock-step");
}

static void both(void **state) {
    (void)state;
    plug_in("uno", "duel --fast");
    plug_in("microbit", "duel --board microbit");
    put_file("bench.ini", "[ada]\nport = uno\n[bo]\nport = microbit\n");
    assert_native_digests(tests, "--bench bench.ini");
    shell(0,
          "grep -q '^ada is the emulated uno' out && grep -q '^bo is the emulated microbit' out");
}

int main(int count, char **arguments) {
    const struct CMUnitTest all[] = {
        cmocka_unit_test_teardown(uno, unplug_all),
        cmocka_unit_test_teardown(microbit, unplug_all),
        cmocka_unit_test_teardown(both, unplug_all),
    };
    tests = g_strdup_printf("duel --filter '%s'", count > 2 ? arguments[2] : "");
    for (size_t i = 0; count > 1 && i < G_N_ELEMENTS(all); i++) {
        if (g_str_equal(all[i].name, arguments[1])) {
            return cmocka_run_group_tests(((const struct CMUnitTest[]){all[i]}),
                                          enter_scratch_folder, leave_scratch_folder);
        }
    }
    print_error("usage: test_duel_on_boards uno|microbit|both [FILTER]\n");
    return 2;
}
