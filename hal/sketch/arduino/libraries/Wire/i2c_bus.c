#include "i2c_bus.h"

#include <Arduino.h>

#define BYTE_CLOCKS 9U
#define LEAST_HZ 1000U
#define NO_ADDRESS 0xFFU

/* Each answers with its address pin either way. */
#define IS_MPU6050(address) ((address) >> 1 == 0x68 >> 1)
#define IS_MMA8451(address) ((address) >> 1 == 0x1C >> 1)

static uint32_t clock_hz = 100000;
static uint8_t display_address = NO_ADDRESS;
static i2c_chip_t mpu6050, mma8451;

void i2c_set_clock(uint32_t hz) {
    clock_hz = max(hz, LEAST_HZ);
}

uint32_t i2c_clock(void) {
    return clock_hz;
}

static uint32_t time_of(uint16_t bytes, uint32_t hz) {
    return (uint32_t)bytes * BYTE_CLOCKS * 1000 / (max(hz, LEAST_HZ) / 1000);
}

void i2c_spend(uint16_t bytes, uint32_t hz) {
    sketch_busy_us(time_of(bytes, hz));
}

void i2c_add_display(uint8_t address) {
    display_address = address;
}

static i2c_chip_t *sensor_at(uint8_t address) {
    bool is_mpu = IS_MPU6050(address);
    i2c_chip_t *chip = is_mpu ? &mpu6050 : IS_MMA8451(address) ? &mma8451 : NULL;
    if (chip != NULL && chip->registers == NULL) {
        chip->registers = malloc(is_mpu ? MPU6050_REGISTER_COUNT : MMA8451_REGISTER_COUNT);
        if (chip->registers == NULL) {
            SKETCH_FAIL("hexbench has no memory left for the sensor's registers; try --on native");
        }
        (is_mpu ? mpu6050_reset : mma8451_reset)(chip);
        hal_expect_part(HAL_PART_IMU, 0, 0, 0);
    }
    return chip;
}

static bool answers(uint8_t address, uint8_t count) {
    bool is_there = IS_MPU6050(address) || IS_MMA8451(address) || address == display_address;
    if (!is_there) {
        SKETCH_NOTE("nothing answers on I2C but an MPU6050 at 0x68 or 0x69, an MMA8451 at 0x1C or "
                    "0x1D, and a library's display");
    } else if (address == display_address && count > 0) {
        SKETCH_NOTE("a display is drawn on only through its library, not through Wire");
    }
    i2c_spend(1, clock_hz);
    return is_there;
}

bool i2c_write(uint8_t address, const uint8_t *bytes, uint8_t count, bool stops) {
    if (!answers(address, count)) {
        return false;
    }
    i2c_spend(count, clock_hz);
    i2c_chip_t *chip = count > 0 ? sensor_at(address) : NULL;
    if (chip != NULL) {
        chip->pointer = bytes[0];
        for (uint8_t i = 1; i < count; i++) {
            (chip == &mpu6050 ? mpu6050_write : mma8451_write)(chip, bytes[i]);
        }
    }
    if (stops) {
        mma8451.pointer = 0; /* which is why it needs a repeated start */
    }
    return true;
}

bool i2c_read(uint8_t address, uint8_t *bytes, uint8_t count) {
    if (!answers(address, count)) {
        return false;
    }
    i2c_chip_t *chip = sensor_at(address);
    uint32_t start_us = hal_micros();
    memset(bytes, 0xFF, count);
    if (chip != NULL) {
        (chip == &mpu6050 ? mpu6050_read : mma8451_read)(chip, bytes, count);
    }
    mma8451.pointer = 0;
    /* A sample has cost some of the time already. */
    uint32_t passed_us = hal_micros() - start_us;
    uint32_t whole_us = time_of(count, clock_hz);
    sketch_busy_us(whole_us - min(passed_us, whole_us));
    return true;
}
