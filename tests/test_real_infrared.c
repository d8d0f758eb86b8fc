/* Two emulated Unos with the Arduino port, whose infrared pins are joined. */
#include "support/boards.h"

#define BUILD_SKETCH "'" SOURCE_FOLDER "/tests/arduino/build'"
#define ON_BOTH "--on ada=./a --on bo=./b --real infrared"

/* ada fires when her simulated trigger is pulled. bo decodes as NEC's decoders do. */
static const char GUN[] =
    "#include <hal/hal.h>\n"
    "static uint16_t lengths[68];\n"
    "static void fire(uint8_t pin, uint32_t code) {\n"
    "  lengths[0] = 9000, lengths[1] = 4500, lengths[66] = 560;\n"
    "  for (int i = 0; i < 32; i++) lengths[2 + 2 * i] = 560,\n"
    "    lengths[3 + 2 * i] = code >> i & 1 ? 1690 : 560;\n"
    "  hal_ir_send(pin, lengths, 67); }\n"
    "static bool is_near(int i, int us) { return lengths[i] > us - us / 4 && lengths[i] < us + us "
    "/ 4; }\n"
    "static int32_t decode(void) {\n"
    "  uint32_t code = 0;\n"
    "  if (hal_ir_receive(2, lengths, 68) != 67 || !is_near(0, 9000) || !is_near(1, 4500)) return "
    "-1;\n"
    "  for (int i = 0; i < 32; i++) { code |= (uint32_t)is_near(3 + 2 * i, 1690) << i;\n"
    "    if (!is_near(2 + 2 * i, 560)) return -2; }\n"
    "  return (int32_t)code; }\n"
    "void setup(void) { hal_pin_mode(4, HAL_PIN_INPUT_PULLUP); hal_pin_mode(5, "
    "HAL_PIN_INPUT_PULLUP);\n"
    "  hal_ir_listen(2); hal_probe(\"code\", 0); hal_log(\"up\"); }\n"
    "void loop(void) {\n"
    "  if (hal_sleep_ms(60000, HAL_WAKE_PIN | HAL_WAKE_IR) == HAL_WAKE_IR) hal_probe(\"code\", "
    "decode());\n"
    "  else if (!hal_pin_read(4)) fire(3, 0x12C410E0 + hal_device_id());\n"
    "  else if (!hal_pin_read(5)) fire(7, 1); }\n";

static const char SCENARIO[] =
    "local function gun(name) return device { name = name, firmware = 'gun.c', parts = {\n"
    "  eye = ir_receiver { pin = 2 }, barrel = ir_emitter { pin = 3 }, stray = ir_emitter { pin = "
    "7 },\n"
    "  trigger = button { pin = 4 }, other = button { pin = 5 } } } end\n"
    "local ada, bo = gun 'ada', gun 'bo'\n"
    "test('shots', function()\n"
    "  within('30s', function() return ada.probe.code == 0 and bo.probe.code == 0 end)\n"
    "  ada.trigger:press()\n"
    "  within('30s', function() return bo.probe.code ~= 0 and link.infrared.received == 1 end)\n"
    "  expect({ ada.probe.code, bo.probe.code }, { 0, 0x12C410E1 })\n"
    "  bo.other:press()\n"
    "  within('30s', function() return link.infrared.lost == 1 end)\n"
    "  expect({ ada.probe.code, link.infrared.sent }, { 0, 2 }) end)\n"
    "test('wall', function() wall { from = { 0, 0 }, to = { 1, 1 } } end)\n"
    "test('drop', function() fault.drop { link = 'infrared' } end)\n"
    "test('loss', function() link.infrared:set { loss = 0.5 } end)\n"
    "test('aim', function() ada:move { heading = 90 } end)\n"
    "test('third', function() gun 'cy' end)\n";

static void a_shot_passes_and_one_from_an_unwired_pin_is_lost(void **state) {
    (void)state;
    put_file("gun.c", GUN);
    put_file("guns.lua", SCENARIO);
    shell(0, "hexbench flash guns.lua --export book && " BUILD_SKETCH " book book/gun/gun.ino out");
    plug_in("a", "out/gun.ino.hex --twin b");
    const char *output = shell(0, "hexbench test guns.lua " ON_BOTH);
    assert_holds(output, "live; its own barrel, eye, stray\n");
    assert_holds(output, "real infrared from ada to bo: 1 received, 0 lost, 0 too late to tell; ");
    assert_holds(output, "real infrared from bo to ada: 0 received, 1 lost");
    assert_holds(output, "the infrared is real, so the scenario cannot put up a wall");
    assert_holds(output, "the infrared is real, so the scenario cannot disturb its frames");
    assert_holds(output, "the infrared is real, so the scenario cannot change its settings");
    assert_holds(output, "the infrared is real, so the scenario cannot move a device");
    assert_holds(output, "cy.barrel is simulated, and the infrared is real");
    assert_holds(output, "1 passed, 0 failed, 5 skipped");
}

static void a_twin_needs_an_uno_and_two_pins(void **state) {
    (void)state;
    assert_holds(shell(2, "hexbench virtual-board --infrared 3,2"), "is for --twin");
    assert_holds(shell(2, "hexbench virtual-board microbit --twin b"), "is for an uno");
    assert_holds(shell(2, "hexbench virtual-board --link b --twin b"), "a path each");
    assert_holds(shell(2, "hexbench virtual-board --twin b --infrared 3,3"), "not '3,3'");
    assert_holds(shell(2, "hexbench virtual-board --twin b --infrared 20,2"), "two of 2 to 19");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_shot_passes_and_one_from_an_unwired_pin_is_lost, unplug_all),
        cmocka_unit_test(a_twin_needs_an_uno_and_two_pins),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
