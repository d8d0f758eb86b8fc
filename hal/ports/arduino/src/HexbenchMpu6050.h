/* hal_imu_read() from an MPU6050 on I2C, mounted with its X forward and its Z up. */
#ifndef HEXBENCH_MPU6050_H
#define HEXBENCH_MPU6050_H

#include "Hexbench.h"
#include "port/i2c.h"

#ifndef HEXBENCH_MPU6050_ADDRESS
#define HEXBENCH_MPU6050_ADDRESS 0x68
#endif

// NOLINTBEGIN(misc-definitions-in-headers): a sketch chooses its drivers by including them
namespace hexbench_mpu6050 {

const uint8_t ADDRESS = HEXBENCH_MPU6050_ADDRESS;
const uint8_t GYRO_RANGE = 0x1B, ACCEL_RANGE = 0x1C, SAMPLE = 0x3B, POWER = 0x6B;
const uint8_t WIDEST = 0x18; /* 16 g at 2048 counts each, and 2000 degrees a second at 16.4 */
const uint8_t SAMPLE_BYTES = 14;
const uint8_t WAKE_MS = 40;

static bool set(uint8_t place, uint8_t value) {
    return hexbench_i2c::write(ADDRESS, place, &value, 1);
}

/* Its identity is not asked for: many modules hold a near relative, which answers otherwise. */
static bool wake(void) {
    if (!set(POWER, 0) || !set(GYRO_RANGE, WIDEST) || !set(ACCEL_RANGE, WIDEST)) {
        return false;
    }
    delay(WAKE_MS);
    return true;
}

static bool fetch(int16_t *counts) {
    uint8_t bytes[SAMPLE_BYTES];
    if (!hexbench_i2c::read(ADDRESS, SAMPLE, bytes, SAMPLE_BYTES)) {
        return false;
    }
    bool has_any = false;
    for (uint8_t i = 0; i < SAMPLE_BYTES; i += 2) {
        counts[i / 2] = (int16_t)((uint16_t)bytes[i] << 8 | bytes[i + 1]);
        has_any |= counts[i / 2] != 0;
    }
    /* After a dip in its supply it is asleep again, and even its temperature reads 0. */
    return has_any;
}

} // namespace hexbench_mpu6050

bool hexbench_has_imu(void) {
    return true;
}

bool board_imu_read(hal_imu_t *sample) {
    static bool has_bus, is_awake;
    if (!has_bus) {
        hexbench_i2c::start_bus();
        has_bus = true;
    }
    int16_t counts[hexbench_mpu6050::SAMPLE_BYTES / 2];
    is_awake = (is_awake || hexbench_mpu6050::wake()) && hexbench_mpu6050::fetch(counts);
    for (uint8_t axis = 0; is_awake && axis < 3; axis++) {
        sample->accel_mg[axis] = (int16_t)((int32_t)counts[axis] * 1000 / 2048);
        sample->gyro_dps[axis] = (int16_t)((int32_t)counts[4 + axis] * 10 / 164);
    }
    return is_awake;
}
// NOLINTEND(misc-definitions-in-headers)

#endif
