/* An MPU6050's registers, over the device's motion sensor. */
#include "i2c_bus.h"
#include "i2c_registers.h"

#include <string.h>

#define DATA_READY 0x01U
#define ROOM_TEMPERATURE (-3920) /* 25 degrees */

void mpu6050_reset(i2c_chip_t *chip) {
    memset(chip->registers, 0, MPU6050_REGISTER_COUNT);
    chip->registers[MPU_PWR_MGMT_1] = MPU_SLEEP;
    chip->registers[MPU_WHO_AM_I] = MPU_IDENTITY;
}

static void note_what_lacks(uint8_t place, uint8_t value) {
    if ((place == MPU_CONFIG || place == MPU_ACCEL_CONFIG) && (value & 0x07) != 0) {
        SKETCH_NOTE("the MPU6050's filters are not simulated: its noise is that of the imu part");
    } else if ((place == MPU_SMPLRT_DIV && value != 0) || (place == MPU_PWR_MGMT_2 && value != 0) ||
               (place == MPU_PWR_MGMT_1 && (value & 0x20) != 0)) {
        SKETCH_NOTE("the MPU6050 samples all its axes at each read, whatever its rate");
    } else if ((place == MPU_GYRO_CONFIG || place == MPU_ACCEL_CONFIG) && (value & 0xE0) != 0) {
        SKETCH_NOTE("the MPU6050's self-test is not simulated");
    } else if (place == MPU_INT_ENABLE && value != 0) {
        SKETCH_NOTE("the MPU6050's interrupt pin and motion detection are not simulated");
    } else if (place == MPU_USER_CTRL && (value & 0xE0) != 0) {
        SKETCH_NOTE("the MPU6050's DMP, FIFO and second bus are not simulated");
    }
}

void mpu6050_write(i2c_chip_t *chip, uint8_t value) {
    uint8_t place = chip->pointer++ % MPU6050_REGISTER_COUNT;
    note_what_lacks(place, value);
    if (place == MPU_PWR_MGMT_1 && (value & MPU_RESET) != 0) {
        mpu6050_reset(chip);
    } else if (place == MPU_USER_CTRL) {
        chip->registers[place] = value & 0xF0; /* the rest are resets, which clear themselves */
    } else if (place < MPU_INT_STATUS || (place > MPU_SIGNAL_PATH_RESET && place < 0x72)) {
        chip->registers[place] = value;
    }
}

/* In counts of the finest range, before the chosen one divides them. An offset counts 8 of those
 * for acceleration, and 4 for rotation. */
static void take_sample(uint8_t *registers) {
    hal_imu_t sample;
    hal_imu_read(&sample);
    int32_t accel_step = 1 << (registers[MPU_ACCEL_CONFIG] >> 3 & 3);
    int32_t gyro_step = 1 << (registers[MPU_GYRO_CONFIG] >> 3 & 3);
    for (size_t axis = 0; axis < 3; axis++) {
        uint8_t *at = registers + 2 * axis;
        int32_t accel = (int32_t)sample.accel_mg[axis] * 16384 / 1000 +
                        (int32_t)i2c_word_at(at + MPU_XA_OFFS) * 8;
        int32_t gyro =
            (int32_t)sample.gyro_dps[axis] * 131 + (int32_t)i2c_word_at(at + MPU_XG_OFFS) * 4;
        i2c_put_word(at + MPU_ACCEL_OUT, accel / accel_step);
        i2c_put_word(at + MPU_GYRO_OUT, gyro / gyro_step);
    }
    i2c_put_word(registers + MPU_TEMP_OUT, ROOM_TEMPERATURE);
}

void mpu6050_read(i2c_chip_t *chip, uint8_t *bytes, uint8_t count) {
    bool is_awake = (chip->registers[MPU_PWR_MGMT_1] & MPU_SLEEP) == 0;
    chip->registers[MPU_INT_STATUS] = is_awake ? DATA_READY : 0;
    if (chip->pointer < MPU_OUT_END && chip->pointer + count > MPU_ACCEL_OUT) {
        if (is_awake) {
            take_sample(chip->registers);
        } else {
            SKETCH_NOTE("the MPU6050 measures nothing while it sleeps; register 0x6B wakes it");
        }
    }
    while (count-- > 0) {
        *bytes++ = chip->registers[chip->pointer++ % MPU6050_REGISTER_COUNT];
    }
}
