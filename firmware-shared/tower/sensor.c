#include "sensor.h"

#include "protocol.h"

#include <hal/hal.h>

#define PEAK_HOLD_MS 1500U
#define LOUDEST_NOISE 50U

static uint32_t left_ms(countdown_t countdown, uint32_t now_ms) {
    uint32_t passed_ms = now_ms - countdown.start_ms;
    return passed_ms < countdown.length_ms ? countdown.length_ms - passed_ms : 0;
}

void sensor_start(sensor_t *sensor, uint16_t reading, uint32_t now_ms) {
    *sensor = (sensor_t){.trigger = TOWER_FIRST_TRIGGER,
                         .lockout = {now_ms, reading > LOUDEST_NOISE ? TOWER_LOCKOUT_MS : 0}};
}

bool sensor_sample(sensor_t *sensor, uint16_t reading, uint32_t now_ms) {
    if (reading > sensor->peak || left_ms(sensor->peak_hold, now_ms) == 0) {
        sensor->peak = reading;
        sensor->peak_hold = (countdown_t){now_ms, PEAK_HOLD_MS};
    }
    if (sensor_wait_ms(sensor, now_ms) > 0) {
        return false;
    }
    /* Neither may come back when the clock has wrapped. */
    bool is_hit = reading > sensor->trigger;
    sensor->disabled.length_ms = 0;
    sensor->lockout = (countdown_t){now_ms, is_hit ? TOWER_LOCKOUT_MS : 0};
    return is_hit;
}

void sensor_set_trigger(sensor_t *sensor, uint32_t trigger) {
    sensor->trigger = (uint16_t)(trigger < HAL_ADC_MAX ? trigger : HAL_ADC_MAX);
}

void sensor_disable(sensor_t *sensor, uint32_t length_ms, uint32_t now_ms) {
    sensor->disabled = (countdown_t){now_ms, length_ms};
}

uint32_t sensor_wait_ms(const sensor_t *sensor, uint32_t now_ms) {
    uint32_t lockout_ms = left_ms(sensor->lockout, now_ms);
    uint32_t disabled_ms = left_ms(sensor->disabled, now_ms);
    return lockout_ms > disabled_ms ? lockout_ms : disabled_ms;
}
