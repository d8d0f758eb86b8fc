/* What every call does: it checks its arguments, and charges its cost. */
#pragma once

#include "calls.h"

#define LONG_BLOCK_US 5000U

void note_block(const device_t *device, uint64_t duration_us);

static inline void charge(device_t *device, uint64_t extra_us) {
    if (UNLIKELY(extra_us >= LONG_BLOCK_US)) {
        note_block(device, extra_us);
    }
    device->now_us += device->call_us + extra_us;
    if (extra_us > 0) {
        device->worked_us = device->now_us;
    }
}

/* The firmware must stop. Always false. */
G_GNUC_PRINTF(2, 3) bool refuse_call(device_t *device, const char *format, ...);

static inline bool check_pin(device_t *device, uint8_t pin) {
    return LIKELY(pin < HAL_PIN_COUNT) ||
           refuse_call(device, "pin %u does not exist; the last is %u", pin, HAL_PIN_COUNT - 1);
}

static inline bool check_pointer(device_t *device, const void *pointer, const char *call) {
    return LIKELY(pointer != NULL) || refuse_call(device, "%s() was given a null pointer", call);
}
