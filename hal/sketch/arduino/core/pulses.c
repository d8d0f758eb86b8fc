#include "inside.h"

#include <Arduino.h>

#define STEP_US 10U
#define LONG_WAIT_US 2000U

static bool await_level(uint8_t pin, bool high, uint32_t start_us, uint32_t timeout_us) {
    while (hal_pin_read(pin) != high) {
        uint32_t passed_us = hal_micros() - start_us;
        if (passed_us >= timeout_us) {
            return false;
        }
        if (timeout_us - passed_us >= LONG_WAIT_US && sketch_context() == SKETCH_IN_SKETCH) {
            sketch_wait((timeout_us - passed_us) / 1000 - 1, HAL_WAKE_PIN);
        } else {
            sketch_busy_us(STEP_US);
        }
    }
    return true;
}

/* A high pulse that is awaited just after another pin has sent one is a sonar's echo. */
unsigned long pulseIn(uint8_t pin, uint8_t level, unsigned long timeout_us) {
    if (!pins_check(pin)) {
        return 0;
    }
    bool high = level != LOW;
    if (high && hal_expect_part(HAL_PART_SONAR, pin, pins_trigger(), 0)) {
        return hal_pulse_us(pin, timeout_us);
    }
    pins_expect_input(pin, pins_rests_high(pin));
    uint32_t start_us = hal_micros();
    if (!await_level(pin, !high, start_us, timeout_us) ||
        !await_level(pin, high, start_us, timeout_us)) {
        return 0;
    }
    uint32_t edge_us = hal_micros();
    return await_level(pin, !high, start_us, timeout_us) ? hal_micros() - edge_us : 0;
}
