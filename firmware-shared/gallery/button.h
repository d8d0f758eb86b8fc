/* The one button of a device in the gallery. */
#ifndef BUTTON_H
#define BUTTON_H

#include <hal/hal.h>

#define BUTTON_PIN 2U

/* True once for each press. */
static inline bool button_was_pressed(void) {
    static bool is_ready;
    static bool was_down;
    if (!is_ready) {
        hal_pin_mode(BUTTON_PIN, HAL_PIN_INPUT_PULLUP);
        is_ready = true;
    }
    bool is_down = !hal_pin_read(BUTTON_PIN);
    bool is_new = is_down && !was_down;
    was_down = is_down;
    return is_new;
}

#endif
