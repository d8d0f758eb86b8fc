/* A hobby servo. Its traced state is the uint16_t angle that it was told. Left out: its speed. */
#pragma once

#include "world/device.h"

typedef struct {
    part_t part;
    uint16_t degrees;
} servo_t;

servo_t *servo_add(device_t *device, const char *name, uint8_t pin);
void servo_turn(servo_t *servo, uint8_t degrees);
