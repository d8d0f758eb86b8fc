/* An MMA8451's registers, over the device's motion sensor. */
#include "i2c_bus.h"
#include "i2c_registers.h"

#include <Arduino.h>

#define ALL_AXES_READY 0x0FU
#define F_SETUP 0x09U
#define FF_MT_CFG 0x15U
#define TRANSIENT_CFG 0x1DU
#define PULSE_CFG 0x21U
#define HPF_OUT 0x10U
#define FLAT_MG 485 /* within 29 degrees of level, it keeps its orientation */

enum {
    IS_BACK = 0x01,
    PORTRAIT_UP = 0x00,
    PORTRAIT_DOWN = 0x02,
    LANDSCAPE_RIGHT = 0x04,
    LANDSCAPE_LEFT = 0x06,
    IS_LOCKED = 0x40
};

void mma8451_reset(i2c_chip_t *chip) {
    memset(chip->registers, 0, MMA8451_REGISTER_COUNT);
    chip->registers[MMA_WHO_AM_I] = MMA_IDENTITY;
}

static void note_what_lacks(uint8_t place, uint8_t value) {
    if (value != 0 && (place == F_SETUP || place == FF_MT_CFG || place == TRANSIENT_CFG ||
                       place == PULSE_CFG || place == MMA_CTRL_REG4)) {
        SKETCH_NOTE(
            "the MMA8451's FIFO, interrupts, and tap and motion detection are not simulated");
    } else if (place == MMA_XYZ_DATA_CFG && (value & HPF_OUT) != 0) {
        SKETCH_NOTE("the MMA8451's high-pass filter is not simulated");
    } else if (place == MMA_CTRL_REG1 && (value & 0x38) != 0) {
        SKETCH_NOTE("the MMA8451 samples at each read, whatever its rate");
    }
}

void mma8451_write(i2c_chip_t *chip, uint8_t value) {
    uint8_t place = chip->pointer++ % MMA8451_REGISTER_COUNT;
    note_what_lacks(place, value);
    if (place == MMA_CTRL_REG2 && (value & MMA_RESET) != 0) {
        mma8451_reset(chip);
    } else if (place >= MMA_XYZ_DATA_CFG && place != MMA_PL_STATUS) {
        chip->registers[place] = value;
    }
}

static uint8_t orientation_of(const int16_t *mg, uint8_t before) {
    uint8_t side = mg[2] < 0 ? IS_BACK : 0;
    if ((int32_t)mg[0] * mg[0] + (int32_t)mg[1] * mg[1] < (int32_t)FLAT_MG * FLAT_MG) {
        return IS_LOCKED | (before & LANDSCAPE_LEFT) | side;
    }
    if (abs(mg[0]) > abs(mg[1])) {
        return side | (mg[0] > 0 ? LANDSCAPE_RIGHT : LANDSCAPE_LEFT);
    }
    return side | (mg[1] > 0 ? PORTRAIT_DOWN : PORTRAIT_UP);
}

static void take_sample(uint8_t *registers) {
    hal_imu_t sample;
    hal_imu_read(&sample);
    int32_t counts_per_g = 16384 >> (registers[MMA_XYZ_DATA_CFG] & 3);
    for (size_t axis = 0; axis < 3; axis++) {
        uint8_t *out = registers + MMA_OUT + 2 * axis;
        int32_t mg = sample.accel_mg[axis] + 2 * (int8_t)registers[MMA_OFF + axis];
        i2c_put_word(out, mg * counts_per_g / 1000);
        out[1] &= 0xFC; /* it has 14 bits */
    }
    if ((registers[MMA_PL_CFG] & MMA_PL_EN) != 0) {
        registers[MMA_PL_STATUS] = orientation_of(sample.accel_mg, registers[MMA_PL_STATUS]);
    }
}

void mma8451_read(i2c_chip_t *chip, uint8_t *bytes, uint8_t count) {
    uint8_t *registers = chip->registers;
    bool is_active = (registers[MMA_CTRL_REG1] & MMA_ACTIVE) != 0;
    bool is_fast = (registers[MMA_CTRL_REG1] & MMA_F_READ) != 0;
    registers[MMA_SYSMOD] = is_active;
    registers[MMA_STATUS] = is_active ? ALL_AXES_READY : 0;
    if (chip->pointer < MMA_OUT_END || chip->pointer == MMA_PL_STATUS) {
        if (is_active) {
            take_sample(registers);
        } else {
            SKETCH_NOTE("the MMA8451 measures nothing in standby; register 0x2A starts it");
        }
    }
    /* The pointer goes round the status and the axes, and a fast read skips their low bytes. */
    while (count-- > 0) {
        uint8_t place = chip->pointer % MMA8451_REGISTER_COUNT;
        *bytes++ = registers[place];
        bool is_axis = place >= MMA_OUT && place < MMA_OUT_END;
        place += is_axis && is_fast ? 2 : 1;
        chip->pointer = is_axis && place >= MMA_OUT_END ? MMA_STATUS : place;
    }
}
