/* What the scenarios sketch_*.lua cannot show of the link libraries: crashes, mistakes, and that
 * the engines agree. */
#include "support/program.h"

#define SKETCH(name) "firmware = '" SOURCE_FOLDER "/tests/sketches/" name "'"
#define ESP8266 SKETCH("espnow") ", board = 'esp8266'"

static const char *output_of_test(int status, const char *devices, const char *steps,
                                  const char *options) {
    g_autofree char *text =
        g_strdup_printf("%s\ntest('t', function() wait '10ms' %s end)\n", devices, steps);
    put_file("links.lua", text);
    return shell(status, "hexbench run links.lua --test t --headless %s", options);
}

static void a_delay_in_an_esp8266s_receive_callback_crashes_it(void **state) {
    (void)state;
    assert_holds(output_of_test(1, "a = device {" ESP8266 "} b = device {" ESP8266 "}",
                                "b.serial:feed 'nap 1\\n' "
                                "a.serial:feed 'aim 02:00:00:00:00:02\\nsend x\\n' wait '1s'",
                                ""),
                 "delay() or yield() in a WiFi callback");
}

static void a_process_gives_the_same_digest(void **state) {
    (void)state;
    const char *devices = "a = device {" ESP8266 "} b = device {" ESP8266 "}";
    const char *steps =
        "a.serial:feed 'aim 02:00:00:00:00:02\\nsend x\\n' b:wait_log('01 x', '1s')";
    g_autofree char *native = digest_of(output_of_test(0, devices, steps, ""));
    g_autofree char *process = digest_of(output_of_test(0, devices, steps, "--on process"));
    assert_string_equal(native, process);
}

static void what_tutorials_do_is_as_on_a_board_and_repeats(void **state) {
    (void)state;
    const char *devices = "a = device {" SKETCH("tutorial") "} b = device {" SKETCH("tutorial") "}";
    const char *steps = "fault.drop { ack = true } a.serial:feed 'fourteen signs\\n' wait '1s'";
    const char *output = output_of_test(0, devices, steps, "");
    assert_holds(output, ": tutorial.ino of Jan  1 2000\n");
    assert_holds(output, ": ESP_ERR_ESPNOW_NOT_FOUND\n");
    assert_holds(output, "device2: 20 bytes from 000000: fourteen signs\n");
    g_autofree char *native = digest_of(output);
    g_autofree char *process = digest_of(output_of_test(0, devices, steps, "--on process"));
    assert_string_equal(native, process);
    assert_holds(output_of_test(1, devices, "a.serial:feed 'fifteen letters\\n' wait '1s'", ""),
                 "a long String was copied");
    assert_holds(output_of_test(2, devices, "print(a.pin9)", ""),
                 "has no part pin9 so far; it has serial.");
}

static void a_hunt_tries_the_versions_of_the_mesh_unless_one_is_named(void **state) {
    (void)state;
    put_file("mesh.lua", "local function add() return device {" SKETCH(
                             "mesh") ", board = 'esp32' } end\n"
                                     "local a, b = add(), add()\n"
                                     "test('all five come', function() wait '30s' b.serial:feed "
                                     "'slow 300\\n' a.serial:feed 'volley \\n'\n"
                                     "  wait '4s' expect(b.var.heard, 5) end)\n");
    const char *hunt = "hexbench hunt mesh.lua --faults none --vary version --seeds 1..12";
    assert_holds(shell(1, "%s", hunt), "] painlessMesh is version 1.4.");
    assert_holds(shell(1, "hexbench test hexbench-hunt/*.lua"), "expected 5, got ");
    assert_holds(
        shell(0, "sed -i 's/, board/, versions = { painlessMesh = \"1.5.0\" }&/' mesh.lua && %s",
              hunt),
        "Also varied: none;");
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"mac = '24:D7'", "'mac' must be like"},
        {"mac = 'FF:FF:FF:FF:FF:FF'", "the address of a group"},
        {"mac = '02:00:00:00:00:01'", "device1 has the address"},
        {"versions = { painlessMesh = '1.4' }", "the version of painlessMesh must be like"},
        {"versions = { painlesMesh = '1.4.2' }", "painlessMesh"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *devices =
            g_strdup_printf("device {" ESP8266 "} device {" ESP8266 ", %s}", CASES[i][0]);
        assert_holds(output_of_test(2, devices, "", ""), CASES[i][1]);
    }
    assert_holds(
        output_of_test(1, "link.radio:set { profile = 'mesh' } device {" ESP8266 "}", "", ""),
        "ESP-NOW does not run in a world whose radio has the profile 'mesh'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_delay_in_an_esp8266s_receive_callback_crashes_it),
        cmocka_unit_test(a_process_gives_the_same_digest),
        cmocka_unit_test(what_tutorials_do_is_as_on_a_board_and_repeats),
        cmocka_unit_test(a_hunt_tries_the_versions_of_the_mesh_unless_one_is_named),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
