/* The one I2C bus, and the chips on it. */
#ifndef SKETCH_I2C_BUS_H
#define SKETCH_I2C_BUS_H

#include <sketch_core.h>

#ifdef __cplusplus
extern "C" {
#endif

void i2c_set_clock(uint32_t hz);
uint32_t i2c_clock(void);
/* Blocks for as long as that many bytes take. */
void i2c_spend(uint16_t bytes, uint32_t hz);
/* A display's library says where its display answers. It makes no HAL call. */
void i2c_add_display(uint8_t address);
/* Both block, and return whether anything answered. */
bool i2c_write(uint8_t address, const uint8_t *bytes, uint8_t count, bool stops);
bool i2c_read(uint8_t address, uint8_t *bytes, uint8_t count);

/* A sensor with registers. A write's first byte chooses the register. */
typedef struct {
    uint8_t *registers; /* made at the first use, since an Uno has little room */
    uint8_t pointer;
} i2c_chip_t;

#define MPU6050_REGISTER_COUNT 0x80U
#define MMA8451_REGISTER_COUNT 0x40U

void mpu6050_reset(i2c_chip_t *chip);
void mpu6050_write(i2c_chip_t *chip, uint8_t value);
void mpu6050_read(i2c_chip_t *chip, uint8_t *bytes, uint8_t count);
void mma8451_reset(i2c_chip_t *chip);
void mma8451_write(i2c_chip_t *chip, uint8_t value);
void mma8451_read(i2c_chip_t *chip, uint8_t *bytes, uint8_t count);

/* Both sensors put the high byte first, and stop at the ends of their range. */
static inline int16_t i2c_word_at(const uint8_t *bytes) {
    return (int16_t)((unsigned)bytes[0] << 8 | bytes[1]);
}

static inline void i2c_put_word(uint8_t *bytes, int32_t value) {
    uint16_t bits = (uint16_t)(value < INT16_MIN   ? INT16_MIN
                               : value > INT16_MAX ? INT16_MAX
                                                   : value);
    bytes[0] = (uint8_t)(bits >> 8);
    bytes[1] = (uint8_t)bits;
}

#ifdef __cplusplus
}
#endif

#endif
