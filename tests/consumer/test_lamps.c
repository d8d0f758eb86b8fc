#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <hexbench/hexbench.h>

static void a_press_is_heard_and_a_crash_is_told(void **state) {
    (void)state;
    hexbench_world_t *world = hexbench_open("lamps.lua", 1);
    int32_t heard = -1;
    assert_true(hexbench_do(world, "devices.ada.key:click() wait '200ms'"));
    assert_int_equal(hexbench_now_us(world), 200000);
    assert_true(hexbench_probe(world, "bo", "heard", &heard));
    assert_int_equal(heard, 1);
    assert_false(hexbench_probe(world, "bo", "seen", &heard));
    assert_true(hexbench_do(world, "devices.ada.key:click() devices.ada.key:click()"));
    assert_false(hexbench_wait_ms(world, 1000));
    assert_non_null(strstr(hexbench_failure(world), "bo crashed at 301"));
    hexbench_close(world);
}

static void mistakes_are_told_and_seeds_repeat(void **state) {
    (void)state;
    hexbench_world_t *worlds[] = {hexbench_open("duel", 7), hexbench_open("duel", 7),
                                  hexbench_open("none.lua", 1)};
    assert_true(hexbench_wait_ms(worlds[0], 9000) && hexbench_do(worlds[1], "wait '9s'"));
    assert_int_equal(hexbench_digest(worlds[0]), hexbench_digest(worlds[1]));
    assert_false(hexbench_do(worlds[0], "devices.adda:reboot()"));
    assert_non_null(strstr(hexbench_failure(worlds[0]), "did you mean 'ada'"));
    assert_false(hexbench_do(worlds[1], "wait ("));
    assert_non_null(strstr(hexbench_failure(worlds[2]), "cannot read none.lua"));
    for (size_t i = 0; i < 3; i++) {
        hexbench_close(worlds[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_press_is_heard_and_a_crash_is_told),
        cmocka_unit_test(mistakes_are_told_and_seeds_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
