/* Counts the presses of other lamps' buttons, and crashes at the third. */
#include <assert.h>
#include <hal/hal.h>

static int32_t heard;
static bool was_pressed;

void setup(void) {
    hal_probe("heard", heard);
}

void loop(void) {
    uint8_t byte = 1;
    bool is_pressed = !hal_pin_read(2);
    if (is_pressed && !was_pressed) {
        hal_radio_broadcast(&byte, 1);
    }
    was_pressed = is_pressed;
    heard += hal_radio_receive(&byte, 1, 0);
    assert(heard < 3);
    hal_probe("heard", heard);
}
