#include "analog.h"

#include <hal/hal.h>

analog_t *analog_add(device_t *device, const char *name, uint8_t pin, uint16_t noise_peak) {
    analog_t *analog = part_add(device, sizeof *analog, PART_ANALOG, name, pin);
    analog->noise_peak = noise_peak;
    analog->noise = sensor_noise_of(&analog->part);
    device_drive_pin(device, pin, false);
    return analog;
}

void analog_set(analog_t *analog, uint16_t value) {
    bool high = value > HAL_ADC_MAX / 2;
    if (high != (analog->value > HAL_ADC_MAX / 2)) {
        device_drive_pin(analog->part.device, analog->part.pin, high);
    }
    analog->value = value;
    part_publish(&analog->part, EVENT_INPUT, &analog->value, sizeof analog->value);
}

uint16_t analog_sample(analog_t *analog) {
    int32_t value = analog->value + sensor_noise_next(&analog->noise, analog->noise_peak);
    return (uint16_t)CLAMP(value, 0, (int32_t)HAL_ADC_MAX);
}
