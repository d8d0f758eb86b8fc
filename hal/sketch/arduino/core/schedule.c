/* Where the sketch is interrupted, and how it waits. */
#include "inside.h"

#include <Arduino.h>

#define LEAST_GAP 4U /* the next look for events is up to this many points away */
#define MOST_GAP 64U
#define LATCHED (HAL_WAKE_PIN | HAL_WAKE_TCP) /* the HAL reports these once */
#define SPIN_US 20U
#define WATCHDOG_MS 3200U
#define WATCHDOG_POINTS 16U

static uint8_t countdown = 1;
static uint8_t gap = LEAST_GAP;
static bool has_looked; /* in this pass */
static uint8_t news;

uint8_t schedule_draw(uint8_t count) {
    static uint32_t state;
    state = (state != 0 ? state : hal_random()) * UINT32_C(1664525) + UINT32_C(1013904223);
    return (uint8_t)((uint16_t)(state >> 24) * count >> 8);
}

#ifdef ESP8266
static bool is_fed;

void schedule_feed_watchdog(void) {
    is_fed = true;
}

static void check_watchdog(void) {
    static uint8_t points;
    static uint32_t fed_ms;
    if (++points % WATCHDOG_POINTS != 0) {
        return;
    }
    uint32_t now_ms = hal_millis();
    if (is_fed || fed_ms == 0) {
        fed_ms = now_ms;
        is_fed = false;
    } else if (now_ms - fed_ms > WATCHDOG_MS) {
        SKETCH_FAIL("Soft WDT reset: 3.2 s without a delay(), a yield() or the end of loop()");
    }
}
#else
void schedule_feed_watchdog(void) {
}

static void check_watchdog(void) {
}
#endif

static bool is_alone(void) {
#ifdef ESP32
    return !services_exist() && !tasks_exist();
#else
    return !services_exist();
#endif
}

static void look(void) {
    has_looked = true;
    /* Races lie in short passes; a long spin need not pay for as many looks. */
    gap = (uint8_t)(gap + (gap < MOST_GAP));
#ifdef ESP32
    if (tasks_exist()) {
        gap = tasks_preempt() && gap > 2 * LEAST_GAP ? 2 * LEAST_GAP : gap;
        countdown = (uint8_t)(1 + schedule_draw(gap));
        return;
    }
#endif
    countdown = (uint8_t)(1 + schedule_draw(gap));
    news |= services_sleep(0, 0);
    services_run(SKETCH_IN_INTERRUPT);
}

void sketch_point(void) {
    check_watchdog();
    if (is_alone() || (sketch_status & SKETCH_INTERRUPTS_ON) == 0 ||
        sketch_context() == SKETCH_IN_INTERRUPT) {
        return;
    }
    if (countdown <= 1) {
        look();
    } else {
        countdown--;
    }
}

static uint8_t block(uint32_t limit_us, uint8_t wake_on) {
#ifdef ESP32
    if (tasks_exist()) {
        return tasks_block(limit_us, wake_on);
    }
#endif
    bool has_work = (sketch_status & SKETCH_INTERRUPTS_ON) != 0 &&
                    (services_are_due(SKETCH_IN_INTERRUPT) || services_are_due(SKETCH_IN_RADIO));
    news &= LATCHED;
    news |= services_sleep(has_work || (news & wake_on) != 0 ? 0 : limit_us, wake_on);
    schedule_feed_watchdog();
    services_run(SKETCH_IN_INTERRUPT);
    services_run(SKETCH_IN_RADIO);
    uint8_t event = news & wake_on;
    news &= (uint8_t)~event;
    return event;
}

static bool may_wait(void) {
    if (sketch_context() == SKETCH_IN_SKETCH) {
        return true;
    }
#ifdef ARDUINO_ARCH_AVR
    SKETCH_NOTE("delay() does not work in an interrupt");
#else
    if (sketch_context() == SKETCH_IN_RADIO) {
        SKETCH_FAIL(
            "delay() or yield() in a WiFi callback, which runs in the ESP8266's SDK context");
    }
    SKETCH_FAIL("delay() or another call that waits, in an interrupt");
#endif
    return false;
}

uint8_t sketch_wait(uint32_t ms, uint8_t wake_on) {
    if (!may_wait()) {
        return HAL_WAKE_TIME;
    }
    if (ms > 0) {
        pins_forget_trigger();
    }
    if (is_alone() && ms != SKETCH_FOREVER && news == 0) {
        schedule_feed_watchdog();
        return hal_sleep_ms(ms, wake_on);
    }
    uint32_t start_us = ms > 0 ? hal_micros() : 0;
    for (uint32_t passed_us = 0;;) {
        uint8_t event =
            block((ms < LONGEST_BLOCK_MS ? ms : LONGEST_BLOCK_MS) * 1000 - passed_us, wake_on);
        if (event != HAL_WAKE_TIME || ms == 0) {
            return event;
        }
        passed_us = hal_micros() - start_us;
        uint32_t passed_ms = passed_us / 1000;
        if (passed_ms >= ms) {
            return HAL_WAKE_TIME;
        }
        ms -= ms != SKETCH_FOREVER ? passed_ms : 0;
        start_us += passed_ms * 1000;
        passed_us %= 1000;
    }
}

void sketch_busy_us(uint32_t us) {
    /* In steps, so that an interrupt is not late by more than one. */
    for (uint32_t step_us = 0; us > 0; us -= step_us) {
        step_us = is_alone() || us < 1000 ? us : 1000;
        hal_delay_us(step_us);
        countdown = step_us >= SPIN_US ? 1 : countdown;
        sketch_point();
    }
}

void sketch_offer_yield(void) {
#ifdef ESP8266
    if (sketch_context() == SKETCH_IN_SKETCH) {
        schedule_feed_watchdog();
        if (!is_alone() && countdown <= 1) {
            block(0, 0);
        }
    }
#endif
    sketch_point();
}

void schedule_between_passes(void) {
#ifdef ESP8266
    schedule_feed_watchdog();
    if (!is_alone()) {
        block(0, 0);
    }
#else
    countdown = has_looked ? countdown : 1;
    has_looked = false;
    sketch_point();
#endif
    gap = LEAST_GAP;
}

/* The build puts these two into a sketch's empty loops. */

void sketch_spin(void) {
    sketch_busy_us(SPIN_US);
}

void sketch_halt(void) {
    SKETCH_NOTE("halted in an empty endless loop");
    for (;;) {
        if (sketch_context() == SKETCH_IN_SKETCH) {
            sketch_wait(SKETCH_FOREVER, 0);
        } else {
            hal_delay_ms(LONGEST_BLOCK_MS);
        }
    }
}
