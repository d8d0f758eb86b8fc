/* An HC-SR04. When its trigger falls it pings, and its echo pin is then high for the sound's way
 * there and back. The part's pin is the trigger, and its traced state the uint16_t distance. */
#pragma once

#include "sensor_noise.h"

#include "base/sonar_echo.h"

#define SONAR_USUAL_MM 500

typedef struct {
    uint8_t echo_pin;
    uint16_t noise_mm;
    chance_t misses;
    bool has_crosstalk; /* it hears the stray echoes of the device's other sonars */
    bool latches;       /* as some clones do: after a miss the pin stays high until power is cut */
} sonar_desc_t;

typedef struct {
    part_t part;
    sonar_desc_t desc;
    uint16_t distance_mm;
    uint64_t rise_us, fall_us; /* of the latest pulse */
    uint64_t stray_us;         /* when its latest ping comes back from elsewhere in the room */
    alarm_t edge;
    sensor_noise_t noise;
} sonar_t;

sonar_t *sonar_add(device_t *device, const char *name, uint8_t trigger_pin, sonar_desc_t desc);
void sonar_set(sonar_t *sonar, uint16_t distance_mm);
/* What an echo of that length stands for. */
uint16_t sonar_distance_mm(uint32_t length_us);

/* ---- Within a device's turn */

/* It ignores a trigger while its pulse is not over. */
void sonar_ping(sonar_t *sonar);
/* NULL if there is none. */
const sonar_t *sonar_with_echo_on(const device_t *device, uint8_t pin);
