/* A HAL call that comes as its number and plain values: over the wire, or from the chip engine. */
#pragma once

#include "world/device.h"

typedef struct {
    uint8_t number; /* a WIRE_CALL_ */
    uint32_t a, b;
    const void *in;
    uint32_t size;
    void *out; /* with room for `capacity` bytes, and for a hal_imu_t */
    uint16_t capacity;
    /* Filled in: */
    uint32_t result, extra, returned_size;
} numbered_call_t;

/* False if there is no such call. */
bool call_numbered(device_t *device, numbered_call_t *call);
/* With the numbers of WIRE_WAITS. */
void call_wait_numbered(device_t *device, uint32_t a, uint32_t b);
/* For a WIRE_CAUSE_. */
const char *cause_in_words(uint32_t cause);
