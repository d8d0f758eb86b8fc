/* A mark: 38 kHz on any pin, lit for a third of the time. It takes no timer, and interrupts go on.
 */
#ifndef HEXBENCH_CARRIER_H
#define HEXBENCH_CARRIER_H

#include "../port/port.h"

namespace hexbench_carrier {

const uint32_t CARRIER_HZ = 38000;

static inline uint16_t periods_in(uint16_t length_us) {
    const uint32_t PER_65536_US = CARRIER_HZ * 65536 / 1000000;
    return (uint16_t)((length_us * PER_65536_US + 0x8000) >> 16);
}

#ifdef __AVR__
/* Writing to a pin's input register turns it over, in one step that no interrupt can split. */
static void shine(uint8_t pin, uint16_t length_us) {
    const uint32_t PERIOD_CYCLES = F_CPU / CARRIER_HZ;
    const uint32_t LIT_CYCLES = PERIOD_CYCLES / 3;
    const uint8_t LOOP_CYCLES = 8;
    volatile uint8_t *input = portInputRegister(digitalPinToPort(pin));
    uint8_t mask = digitalPinToBitMask(pin);
    for (uint16_t left = periods_in(length_us); left > 0; left--) {
        *input = mask;
        __builtin_avr_delay_cycles(LIT_CYCLES);
        *input = mask;
        __builtin_avr_delay_cycles(PERIOD_CYCLES - LIT_CYCLES - LOOP_CYCLES);
    }
}

#else
static void shine(uint8_t pin, uint16_t length_us) {
    uint32_t period_cycles = ESP.getCpuFreqMHz() * 1000000U / CARRIER_HZ;
    uint32_t start = ESP.getCycleCount();
    for (uint16_t left = periods_in(length_us); left > 0; left--, start += period_cycles) {
        digitalWrite(pin, HIGH);
        while (ESP.getCycleCount() - start < period_cycles / 3) {
        }
        digitalWrite(pin, LOW);
        while (ESP.getCycleCount() - start < period_cycles) {
        }
    }
}
#endif

/* Interrupts lengthen periods, so the end of a long mark is measured anew. */
static void shine_until(uint8_t pin, uint32_t end_us) {
    const int32_t SHORT_US = 1000;
    int32_t left_us = (int32_t)(end_us - micros());
    if (left_us > SHORT_US) {
        shine(pin, (uint16_t)(left_us - (left_us >> 3)));
        left_us = (int32_t)(end_us - micros());
    }
    if (left_us > 0) {
        shine(pin, (uint16_t)left_us);
    }
}

} // namespace hexbench_carrier

#endif
