/* A piezo disc on an ADC pin. A hit rings as a decaying sine, of which the pin sees the upper half;
 * a read gets the voltage of its instant. Its traced state is the latest hit's uint16_t strength.
 */
#pragma once

#include "sensor_noise.h"

#define PIEZO_HARDEST 4000U /* the ADC clips at HAL_ADC_MAX */

typedef struct {
    uint32_t decay_us; /* to 1/e */
    uint32_t hold_us;  /* the same for a peak-hold circuit, or 0 if there is none */
    uint16_t hz, noise_peak;
} piezo_desc_t;

typedef struct {
    part_t part;
    piezo_desc_t desc;
    uint16_t strength;
    uint64_t hit_us;
    double held; /* by the circuit, when that hit came */
    sensor_noise_t noise;
} piezo_t;

piezo_t *piezo_add(device_t *device, const char *name, uint8_t pin, piezo_desc_t desc);
/* `strength` is what the ADC would read at the first peak. */
void piezo_hit(piezo_t *piezo, uint16_t strength);
uint16_t piezo_sample(piezo_t *piezo, uint64_t time_us);
