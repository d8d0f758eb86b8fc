/* The calls that LiquidCrystal and LiquidCrystal_I2C have in common. */
#ifndef SKETCH_CHARACTERLCD_H
#define SKETCH_CHARACTERLCD_H

#include "hd44780.h"

#include <Arduino.h>

class CharacterLcd : public Print {
  public:
    ~CharacterLcd() {
        hd44780_end(&lcd);
    }

    void begin(uint8_t columns, uint8_t rows, uint8_t font = LCD_5x8DOTS);
    void command(uint8_t byte);
    size_t write(uint8_t byte) override;
    using Print::write;
    void createChar(uint8_t number, const uint8_t *rows);
    void createChar(uint8_t number, const char *rows) {
        createChar(number, (const uint8_t *)rows);
    }
    void setCursor(uint8_t column, uint8_t row) {
        command(LCD_SETDDRAMADDR | (lcd.rows > 0 ? hd44780_address(&lcd, column, row) : column));
    }
    void clear() {
        command(LCD_CLEARDISPLAY);
    }
    void home() {
        command(LCD_RETURNHOME);
    }
    void scrollDisplayLeft() {
        command(LCD_CURSORSHIFT | LCD_DISPLAYMOVE);
    }
    void scrollDisplayRight() {
        command(LCD_CURSORSHIFT | LCD_DISPLAYMOVE | LCD_MOVERIGHT);
    }

#define SKETCH_LCD_SWITCH(on, off, kind, bits, flag)                                               \
    void on() {                                                                                    \
        command((kind) | lcd.bits | (flag));                                                       \
    }                                                                                              \
    void off() {                                                                                   \
        command((kind) | (lcd.bits & ~(flag)));                                                    \
    }
    // clang-format off
    SKETCH_LCD_SWITCH(display, noDisplay, LCD_DISPLAYCONTROL, control, LCD_DISPLAYON)
    SKETCH_LCD_SWITCH(cursor, noCursor, LCD_DISPLAYCONTROL, control, LCD_CURSORON)
    SKETCH_LCD_SWITCH(blink, noBlink, LCD_DISPLAYCONTROL, control, LCD_BLINKON)
    SKETCH_LCD_SWITCH(leftToRight, rightToLeft, LCD_ENTRYMODESET, entry, LCD_ENTRYLEFT)
    SKETCH_LCD_SWITCH(autoscroll, noAutoscroll, LCD_ENTRYMODESET, entry, LCD_ENTRYSHIFTINCREMENT)
    // clang-format on

  protected:
    /* Takes as long as sending a byte. False if the LCD cannot take it. */
    virtual bool transfer() = 0;
    bool hasBegun() const {
        return lcd.rows > 0;
    }

  private:
    hd44780_t lcd = {};
};

#endif
