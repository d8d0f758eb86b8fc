/* An accelerometer and gyroscope in a hand that turns it. Its traced state is an imu_motion_t.
 * Left out: yaw, and any acceleration but gravity. */
#pragma once

#include "sensor_noise.h"

#include <hal/hal.h>

#define IMU_USUAL_NOISE_MG 30

typedef struct {
    double pitch_deg; /* above 0 it points up */
    double roll_deg;  /* above 0 it is rolled to the right */
} attitude_t;

/* A turn at constant speed. */
typedef struct {
    attitude_t from, to;
    uint64_t start_us, duration_us;
} imu_motion_t;

typedef struct {
    part_t part;
    imu_motion_t motion;
    uint16_t noise_peak_mg;
    sensor_noise_t noise;
} imu_t;

imu_t *imu_add(device_t *device, const char *name, uint16_t noise_peak_mg);
/* Starts from wherever it is now. */
void imu_turn(imu_t *imu, attitude_t to, uint64_t duration_us);
hal_imu_t imu_sample(imu_t *imu, uint64_t time_us);
attitude_t imu_attitude_at(const imu_motion_t *motion, uint64_t time_us);
