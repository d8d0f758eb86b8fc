#include "led.h"

static void go_dark(part_t *part) {
    led_set((led_t *)part, false);
}

led_t *led_add(device_t *device, const char *name, uint8_t pin) {
    led_t *led = part_add(device, sizeof *led, PART_LED, name, pin);
    led->part.lose_power = go_dark;
    return led;
}

void led_dim(led_t *led, uint8_t level) {
    if (led->level != level) {
        led->on = level > 0;
        led->level = level;
        part_publish(&led->part, EVENT_OUTPUT, &led->on, level == 0 || level == LED_FULL ? 1 : 2);
    }
}

void led_set(led_t *led, bool on) {
    led_dim(led, on ? LED_FULL : 0);
}
