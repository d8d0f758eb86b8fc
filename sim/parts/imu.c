#include "imu.h"

#include <math.h>

#define RADIANS_PER_DEGREE (G_PI / 180)
#define GYRO_LIMIT_DPS 2000.0 /* an MPU6050's widest range */

imu_t *imu_add(device_t *device, const char *name, uint16_t noise_peak_mg) {
    imu_t *imu = part_add(device, sizeof *imu, PART_IMU, name, NO_PIN);
    imu->noise_peak_mg = noise_peak_mg;
    imu->noise = sensor_noise_of(&imu->part);
    return imu;
}

attitude_t imu_attitude_at(const imu_motion_t *motion, uint64_t time_us) {
    if (time_us >= motion->start_us + motion->duration_us) {
        return motion->to;
    }
    if (time_us <= motion->start_us) {
        return motion->from;
    }
    double done = (double)(time_us - motion->start_us) / (double)motion->duration_us;
    return (attitude_t){
        motion->from.pitch_deg + (motion->to.pitch_deg - motion->from.pitch_deg) * done,
        motion->from.roll_deg + (motion->to.roll_deg - motion->from.roll_deg) * done,
    };
}

void imu_turn(imu_t *imu, attitude_t to, uint64_t duration_us) {
    uint64_t now_us = imu->part.device->world->now_us;
    imu->motion = (imu_motion_t){imu_attitude_at(&imu->motion, now_us), to, now_us, duration_us};
    part_publish(&imu->part, EVENT_INPUT, &imu->motion, sizeof imu->motion);
}

hal_imu_t imu_sample(imu_t *imu, uint64_t time_us) {
    const imu_motion_t *motion = &imu->motion;
    attitude_t attitude = imu_attitude_at(motion, time_us);
    double pitch = attitude.pitch_deg * RADIANS_PER_DEGREE;
    double roll = attitude.roll_deg * RADIANS_PER_DEGREE;
    double gravity[3] = {sin(pitch), cos(pitch) * sin(roll), cos(pitch) * cos(roll)};
    double rate_dps[3] = {0};
    if (time_us < motion->start_us + motion->duration_us) {
        double per_second = 1e6 / (double)motion->duration_us;
        double pitch_dps = (motion->to.pitch_deg - motion->from.pitch_deg) * per_second;
        rate_dps[0] = (motion->to.roll_deg - motion->from.roll_deg) * per_second;
        rate_dps[1] = -pitch_dps * cos(roll);
        rate_dps[2] = pitch_dps * sin(roll);
    }
    hal_imu_t sample;
    for (int axis = 0; axis < 3; axis++) {
        sample.accel_mg[axis] = (int16_t)(lround(gravity[axis] * 1000) +
                                          sensor_noise_next(&imu->noise, imu->noise_peak_mg));
        sample.gyro_dps[axis] =
            (int16_t)lround(CLAMP(rate_dps[axis], -GYRO_LIMIT_DPS, GYRO_LIMIT_DPS));
    }
    return sample;
}
