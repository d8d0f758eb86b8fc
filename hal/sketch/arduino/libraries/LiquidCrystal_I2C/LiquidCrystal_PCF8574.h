/* Another library for the same I2C expander. */
#ifndef SKETCH_LIQUIDCRYSTAL_PCF8574_H
#define SKETCH_LIQUIDCRYSTAL_PCF8574_H

#include "LiquidCrystal_I2C.h"

class LiquidCrystal_PCF8574 : public LiquidCrystal_I2C {
  public:
    explicit LiquidCrystal_PCF8574(uint8_t address = 0x27) : LiquidCrystal_I2C(address) {
    }

    void begin(uint8_t columns, uint8_t rows, TwoWire & = Wire) {
        LiquidCrystal_I2C::begin(columns, rows);
    }
};

#endif
