/* Starting, on the bench or alone, and time. */
#include "real.h"

#define LONGEST_IDLE_US 500U /* between looks at the pins and the links */

bool real_is_alone, real_owns_uart;
static uint8_t waiting_for;
static void (*set_up)(void);

bool real_has(uint8_t ability) {
    return real_is_alone || (agent_real.abilities & ability) != 0;
}

void real_keep_in_touch(void) {
    if (!real_is_alone) {
        agent_begin_call();
    } else if (real_owns_uart) {
        board_keep_up();
    } else {
        serial_watch_for_call();
    }
}

void real_mirror(uint8_t kind, uint32_t a, uint32_t b, const void *data, uint16_t size) {
    if (!real_is_alone) {
        agent_send(kind, a, b, data, size);
    }
}

/* ---- Time */

uint32_t hal_millis(void) {
    if (!real_is_alone) {
        return agent_millis();
    }
    real_keep_in_touch();
    return port_millis();
}

uint32_t hal_micros(void) {
    if (!real_is_alone) {
        return agent_micros();
    }
    real_keep_in_touch();
    return port_micros();
}

static bool awaits(uint8_t event) {
    return (waiting_for & event) != 0;
}

/* What has come over a real link, of that which the firmware waits for; or 0. */
static uint8_t look_at_links(void) {
    if (awaits(HAL_WAKE_RADIO) && real_has(WIRE_HAS_RADIO) && board_radio_has_packet()) {
        return HAL_WAKE_RADIO;
    }
    if (awaits(HAL_WAKE_IR) && board_ir_has_frame()) {
        return HAL_WAKE_IR;
    }
    if (awaits(HAL_WAKE_TCP) && real_is_alone && board_tcp_take_news()) {
        return HAL_WAKE_TCP;
    }
    return awaits(HAL_WAKE_UART) && real_owns_uart && board_uart_has_byte() ? HAL_WAKE_UART : 0;
}

/* The world wakes the firmware for a real pin, when it hears of the change. */
uint32_t real_attend(uint32_t limit_us) {
    real_sense_pins();
    uint8_t event = look_at_links();
    if (event != 0) {
        agent_wake(event);
        return 0;
    }
    return limit_us < LONGEST_IDLE_US ? limit_us : LONGEST_IDLE_US;
}

static uint8_t wait_alone(uint32_t (*clock)(void), uint32_t length) {
    for (uint32_t start = clock();;) {
        real_keep_in_touch();
        real_sense_pins();
        uint8_t event =
            awaits(HAL_WAKE_PIN) && real_take_pin_change() ? HAL_WAKE_PIN : look_at_links();
        if (event != 0) {
            return event;
        }
        uint32_t passed = clock() - start;
        if (passed >= length) {
            return HAL_WAKE_TIME;
        }
        port_idle(length - passed < LONGEST_IDLE_US ? length - passed : LONGEST_IDLE_US);
    }
}

uint8_t hal_sleep_ms(uint32_t ms, uint8_t wake_on) {
    waiting_for = wake_on;
    uint8_t woken_by = HAL_WAKE_TIME;
    if (!real_is_alone) {
        woken_by = agent_sleep_ms(ms, wake_on);
    } else if (ms <= UINT32_MAX / 2000) {
        /* By whole milliseconds, a short wait could end almost one too soon. */
        woken_by = wait_alone(port_micros, ms * 1000);
    } else {
        woken_by = wait_alone(port_millis, ms);
    }
    waiting_for = 0;
    return woken_by;
}

void hal_delay_ms(uint32_t ms) {
    hal_sleep_ms(ms, HAL_WAKE_TIME);
}

void hal_delay_us(uint32_t us) {
    if (real_is_alone) {
        wait_alone(port_micros, us);
    } else {
        agent_delay_us(us);
    }
}

/* ---- Starting */

static void start_firmware(void) {
    if (real_has(WIRE_HAS_RADIO)) {
        board_radio_start(hal_device_id());
    }
    set_up();
}

void real_run(uint32_t limit_ms, void (*setup_firmware)(void), void (*loop_firmware)(void)) {
    set_up = setup_firmware;
    if (serial_await_call(limit_ms)) {
        agent_real.abilities = board_abilities();
        agent_run(start_firmware, loop_firmware);
    }
    real_is_alone = true;
    start_firmware();
    for (;;) {
        loop_firmware();
        port_idle(0);
        real_keep_in_touch();
    }
}
