#define SKETCH_WITHOUT_STD
#include "CharacterLcd.h"

#define POWER_UP_US 60000U
#define CLEAR_US 2000U

void CharacterLcd::begin(uint8_t columns, uint8_t rows, uint8_t font) {
    if (font != LCD_5x8DOTS) {
        SKETCH_NOTE("an LCD's letters are 5 by 8 dots here");
    }
    hd44780_begin(&lcd, columns, rows);
    sketch_busy_us(POWER_UP_US);
}

void CharacterLcd::command(uint8_t byte) {
    if (transfer()) {
        hd44780_command(&lcd, byte);
        sketch_busy_us(byte < LCD_ENTRYMODESET ? CLEAR_US : 0);
    }
}

size_t CharacterLcd::write(uint8_t byte) {
    if (transfer()) {
        hd44780_write(&lcd, byte);
    }
    return 1;
}

void CharacterLcd::createChar(uint8_t number, const uint8_t *rows) {
    command(LCD_SETCGRAMADDR | number % 8 * 8);
    for (int y = 0; y < 8; y++) {
        write(rows[y]);
    }
}
