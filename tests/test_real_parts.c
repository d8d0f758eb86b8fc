/* Boards' own parts and radios on the bench: the Arduino port on an emulated Uno, and the agent on
 * this machine with a radio of sockets. */
#include "support/boards.h"

#include <signal.h>
#include <string.h>

static background_t others[2];

static int clean_up(void **state) {
    stop(&others[0], SIGKILL);
    stop(&others[1], SIGKILL);
    return unplug_all(state);
}

#define ARDUINO_BENCH                                                                              \
    "[bo]\nport = port\nboard = arduino\nflash = '" SOURCE_FOLDER "/tests/arduino/build' "         \
    "\"$HEXBENCH_SKETCH/..\" \"$HEXBENCH_SKETCH\"/*.ino built && cp built/*.ino.hex drive.hex\n"

static void an_exported_sketch_gives_the_native_digests(void **state) {
    (void)state;
    /* The sketch has no drivers, since Debian has no NeoPixel library. */
    put_file("wand.ino", "#include <Hexbench.h>\n");
    put_file("bench.ini", ARDUINO_BENCH);
    plug_in("port", "drive.hex --fast");
    shell(0, "hexbench flash duel --bench bench.ini && rm -r built");
    assert_native_digests("duel --filter reboot", "--on bo=./port");
    assert_holds(shell(0, "cat out"), "bo is the emulated arduino on ./port");
}

static void write_lamp(void) {
    put_file("lamp.c",
             "#include <hal/hal.h>\nvoid setup(void) { hal_pin_mode(2, HAL_PIN_INPUT_PULLUP); "
             "hal_log(\"up\"); }\n"
             "void loop(void) { hal_pin_write(12, !hal_pin_read(2)); hal_pin_write(11, "
             "!hal_pin_read(3));\n"
             "  hal_probe(\"knob\", hal_adc_read(14)); hal_sleep_ms(60000, HAL_WAKE_PIN); }\n");
    put_file(
        "lamp.lua",
        "local bo = device { name = 'bo', firmware = 'lamp.c', parts = { key = button { pin = 2 }, "
        "lamp = led { pin = 12 },\n"
        "  other = button { pin = 3 }, second = led { pin = 11 }, knob = analog { pin = 14 } } }\n"
        "test('by hand', function() bo:wait_log('up', '9s') wait '300ms' expect(bo.key.pressed, "
        "false) bo.other:press()\n"
        "  within('20s', function() return bo.key.pressed and bo.lamp.on and bo.second.on end)\n"
        "  within('9s', function() return bo.knob.value > 500 and bo.knob.value < 520 end)\n"
        "  within('9s', function() return bo.probe.knob == bo.knob.value end) end)\n"
        "test('by script', function() bo.key:click() error 'it went on' end)\n");
}

static void a_real_button_and_lamp_are_used_and_mirrored(void **state) {
    (void)state;
    write_lamp();
    put_file("bench.ini", ARDUINO_BENCH);
    shell(0, "rm -f port && mkfifo hand");
    start(&others[0], "sh -c 'exec hexbench virtual-board drive.hex --link port --pins 0<>hand'");
    await(&others[0], " on /dev/pts/");
    assert_holds(shell(0, "hexbench flash lamp.lua --bench bench.ini"), "answers with lamp");

    /* A hand presses the button once the simulated one has lit the board's other lamp. */
    start(&others[1],
          "hexbench test lamp.lua --bench bench.ini --real bo.key,bo.knob --real bo.lamp "
          "--real bo.second --junit out.xml");
    shell(0, "sleep 1");
    await(&others[0], "pin 11 high");
    shell(0, "printf 'pin 14 2500\\npin 2 low\\n' >hand");
    await(&others[0], "pin 12 high");
    assert_string_equal(await(&others[1], "live; its own "), "key, knob, lamp, second");
    await(&others[1], "skip  lamp: by script");
    await(&others[1], "bo.key is real, so the scenario cannot move it");
    await(&others[1], "1 passed, 0 failed, 1 skipped");
    assert_int_equal(stop(&others[1], 0), 0);
    shell(0, "xmllint --xpath '//testsuite[@skipped=1][testcase/skipped]/properties/property' "
             "out.xml | grep -q 'its own key'");
    assert_holds(shell(2, "hexbench test lamp.lua --bench bench.ini --real bo --filter script"),
                 "nothing was tested");
    assert_holds(shell(2, "hexbench test lamp.lua --bench bench.ini --real bo.kye"),
                 "did you mean 'key'");
    assert_holds(shell(3, "hexbench test lamp.lua --bench bench.ini --real radio"),
                 "no driver for a radio");

    /* The same image, with no computer: monitor only listens. */
    assert_holds(shell(0, "hexbench monitor ./port --for 4s"), "] port: up\n");
}

static void start_host_boards(const char *scenario, const char *name) {
    shell(0,
          "hexbench flash %s --export host && R='" SOURCE_FOLDER "' && rm -f a b && "
          "cc -D_GNU_SOURCE -DAGENT_HAS_BOARD -I\"$R/hal\" -I\"$R/hal/include\" host/%s/src/*.c "
          "\"$R\"/hal/agent/*.c "
          "\"$R\"/hal/wire/*.c \"$R/tests/host_board/port.c\" -no-pie "
          "-Wl,--unresolved-symbols=ignore-all -o board",
          scenario, name);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        start(&others[i], i == 0 ? "./board a" : "./board b");
        await(&others[i], "ready");
    }
}

static void sends_and_receives_are_paired_with_their_loss_and_latency(void **state) {
    (void)state;
    put_file("talk.c", "#include <hal/hal.h>\nstatic int32_t sent, heard; void setup(void) { "
                       "hal_delay_ms(300); }\n"
                       "void loop(void) { uint8_t byte; hal_imu_t imu; hal_imu_read(&imu);\n"
                       "  if (hal_device_id() == 1 && sent++ < 20) { hal_radio_broadcast(\"same\", "
                       "4); hal_delay_ms(80); return; }\n"
                       "  if (hal_sleep_ms(9000, HAL_WAKE_RADIO)) hal_probe(\"heard\", heard += "
                       "hal_radio_receive(&byte, 1, 0)); }\n");
    put_file(
        "talk.lua",
        "local a = device { name = 'a', firmware = 'talk.c', parts = { imu = imu {} } }\n"
        "local b = device { name = 'b', firmware = 'talk.c' }\nlink.radio:set { profile = 'espnow' "
        "}\n"
        "test('talk', function() within('9s', function() return link.radio:connects(a, b) end)\n"
        "  within('20s', function() return link.radio.lost == 5 end)\n"
        "  expect({ b.probe.heard, link.radio.sent, link.radio.received, a.imu.pitch, a.imu.roll "
        "}, { 15, 20, 15, 30, 90 }) end)\n"
        "test('drop', function() fault.drop {} end)\ntest('move', function() a:move { at = { 9, 9 "
        "} } end)\n"
        "test('third', function() device { name = 'c', firmware = 'talk.c' } end)\n");
    start_host_boards("talk.lua", "talk");
    const char *output =
        shell(0, "hexbench test talk.lua --on a=./a --on b=./b --real radio --real a.imu");
    assert_holds(output, "live; its own imu, radio\n");
    assert_holds(output, "the radio is real, so the scenario cannot disturb its packets");
    assert_holds(output, "c is on no board, and the radio is real");
    assert_holds(output, "1 passed, 0 failed, 3 skipped");
    assert_holds(output, "from a to b: 15 received, 5 lost, 0 too late to tell; latency ");
    double mean_ms = g_ascii_strtod(strstr(output, ", mean ") + strlen(", mean "), NULL);
    assert_true(mean_ms > 20 && mean_ms < 75);
    output = shell(
        0,
        "hexbench run talk.lua --on a=./a --on b=./b --real radio --headless --for 4500ms --trace");
    assert_holds(output, "b receives a's #3 after ");
    assert_holds(output, "b misses a's #4 (not received)");
}

static void a_sonar_piezo_servo_and_display_are_used_and_mirrored(void **state) {
    (void)state;
    put_file("rig.c", "#include <hal/hal.h>\nvoid setup(void) { hal_servo_write(5, 30); "
                      "hal_display_print(2, \"style \", HAL_STYLE_INVERSE);\n"
                      "  for (int i = 0; i < 4; i++) hal_adc_read(14); }\n"
                      "void loop(void) { hal_pin_write(7, 1); hal_pin_write(7, 0); "
                      "hal_probe(\"echo\", hal_pulse_us(8, 400000)); hal_delay_ms(50); }\n");
    put_file(
        "rig.lua",
        "local a = device { name = 'a', firmware = 'rig.c', parts = { arm = servo { pin = 5 }, "
        "oled = oled {},\n"
        "  disc = piezo { pin = 14 }, ear = sonar { trigger = 7, echo = 8 }, voice = speech {} } "
        "}\n"
        "test('mirror', function() within('20s', function() return math.abs(a.ear.distance - "
        "17150) < 500 end)\n"
        "  within('20s', function() return math.abs(a.probe.echo * 0.1715 - a.ear.distance) < 1 "
        "end)\n"
        "  expect({ a.arm.angle, a.oled:row(3) }, { 30, 'style' }) end)\n"
        "test('hit', function() a.disc:hit() end)\ntest('reach', function() a.ear:set(100) end)\n");
    start_host_boards("rig.lua", "rig");
    const char *output = shell(0, "hexbench test rig.lua --on a=./a --real a");
    assert_holds(output, "live; its own arm, disc, ear, oled\n");
    assert_holds(output, "1 passed, 0 failed, 2 skipped");
    assert_string_equal(await(&others[0], "servo 5: "), "30");
    assert_string_equal(await(&others[0], "row 2: "), "style 8");
    output = shell(
        0, "hexbench run rig.lua --on a=./a --real a --headless --for 1s --trace | grep 'a.disc'");
    assert_holds(output, "800");
    assert_lacks(output, " 300");
    assert_holds(shell(2, "hexbench test rig.lua --on a=./a --real a.voice"),
                 "'voice' cannot be real");
}

static const char *drivers_for(const char *calls, const char *parts, const char *board) {
    g_autofree char *firmware = g_strdup_printf(
        "#include <hal/hal.h>\nvoid setup(void) { %s }\nvoid loop(void) {}\n", calls);
    g_autofree char *scenario =
        g_strdup_printf("device { name = 'a', firmware = 'pick.c', parts = { %s } }\n", parts);
    put_file("pick.c", firmware);
    put_file("pick.lua", scenario);
    return shell(0,
                 "rm -rf picks && hexbench flash pick.lua --board %s --export picks >out 2>&1 && "
                 "sed -n -e 's/^#include <Hexbench\\(.\\+\\).h>/\\1/p' -e 's/^#define "
                 "HEXBENCH_\\([IO]\\)/\\1/p' picks/pick/pick.ino | xargs",
                 board);
}

static void a_sketch_gets_the_drivers_for_its_parts_and_calls(void **state) {
    (void)state;
    const char *const CALLS = "hal_servo_write(5, 0); hal_ir_listen(2); hal_display_rows(); "
                              "hal_tcp_connect(\"pc\", 1, 1);";
    assert_string_equal(drivers_for(CALLS, "", "esp8266"), "Servo Infrared Ssd1306 WiFi\n");
    assert_string_equal(drivers_for(CALLS, "text = lcd {}", "arduino"), "Servo Infrared\n");
    assert_string_equal(drivers_for("hal_radio_status();",
                                    "text = oled { height = 64 }, left = ir_receiver { pin = 2 }, "
                                    "right = ir_receiver { pin = 4 }",
                                    "esp32"),
                        "OLED_HEIGHT 64 IR_RECEIVERS 2 Infrared Ssd1306 EspNow\n");
}

static void exporting_again_replaces_a_longer_file_of_the_library(void **state) {
    (void)state;
    put_file("idle.c", IDLE_FIRMWARE);
    shell(0, "H=again/libraries/Hexbench/src/Hexbench.h && hexbench flash idle.c --export again && "
             "cp $H first.h && echo older >>$H && hexbench flash idle.c --export again && cmp $H "
             "first.h");
}

static void wands_find_each_other_over_their_own_radios(void **state) {
    (void)state;
    start_host_boards("duel", "wand");
    assert_holds(
        shell(0, "hexbench test duel --on ada=./a --on bo=./b --real radio --filter 'two wands'"),
        "1 passed, 0 failed\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(an_exported_sketch_gives_the_native_digests, clean_up),
        cmocka_unit_test_teardown(a_real_button_and_lamp_are_used_and_mirrored, clean_up),
        cmocka_unit_test_teardown(sends_and_receives_are_paired_with_their_loss_and_latency,
                                  clean_up),
        cmocka_unit_test_teardown(a_sonar_piezo_servo_and_display_are_used_and_mirrored, clean_up),
        cmocka_unit_test(a_sketch_gets_the_drivers_for_its_parts_and_calls),
        cmocka_unit_test(exporting_again_replaces_a_longer_file_of_the_library),
        cmocka_unit_test_teardown(wands_find_each_other_over_their_own_radios, clean_up),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
