/* Several libraries have this name. This takes the constructors and starts of the common three. */
#ifndef SKETCH_LIQUIDCRYSTAL_I2C_H
#define SKETCH_LIQUIDCRYSTAL_I2C_H

#include <CharacterLcd.h>
#include <Wire.h>

enum t_backlightPol {
    POSITIVE,
    NEGATIVE
};

class LiquidCrystal_I2C : public CharacterLcd {
  public:
    LiquidCrystal_I2C(uint8_t address, uint8_t columns = 16, uint8_t rows = 2,
                      uint8_t font = LCD_5x8DOTS)
        : columnCount(columns), rowCount(rows), fontKind(font) {
        i2c_add_display(address);
    }
    /* With the expander's pins. */
    LiquidCrystal_I2C(uint8_t address, uint8_t, uint8_t, uint8_t, uint8_t, uint8_t, uint8_t,
                      uint8_t, uint8_t = 0, t_backlightPol = POSITIVE)
        : LiquidCrystal_I2C(address) {
    }

    void begin(uint8_t columns, uint8_t rows, uint8_t font = LCD_5x8DOTS) {
        Wire.begin();
        CharacterLcd::begin(columns, rows, font);
    }
    void begin() {
        begin(columnCount, rowCount, fontKind);
    }
    void init() {
        begin();
    }

    void setBacklight(uint8_t level) {
        isLit = level != 0;
        if (!isLit) {
            SKETCH_NOTE("an LCD's backlight is always shown as on");
        }
        i2c_spend(2, i2c_clock());
    }
    void backlight() {
        setBacklight(HIGH);
    }
    void noBacklight() {
        setBacklight(LOW);
    }
    bool getBacklight() const {
        return isLit;
    }
    void printstr(const char *text) {
        print(text);
    }

  private:
    /* Each half of a byte is three writes to the expander. */
    static const unsigned BUS_BYTES = 12;

    bool transfer() override {
        if (!hasBegun()) {
            SKETCH_NOTE("the LCD shows nothing before its init() or begin()");
        }
        i2c_spend(BUS_BYTES, i2c_clock());
        return hasBegun();
    }

    uint8_t columnCount, rowCount, fontKind;
    bool isLit = true;
};

#endif
