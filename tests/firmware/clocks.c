/* Keeps time in the way that STYLE names, and publishes its clock. */
#include <hal/hal.h>

enum {
    FREE,
    DELAY,
    SPIN,
    SLEEP
};

#ifndef STYLE
#define STYLE FREE
#endif

static int32_t rounds;
static volatile int style = STYLE;

void setup(void) {
    hal_probe("boot_ms", (int32_t)hal_millis());
}

void loop(void) {
    uint32_t start_ms = hal_millis();
    if (style == DELAY) {
        hal_delay_ms(250);
    } else if (style == SLEEP) {
        hal_probe("woke_by", hal_sleep_ms(1000, HAL_WAKE_PIN));
    }
    while (style == SPIN && hal_millis() - start_ms < 250) {
    }
    hal_probe("rounds", ++rounds);
    hal_probe("millis", (int32_t)hal_millis());
    hal_probe("micros", (int32_t)hal_micros());
}
