/* An HC-SR04's timing, for the simulated part and for the one on an emulated board. */
#pragma once

#include <stdint.h>

#define SONAR_FARTHEST_MM 4000U  /* from farther no echo comes */
#define SONAR_RISE_AFTER_US 468U /* from the trigger's fall to the start of the pulse */
#define SONAR_NO_ECHO_US 38000U
#define SONAR_NANOMETRES_PER_US 171500U /* half the speed of sound */

/* The length of the pulse. */
static inline uint32_t sonar_echo_us(uint32_t distance_mm) {
    if (distance_mm > SONAR_FARTHEST_MM) {
        return SONAR_NO_ECHO_US;
    }
    return ((distance_mm > 0 ? distance_mm : 1) * 1000000 + SONAR_NANOMETRES_PER_US / 2) /
           SONAR_NANOMETRES_PER_US;
}
