/* Bad scenarios, firmware and command lines get a message that names the cause, and status 2. */
#include "support/program.h"

typedef struct {
    const char *input, *message;
} mistake_t;

/* Line 4 of a scenario, inside a test. */
static mistake_t IN_SCENARIO[] = {
    {"device { firmwear = 'gun.c' }", "did you mean 'firmware'?"},
    {"device { firmware = 'gun.c', board = 'esp23' }", "did you mean 'esp32'?"},
    {"device { kind = 'wnad' }", "did you mean 'wand'?"},
    {"device { firmware = 'gnu.c' }", "/gun.c'?"},
    {"device { name = 'gun', firmware = 'gun.c' }", "a device named 'gun' already"},
    {"device { firmware = 'gun.c', loop_time = '0s' }", "loop_time must be from"},
    {"device { firmware = 'gun.c', parts = { a = led { pin = 1 }, b = led { pin = 1 } } }",
     "same pin"},
    {"device { kind = 'wand' }:cast('fier', 'wall')", "did you mean 'fire'?"},
    {"local b = buton { pin = 2 }", "did you mean 'button'?"},
    {"local b = pixels { pin = 2, cuont = 3 }", "did you mean 'count'?"},
    {"local b = draw.rect { size = { 1, 1 }, colour = '#ffffff' }", "did you mean 'color'?"},
    {"during('1s', function() return gun.probe.amo ~= 3 end)", "did you mean 'ammo'?"},
    {"device { kind = { firmware = 'gun.c', parts = { bulb = pixels { pin = 6, count = 1 } }, "
     "drawing = { draw.pixel { part = 'blub', radius = 3 } } } }",
     "did you mean 'bulb'?"},
    {"device { firmware = 'gun.c', include = 'nope' }", "there is no folder"},
    {"fault.drop { ack = true }", "only the espnow profile"},
    {"device { kind = { firmware = 'gun.c', parts = { go = button { pin = 2 } }, verbs = { go = "
     "print } } }",
     "'go' is a verb of this kind"},
    {"expect(1 == 2, 'a note')", "expect(condition, true, note)"},
    {"gun.triger:click()", "did you mean 'trigger'?"},
    {"gun.trigger:clik()", "did you mean 'click'?"},
    {"gun.trigger.click()", "with a colon"},
    {"gun.probe.ammo = 3", "cannot be assigned to"},
    {"expect(gun.probe.amo, 9)", "did you mean 'ammo'?"},
    {"within('1s', function() return gun.probe.anmo > 3 end)", "did you mean 'ammo'?"},
    {"always('rule', function() return gun.probe.mmo > 3 end)", "did you mean 'ammo'?"},
    {"within('1s', function() return gun.triger.pressed end)", "did you mean 'trigger'?"},
    {"within('1s', function() gun.trigger:click() end)",
     "may look at the world, but not change it"},
    {"always('rule', function() wait '1s' end)", "wait takes time"},
    {"wait '10sec'", "did you mean 's'?"},
    {"wait '10mss'", "did you mean 'ms'?"},
    {"wait(10)", "a time with its unit"},
    {"fault.drop { from = gnu }", "did you mean 'gun'?"},
    {"fault.reboot { device = 'gnu' }", "did you mean 'gun'?"},
    {"fault.dorp {}", "did you mean 'drop'?"},
    {"link.radio:set { profile = 'mseh' }", "did you mean 'mesh'?"},
    {"link.radio:set { loss = 30 }", "loss must be from 0 to 1, not 30"},
    {"link.raido:set {}", "did you mean 'radio'?"},
    {"os.exit(0)", "scenarios have no 'os'"},
    {"wait\u00a0'1s'", "no-break space"},
    {"expect(1 +)", "unexpected symbol"},
    {"while true do pcall(function() while true do end end) end", "endless loop"},
    {"while true do wait '0s' end", "endless loop"},
    {"local t = {} while true do t[#t + 1] = ('x'):rep(1000):rep(1e5) end", "more than its 512 MB"},
    {"local t = { ('x'):rep(2e5):byte(1, -1) } while true do spawn(print, table.unpack(t)) end",
     "more than its 512 MB"},
    {"local function f() return 1 + f() end f()", "stack overflow"},
};

static mistake_t IN_COMMAND[] = {
    {"tset", "did you mean 'test'?"},
    {"run dule", "did you mean 'duel'?"},
    {"run duel --headles", "did you mean --headless?"},
    {"run duel --seed", "Missing argument for --seed"},
    {"run duel --seed -3", "--seed takes a whole number"},
    {"run duel --for 30", "needs a unit"},
    {"run duel --count 2", "a scenario names its own devices"},
    {"run duel --test 'both out is a drew'", "did you mean 'both out is a draw'?"},
    {"run gun.c --board nuo", "did you mean 'uno'?"},
    {"test duel --on ad=native", "did you mean 'ada'?"},
    {"test duel --on proces", "did you mean 'process'?"},
    {"test duel --debug ad", "did you mean 'ada'?"},
    {"test duel --filter nothing-like-it", "no test has"},
    {"run duel --test 'points survive'", "did you mean 'hit points survive a reboot in mid-duel'?"},
    {"run '" TEST_FIRMWARE("chatter.lua") "'", "is a kind"},
    {"test duel --sanitize --on bo=remote", "need a process on this machine"},
    {"join 127.0.0.1 gun.c", "join takes a scenario"},
    {"test gun.c", "is firmware"},
    {"test duel --junit gun.c", "is a source file"},
};

/* Line 3 of a firmware. */
static mistake_t IN_FIRMWARE[] = {
    {"void loop(void) { int x = ; }", "bad.c:3:27: error: expected expression"},
    {"void loop(void) { hal_milis(); }", "did you mean 'hal_millis'?"},
    {"long time(long *); void loop(void) { time(0); }", "bad.c:3: undefined reference to `time'"},
    {"void lopo(void) {}", "must define 'void loop(void)'"},
};

static int set_up(void **state) {
    int result = enter_scratch_folder(state);
    put_file("gun.c", "#include <hal/hal.h>\nvoid setup(void) { hal_probe(\"ammo\", 9); }\n"
                      "void loop(void) { if (hal_millis() > 9000) hal_probe(\"late\", 1); }\n");
    return result;
}

static const char *test_line(int status, const char *line, const char *options) {
    g_autofree char *scenario =
        g_strdup_printf("local gun = device { name = 'gun', firmware = 'gun.c', parts = { trigger "
                        "= button { pin = 2 } } }\n"
                        "test('it', function()\n  wait '1ms'\n  %s\nend)\n",
                        line);
    put_file("a folder whose name is so long that Lua would cut it short in a message/s.lua",
             scenario);
    return shell(status, "cp gun.c a\\ folder*/; hexbench test a\\ folder*/s.lua %s", options);
}

static void in_scenario(void **state) {
    const mistake_t *mistake = *state;
    const char *output = test_line(2, mistake->input, "");
    assert_holds(
        output,
        "a folder whose name is so long that Lua would cut it short in a message/s.lua:4: ");
    assert_holds(output, mistake->message);
}

static void in_command(void **state) {
    const mistake_t *mistake = *state;
    assert_holds(shell(2, "hexbench %s", mistake->input), mistake->message);
    shell(0, "grep -q ammo gun.c");
}

static void in_firmware(void **state) {
    const mistake_t *mistake = *state;
    g_autofree char *source =
        g_strdup_printf("#include <hal/hal.h>\nvoid setup(void) {}\n%s\n", mistake->input);
    put_file("bad.c", source);
    assert_holds(shell(2, "hexbench run bad.c --headless"), mistake->message);
}

static void a_probe_that_is_only_late_is_a_failure_and_no_mistake(void **state) {
    (void)state;
    assert_holds(test_line(1, "expect(gun.probe.late + 1, 2)", ""),
                 "gun has published no probe 'late'");
    assert_holds(test_line(1, "always('r', function() return gun.probe.late == 1 end)", ""),
                 "never judged");
    test_line(1,
              "always('r', function() return now() < 1 and gun.trigger.pressed == false or "
              "gun.probe.late == 1 end) wait '1s' gun.trigger:click() wait '1s'",
              "");
    test_line(1, "always('r', function() return gun.passes < 50 end) wait '1s'", "");
    test_line(1, "expect(gun.probe.absent, nil); expect(1, 2)", "");
}

static void a_test_that_never_ends_is_stopped(void **state) {
    (void)state;
    assert_holds(test_line(1, "while true do wait '1s' end", "--timeout 300ms"),
                 "s.lua:4: the test was stopped after 300ms");
}

static void a_check_in_another_player_is_seen_through(void **state) {
    (void)state;
    assert_holds(test_line(1, "spawn(within, '1s', function() return gun.probe.ammo == 0 end)", ""),
                 "gun.probe.ammo is 9");
}

static size_t add_table(struct CMUnitTest *tests, mistake_t *table, size_t count,
                        CMUnitTestFunction test) {
    for (size_t i = 0; i < count; i++) {
        tests[i] = (struct CMUnitTest){table[i].input, test, NULL, NULL, &table[i]};
    }
    return count;
}

int main(void) {
    struct CMUnitTest tests[3 + G_N_ELEMENTS(IN_SCENARIO) + G_N_ELEMENTS(IN_COMMAND) +
                            G_N_ELEMENTS(IN_FIRMWARE)] = {
        cmocka_unit_test(a_probe_that_is_only_late_is_a_failure_and_no_mistake),
        cmocka_unit_test(a_test_that_never_ends_is_stopped),
        cmocka_unit_test(a_check_in_another_player_is_seen_through),
    };
    size_t count = 3;
    count += add_table(tests + count, IN_SCENARIO, G_N_ELEMENTS(IN_SCENARIO), in_scenario);
    count += add_table(tests + count, IN_COMMAND, G_N_ELEMENTS(IN_COMMAND), in_command);
    add_table(tests + count, IN_FIRMWARE, G_N_ELEMENTS(IN_FIRMWARE), in_firmware);
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
