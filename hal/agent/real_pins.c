/* Pins: their levels, voltages and pulses. */
#include "real.h"

#define PIN_BYTES (HAL_PIN_COUNT / 8)

static uint8_t watched[PIN_BYTES], levels[PIN_BYTES]; /* the real pins that firmware reads */
static bool pin_changed;

static bool has_pin(const uint8_t *pins, uint8_t pin) {
    return pin < HAL_PIN_COUNT && (pins[pin / 8] >> pin % 8 & 1) != 0;
}

static void put_pin(uint8_t *pins, uint8_t pin, bool set) {
    pins[pin / 8] = (uint8_t)((pins[pin / 8] & ~(1U << pin % 8)) | (unsigned)set << pin % 8);
}

bool real_has_pin(uint8_t pin) {
    return real_is_alone ? pin < HAL_PIN_COUNT : has_pin(agent_real.pins, pin);
}

static bool sense_pin(uint8_t pin) {
    bool high = board_pin_read(pin);
    bool is_known = has_pin(watched, pin);
    if (!is_known || high != has_pin(levels, pin)) {
        pin_changed |= is_known;
        put_pin(watched, pin, true);
        put_pin(levels, pin, high);
        real_mirror(WIRE_SENSED_PIN, pin, high, NULL, 0);
    }
    return high;
}

void real_sense_pins(void) {
    for (uint8_t pin = 0; pin < HAL_PIN_COUNT; pin++) {
        if (watched[pin / 8] == 0) {
            pin |= 7;
        } else if (has_pin(watched, pin)) {
            sense_pin(pin);
        }
    }
}

bool real_take_pin_change(void) {
    bool has_changed = pin_changed;
    pin_changed = false;
    return has_changed;
}

void hal_pin_mode(uint8_t pin, uint8_t mode) {
    if (real_has_pin(pin)) {
        board_pin_mode(pin, mode);
        put_pin(watched, pin, false);
        if (mode != HAL_PIN_OUTPUT) {
            sense_pin(pin);
        }
    }
    if (!real_is_alone) {
        agent_pin_mode(pin, mode);
    }
}

bool hal_pin_read(uint8_t pin) {
    real_keep_in_touch();
    return real_has_pin(pin) ? sense_pin(pin) : !real_is_alone && agent_pin_read(pin);
}

/* The world first, since telling it takes long enough to miss the echo that the write starts. */
void hal_pin_write(uint8_t pin, bool high) {
    if (!real_is_alone) {
        agent_pin_write(pin, high);
    }
    if (real_has_pin(pin)) {
        board_pin_write(pin, high);
        put_pin(watched, pin, false);
    }
}

uint16_t hal_adc_read(uint8_t pin) {
    if (!real_has_pin(pin)) {
        return real_is_alone ? 0 : agent_adc_read(pin);
    }
    real_keep_in_touch();
    uint16_t value = board_adc_read(pin);
    real_mirror(WIRE_SENSED_ADC, pin, value, NULL, 0);
    return value;
}

/* Not the cores' pulseIn(): an AVR's leaves out the time of interrupts, such as a tone's. */
static uint32_t time_pulse(uint8_t pin, uint32_t timeout_us) {
    uint32_t start_us = port_micros();
    uint32_t rise_us = 0;
    bool was_high = true, has_risen = false;
    for (uint32_t now_us = start_us; now_us - start_us < timeout_us; now_us = port_micros()) {
        bool high = board_pin_read(pin);
        if (high && !was_high) {
            rise_us = now_us;
            has_risen = true;
        } else if (!high && has_risen) {
            return now_us - rise_us;
        }
        was_high = high;
        agent_note_progress();
        board_keep_up();
    }
    return 0;
}

uint32_t hal_pulse_us(uint8_t pin, uint32_t timeout_us) {
    if (!real_has_pin(pin)) {
        return real_is_alone ? 0 : agent_pulse_us(pin, timeout_us);
    }
    uint32_t length_us = time_pulse(pin, WIRE_AT_MOST(timeout_us, WIRE_LONGEST_PULSE_US));
    real_keep_in_touch();
    real_mirror(WIRE_SENSED_PULSE, pin, length_us, NULL, 0);
    return length_us;
}
