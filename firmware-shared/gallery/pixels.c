/* A gun, and a vest on an Uno whose strip blinks.
 *
 * Bug: an AVR drives pixels with interrupts off, so a shot that is coming in is misread.
 * Fix: the strip waits while the receiver is busy. */
#include "button.h"
#include "fixed.h"
#include "ir_code.h"

#include <string.h>

#define GUN_ID 1U
#define SHOT 1U
#define STRIP_PIN 6U
#define STRIP_PIXELS 30U
#define BLINK_MS 500U

static void blink(void) {
    static uint8_t rgb[3 * STRIP_PIXELS];
    static uint32_t shown_ms;
    if (hal_millis() - shown_ms < BLINK_MS || (FIXED && hal_ir_is_busy(IR_RECEIVER_PIN))) {
        return;
    }
    shown_ms = hal_millis();
    memset(rgb, rgb[0] == 0 ? 64 : 0, sizeof rgb);
    hal_pixels_show(STRIP_PIN, rgb, STRIP_PIXELS);
}

static void be_vest(void) {
    static uint8_t hits;
    uint8_t code = 0;
    if (ir_receive(&code)) {
        hits++;
    }
    hal_probe("hits", hits);
    blink();
}

void setup(void) {
}

void loop(void) {
    if (hal_device_id() != GUN_ID) {
        be_vest();
    } else if (button_was_pressed()) {
        ir_send(SHOT);
    }
}
