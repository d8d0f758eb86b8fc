/* A voltage on an ADC pin, such as a knob's. Its traced state is the uint16_t without noise. */
#pragma once

#include "sensor_noise.h"

typedef struct {
    part_t part;
    uint16_t value;
    uint16_t noise_peak;
    sensor_noise_t noise;
} analog_t;

analog_t *analog_add(device_t *device, const char *name, uint8_t pin, uint16_t noise_peak);
void analog_set(analog_t *analog, uint16_t value);
uint16_t analog_sample(analog_t *analog);
