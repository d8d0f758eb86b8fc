/* An HC-SR04's timing, for the simulated part and for the one on an emulated board. */
#pragma once

#include <stdint.h>

#define SONAR_FARTHEST_MM 4000U  /* from farther no echo comes */
#define SONAR_RISE_AFTER_US 468U /* from the trigger's fall to the start of the pulse */
#define SONAR_NO_ECHO_US 38000U

/* The length of the pulse. */
static inline uint32_t sonar_echo_us(uint32_t distance_mm) {
    const uint32_t nanometres_per_us = 171500; /* half the speed of sound */
    if (distance_mm > SONAR_FARTHEST_MM) {
        return SONAR_NO_ECHO_US;
    }
    return ((distance_mm > 0 ? distance_mm : 1) * 1000000 + nanometres_per_us / 2) /
           nanometres_per_us;
}
