/* The sensors' registers, by the names of their data sheets. */
#ifndef SKETCH_I2C_REGISTERS_H
#define SKETCH_I2C_REGISTERS_H

enum {
    MPU_XA_OFFS = 0x06,
    MPU_XG_OFFS = 0x13,
    MPU_SMPLRT_DIV = 0x19,
    MPU_CONFIG = 0x1A,
    MPU_GYRO_CONFIG = 0x1B,
    MPU_ACCEL_CONFIG = 0x1C,
    MPU_MOT_THR = 0x1F,
    MPU_MOT_DUR = 0x20,
    MPU_INT_PIN_CFG = 0x37,
    MPU_INT_ENABLE = 0x38,
    MPU_INT_STATUS = 0x3A,
    MPU_ACCEL_OUT = 0x3B,
    MPU_TEMP_OUT = 0x41,
    MPU_GYRO_OUT = 0x43,
    MPU_OUT_END = 0x49,
    MPU_SIGNAL_PATH_RESET = 0x68,
    MPU_USER_CTRL = 0x6A,
    MPU_PWR_MGMT_1 = 0x6B,
    MPU_PWR_MGMT_2 = 0x6C,
    MPU_WHO_AM_I = 0x75,

    MPU_IDENTITY = 0x68,
    MPU_SLEEP = 0x40,
    MPU_RESET = 0x80,
};

enum {
    MMA_STATUS = 0x00,
    MMA_OUT = 0x01,
    MMA_OUT_END = 0x07,
    MMA_SYSMOD = 0x0B,
    MMA_WHO_AM_I = 0x0D,
    MMA_XYZ_DATA_CFG = 0x0E,
    MMA_PL_STATUS = 0x10,
    MMA_PL_CFG = 0x11,
    MMA_CTRL_REG1 = 0x2A,
    MMA_CTRL_REG2 = 0x2B,
    MMA_CTRL_REG4 = 0x2D,
    MMA_OFF = 0x2F,

    MMA_IDENTITY = 0x1A,
    MMA_ACTIVE = 0x01,
    MMA_F_READ = 0x02,
    MMA_RESET = 0x40,
    MMA_PL_EN = 0x40,
};

#endif
