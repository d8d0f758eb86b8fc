/* Digital and analog pins. Each gets its part when the sketch first reads it. */
#include "inside.h"

#include <Arduino.h>

#define DUTY_FULL 255U

enum {
    IS_OUTPUT = 1,
    IS_HIGH = 2, /* as written; on an input, the pull-up */
    HAS_PART = 4,
    /* On an ESP, by a write before the pin became an output: */
    IS_PRESET = 8,
    IS_PRESET_HIGH = 16,
};

static uint8_t states[SKETCH_PIN_COUNT];
static uint8_t trigger = HAL_PIN_COUNT;

bool pins_check(uint8_t pin) {
    if (pin >= SKETCH_PIN_COUNT) {
        SKETCH_NOTE("it uses a pin that this board does not have, which does nothing");
    }
    return pin < SKETCH_PIN_COUNT;
}

void pinMode(uint8_t pin, uint8_t mode) {
    sketch_point();
    if (!pins_check(pin)) {
        return;
    }
    if (mode == OUTPUT || mode == OUTPUT_OPEN_DRAIN) {
        states[pin] = (uint8_t)((states[pin] & (HAS_PART | IS_HIGH)) | IS_OUTPUT |
                                ((states[pin] & IS_PRESET_HIGH) != 0 ? IS_HIGH : 0));
        hal_pin_write(pin, (states[pin] & IS_HIGH) != 0);
        return;
    }
    states[pin] = (uint8_t)((states[pin] & HAS_PART) | (mode == INPUT_PULLUP ? IS_HIGH : 0));
    hal_pin_mode(pin, mode == INPUT_PULLUP ? HAL_PIN_INPUT_PULLUP : HAL_PIN_INPUT);
}

void digitalWrite(uint8_t pin, uint8_t level) {
    sketch_point();
    if (!pins_check(pin)) {
        return;
    }
    if ((states[pin] & IS_OUTPUT) == 0) {
#ifdef ARDUINO_ARCH_AVR
        pinMode(pin, level != LOW ? INPUT_PULLUP : INPUT);
#else
        if ((states[pin] & IS_PRESET) != 0) {
            SKETCH_NOTE(
                "digitalWrite() does nothing on a pin that pinMode() has not made an OUTPUT");
        }
        states[pin] |= level != LOW ? IS_PRESET | IS_PRESET_HIGH : IS_PRESET;
#endif
        return;
    }
    trigger = level == LOW && (states[pin] & IS_HIGH) != 0 ? pin : trigger;
    states[pin] = (uint8_t)(level != LOW ? states[pin] | IS_HIGH : states[pin] & ~IS_HIGH);
    hal_pin_write(pin, level != LOW);
    interrupts_note_write(pin);
}

bool pins_rests_high(uint8_t pin) {
    return (states[pin] & (IS_OUTPUT | IS_HIGH)) == IS_HIGH;
}

void pins_expect_input(uint8_t pin, bool rests_high) {
    if ((states[pin] & (IS_OUTPUT | HAS_PART)) == 0) {
        states[pin] |= HAS_PART;
        hal_expect_part(HAL_PART_BUTTON, pin, !rests_high, 0);
    }
}

int digitalRead(uint8_t pin) {
    sketch_point();
    if (!pins_check(pin)) {
        return LOW;
    }
    pins_expect_input(pin, pins_rests_high(pin));
    return hal_pin_read(pin);
}

void pins_end_setup(void) {
    for (uint8_t pin = 0; pin < SKETCH_PIN_COUNT; pin++) {
        if (pins_rests_high(pin)) {
            pins_expect_input(pin, true);
        }
    }
}

uint8_t pins_trigger(void) {
    return trigger;
}

void pins_forget_trigger(void) {
    trigger = HAL_PIN_COUNT;
}

/* ---- Analog */

#ifdef ESP32
static uint16_t read_range = 4095;

void analogReadResolution(uint8_t bits) {
    read_range = (uint16_t)((1U << constrain(bits, 1, 16)) - 1);
}
#else
static const uint16_t read_range = HAL_ADC_MAX;
#endif

#ifdef ARDUINO_ARCH_AVR
static const uint16_t write_range = DUTY_FULL;
#else
static uint16_t write_range = DUTY_FULL;

void analogWriteRange(uint32_t range) {
    write_range = (uint16_t)constrain(range, 1, UINT16_MAX);
}
#endif

int analogRead(uint8_t pin) {
    sketch_point();
#ifndef ESP32
    pin = pin < NUM_ANALOG_INPUTS ? (uint8_t)(pin + A0) : pin;
#endif
    if (!pins_check(pin)) {
        return 0;
    }
    if ((states[pin] & HAS_PART) == 0) {
        states[pin] |= HAS_PART;
        hal_expect_part(HAL_PART_ANALOG, pin, 0, 0);
    }
    uint16_t value = hal_adc_read(pin);
    return (int)(read_range == HAL_ADC_MAX ? value : (uint32_t)value * read_range / HAL_ADC_MAX);
}

void analogReference(uint8_t source) {
    if (source != DEFAULT) {
        SKETCH_NOTE("analogReference() changes nothing: a scenario sets readings, not volts");
    }
}

void analogWrite(uint8_t pin, int value) {
    sketch_point();
    if (!pins_check(pin)) {
        return;
    }
#ifdef ARDUINO_ARCH_AVR
    /* A timer takes the low byte, and a pin without one is high from the middle up. */
    uint8_t duty = digitalPinHasPWM(pin) ? (uint8_t)value : value < 128 ? 0 : write_range;
    if ((pin == 3 || pin == 11) && duty != 0 && duty != DUTY_FULL) {
        timer2_take_for_pwm();
    }
#else
    uint8_t duty = (uint8_t)(constrain(value, 0, write_range) * DUTY_FULL / write_range);
#endif
    states[pin] =
        (uint8_t)((states[pin] & HAS_PART) | IS_OUTPUT | (duty == DUTY_FULL ? IS_HIGH : 0));
    hal_pwm_write(pin, duty);
}

/* ---- A byte at a time */

void shiftOut(uint8_t data_pin, uint8_t clock_pin, uint8_t order, uint8_t value) {
    for (uint8_t i = 0; i < 8; i++) {
        digitalWrite(data_pin, value >> (order == LSBFIRST ? i : 7 - i) & 1);
        digitalWrite(clock_pin, HIGH);
        digitalWrite(clock_pin, LOW);
    }
}

uint8_t shiftIn(uint8_t data_pin, uint8_t clock_pin, uint8_t order) {
    uint8_t value = 0;
    for (uint8_t i = 0; i < 8; i++) {
        digitalWrite(clock_pin, HIGH);
        value |= (uint8_t)(digitalRead(data_pin) << (order == LSBFIRST ? i : 7 - i));
        digitalWrite(clock_pin, LOW);
    }
    return value;
}
