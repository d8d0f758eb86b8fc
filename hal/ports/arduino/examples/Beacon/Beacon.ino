// A button between pin 4 and ground switches an LED on pin 13. The board remembers it when off.
#include <Hexbench.h>

#define BUTTON_PIN 4
#define LED_PIN 13

static uint8_t is_dark;

void setup() {
    hal_pin_mode(BUTTON_PIN, HAL_PIN_INPUT_PULLUP);
    hal_storage_read(0, &is_dark, 1);
    hal_pin_write(LED_PIN, !is_dark);
}

void loop() {
    if (hal_sleep_ms(1000, HAL_WAKE_PIN) == HAL_WAKE_PIN && !hal_pin_read(BUTTON_PIN)) {
        is_dark = !is_dark;
        hal_pin_write(LED_PIN, !is_dark);
        hal_storage_write(0, &is_dark, 1);
        hal_log(is_dark ? "off" : "on");
        hal_delay_ms(20); // the contacts bounce
        while (!hal_pin_read(BUTTON_PIN)) {
            hal_delay_ms(20);
        }
    }
}
