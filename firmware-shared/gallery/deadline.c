/* A grenade goes off 3 s after its button is pressed.
 *
 * Bug: it compares the clock with start + length. Just before the clock wraps, that sum is small.
 * Fix: it compares the time that has passed with the length. */
#include "button.h"
#include "fixed.h"

#define FUSE_MS 3000U

static bool is_lit;
static uint32_t lit_ms;

static bool has_burnt_down(void) {
    return FIXED ? hal_millis() - lit_ms >= FUSE_MS : hal_millis() >= lit_ms + FUSE_MS;
}

void setup(void) {
    hal_probe("exploded", false);
}

void loop(void) {
    if (button_was_pressed() && !is_lit) {
        is_lit = true;
        lit_ms = hal_millis();
        hal_probe("exploded", false);
    }
    if (is_lit && has_burnt_down()) {
        is_lit = false;
        hal_probe("exploded", true);
    }
}
