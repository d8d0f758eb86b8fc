/* A lamp. Its button switches it, and by radio every other lamp in range. */
#include <hal/hal.h>

#define BUTTON_PIN 2
#define LAMP_PIN 13

static uint8_t is_lit;
static bool was_pressed;

void setup(void) {
    hal_pin_mode(BUTTON_PIN, HAL_PIN_INPUT_PULLUP);
    hal_log("ready");
}

void loop(void) {
    bool is_pressed = !hal_pin_read(BUTTON_PIN);
    if (is_pressed && !was_pressed) {
        is_lit = !is_lit;
        hal_radio_broadcast(&is_lit, sizeof is_lit);
    }
    was_pressed = is_pressed;
    hal_radio_receive(&is_lit, sizeof is_lit, NULL);
    hal_pin_write(LAMP_PIN, is_lit != 0);
    hal_probe("lit", is_lit);
    hal_sleep_ms(1000, HAL_WAKE_PIN | HAL_WAKE_RADIO);
}
