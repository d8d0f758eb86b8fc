#include "piezo.h"

#include <hal/hal.h>
#include <math.h>

#define FADED_AFTER 12 /* time constants */

piezo_t *piezo_add(device_t *device, const char *name, uint8_t pin, piezo_desc_t desc) {
    piezo_t *piezo = part_add(device, sizeof *piezo, PART_PIEZO, name, pin);
    piezo->desc = desc;
    piezo->noise = sensor_noise_of(&piezo->part);
    return piezo;
}

static double level_at(const piezo_t *piezo, uint64_t time_us) {
    const piezo_desc_t *desc = &piezo->desc;
    double since_us = (double)(time_us - MIN(time_us, piezo->hit_us));
    double peak_us = 1e6 / 4 / desc->hz;
    if (since_us > peak_us + FADED_AFTER * (double)MAX(desc->decay_us, desc->hold_us)) {
        return 0;
    }
    double wave = piezo->strength * sin(since_us / peak_us * G_PI / 2) *
                  exp(-MAX(since_us - peak_us, 0) / desc->decay_us);
    if (desc->hold_us == 0) {
        return MAX(wave, 0);
    }
    /* The circuit's diode clips as the ADC does. */
    double peak = since_us < peak_us ? 0
                                     : MIN(piezo->strength, HAL_ADC_MAX) *
                                           exp((peak_us - since_us) / desc->hold_us);
    return MAX(MAX(wave, peak), piezo->held * exp(-since_us / desc->hold_us));
}

void piezo_hit(piezo_t *piezo, uint16_t strength) {
    uint64_t now_us = piezo->part.device->world->now_us;
    piezo->held = MIN(level_at(piezo, now_us), HAL_ADC_MAX);
    piezo->hit_us = now_us;
    piezo->strength = strength;
    part_publish(&piezo->part, EVENT_INPUT, &piezo->strength, sizeof piezo->strength);
}

uint16_t piezo_sample(piezo_t *piezo, uint64_t time_us) {
    int32_t value = (int32_t)(level_at(piezo, time_us) + 0.5) +
                    sensor_noise_next(&piezo->noise, piezo->desc.noise_peak);
    return (uint16_t)CLAMP(value, 0, (int32_t)HAL_ADC_MAX);
}
