/* Counts its passes and the presses of a button, in little time on any board. With a byte in
 * storage it goes wrong after a second, in the way that the byte names. */
#include <assert.h>
#include <hal/hal.h>
#include <stdio.h>

#define BUTTON_PIN 2U
#define LED_PIN 13U

static int32_t passes, presses;
static uint8_t trouble;

static void go_wrong(void) {
    static volatile bool for_ever = true;
    assert(trouble != 'a');
    if (trouble == 'p') {
        hal_pin_write(99, true);
    }
    if (trouble == 'n') {
        hal_storage_read(0, NULL, 4);
    }
#ifdef __AVR__
    if (trouble == 'w') {
        __asm__ volatile("cli"); /* wedged, so that not even the port's watchdog runs */
    }
#endif
    while (for_ever) {
    }
}

void setup(void) {
    hal_pin_mode(BUTTON_PIN, HAL_PIN_INPUT_PULLUP);
    hal_storage_read(0, &trouble, 1);
    uint8_t boots = 0;
    hal_storage_read(1, &boots, 1);
    boots++;
    hal_storage_write(1, &boots, 1);
    printf("boot %d\n", boots);
}

void loop(void) {
    static bool was_pressed;
    bool pressed = !hal_pin_read(BUTTON_PIN);
    presses += pressed && !was_pressed;
    was_pressed = pressed;
    hal_pin_write(LED_PIN, pressed);
    hal_probe("passes", ++passes);
    hal_probe("presses", presses);
    if (trouble != 0xFF && hal_millis() > 1000) {
        go_wrong();
    }
    hal_sleep_ms(100, HAL_WAKE_PIN);
}
