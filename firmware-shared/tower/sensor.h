/* Which of a target's readings are hits. */
#ifndef TOWER_SENSOR_H
#define TOWER_SENSOR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t start_ms, length_ms;
} countdown_t;

typedef struct {
    uint16_t trigger;
    uint16_t peak; /* of the latest readings, held long enough to be read */
    countdown_t peak_hold;
    /* Apart, so that being enabled does not let one dart count twice. */
    countdown_t lockout, disabled;
} sensor_t;

/* A peak that is still held may have been counted before the reboot, so it starts a lockout. */
void sensor_start(sensor_t *sensor, uint16_t reading, uint32_t now_ms);
/* True for a hit. */
bool sensor_sample(sensor_t *sensor, uint16_t reading, uint32_t now_ms);
void sensor_set_trigger(sensor_t *sensor, uint32_t trigger);
/* 0 enables it. */
void sensor_disable(sensor_t *sensor, uint32_t length_ms, uint32_t now_ms);
/* Until a hit can count again. */
uint32_t sensor_wait_ms(const sensor_t *sensor, uint32_t now_ms);

#endif
