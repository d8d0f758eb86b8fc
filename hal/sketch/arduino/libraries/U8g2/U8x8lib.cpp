#define SKETCH_WITHOUT_STD
#include "U8x8lib.h"

#include <Wire.h>

#define USUAL_ADDRESS 0x3C

U8Display::U8Display(uint8_t width, uint8_t height, uint8_t heldRows, U8Bus itsBus) : bus(itsBus) {
    oled.width = width;
    oled.height = height;
    oled.row_count = heldRows;
    setI2CAddress(2 * USUAL_ADDRESS);
}

void U8Display::setI2CAddress(uint8_t doubled) {
    if (bus == U8_HW_I2C) {
        i2c_add_display(doubled / 2);
    }
}

bool U8Display::begin() {
    if (bus == U8_HW_I2C) {
        Wire.begin();
    }
    if (!oled_begin(&oled)) {
        SKETCH_FAIL("there is no memory left for the display's picture");
    }
    oled.is_off = false;
    clearDisplay();
    return true;
}

/* Users report 50 to 60 ms for 1,024 bytes on I2C, and 440 to 583 ms with it done in software. */
void U8Display::send(uint8_t row, uint8_t x, uint8_t count) {
    sketch_offer_yield();
    if (bus == U8_HW_I2C) {
        i2c_spend(count * 9 / 4, busHz);
    } else {
        sketch_busy_us((uint32_t)count * (bus == U8_SW_I2C ? 480 : bus == U8_4W_SW_SPI ? 9 : 2));
    }
    oled_send(&oled, row, x, count);
}

void U8Display::clearDisplay() {
    oled_clear_bits(&oled);
    oled_clear_letters(&oled);
    for (uint8_t row = 0; row < oled.height / 8; row++) {
        oled.first_row = row;
        send(row, 0, oled.width);
    }
    oled.first_row = 0;
}

void U8Display::setPowerSave(uint8_t isOff) {
    if (oled.is_off == (isOff != 0)) {
        return;
    }
    oled.is_off = isOff != 0;
    if (!oled.is_off && oled.row_count < oled.height / 8) {
        SKETCH_NOTE("without a full buffer, a display that wakes is blank until it is drawn again");
        oled_clear_letters(&oled);
        return;
    }
    for (uint8_t row = 0; row < oled.height / 8; row++) {
        oled_send(&oled, row, 0, oled.width);
    }
}

void U8Display::setContrast(uint8_t contrast) {
    if (contrast != UINT8_MAX) {
        SKETCH_NOTE("an OLED is always shown at full contrast");
    }
}

void U8Display::setFlipMode(uint8_t isFlipped) {
    if (isFlipped != 0) {
        SKETCH_NOTE("a flipped display is taken to be mounted upside down, and is shown upright");
    }
}

void U8Display::setFont(const uint8_t *metrics) {
    SKETCH_NOTE("each U8g2 font is shown as hexbench's own, at about its size");
    font = metrics;
}

bool U8Display::hasFont() const {
    if (font == nullptr) {
        SKETCH_NOTE("U8g2 draws no text before setFont()");
    }
    return font != nullptr;
}

bool U8Display::decode(uint8_t byte, uint16_t *letter, uint8_t *missing) {
    if (byte >= 0xC0) {
        *missing = byte >= 0xF0 ? 3 : byte >= 0xE0 ? 2 : 1;
        *letter = byte & 0x3F >> *missing;
    } else if (byte >= 0x80 && *missing > 0) {
        *letter = (uint16_t)(*letter << 6 | (byte & 0x3F));
        --*missing;
    } else {
        *letter = byte;
        *missing = 0;
    }
    return *missing == 0;
}

uint8_t U8Display::glyphOf(uint16_t letter) {
    return glyph_is_ascii(letter) ? (uint8_t)letter
           : letter == 0xB0       ? (uint8_t)GLYPH_DEGREE
                                  : (uint8_t)GLYPH_UNKNOWN;
}

/* ---- U8X8 */

void U8X8::clearLine(uint8_t row) {
    if (row < getRows()) {
        oled.first_row = row;
        oled_fill(&oled, 0, 8 * row, oled.width, 8, OLED_DARK);
        send(row, 0, oled.width);
    }
}

void U8X8::drawLetter(int column, int row, uint16_t letter, int across, int down) {
    int x = 8 * column;
    int width = x + 8 * across > oled.width ? oled.width - x : 8 * across;
    pen_t pen = {oled_fill, &oled, (uint16_t)(isInverse ? OLED_DARK : OLED_LIT)};
    for (int line = row; hasFont() && width > 0 && line < row + down && line < getRows(); line++) {
        oled.first_row = (uint8_t)line;
        oled_fill(&oled, x, 8 * line, width, 8, isInverse ? OLED_LIT : OLED_DARK);
        pen_glyph(&pen, x + across, 8 * row, glyphOf(letter), (int)GLYPH_WIDTH * across,
                  (int)GLYPH_ASCENT * down);
        oled_note_letter(&oled, x, 8 * row, width, letter, false);
        send((uint8_t)line, (uint8_t)x, (uint8_t)width);
    }
}

uint8_t U8X8::drawText(int column, int row, const char *text, int across, int down, bool isUtf8) {
    uint8_t count = 0;
    uint8_t missing = 0;
    for (uint16_t letter = 0; *text != '\0' && *text != '\n'; text++) {
        if (!isUtf8 || decode((uint8_t)*text, &letter, &missing)) {
            drawLetter(column + across * count++, row, isUtf8 ? letter : (uint8_t)*text, across,
                       down);
        }
    }
    return count;
}

size_t U8X8::write(uint8_t letter) {
    if (letter == '\n') {
        setCursor(0, ty + 1);
    } else if (letter != '\r') {
        drawLetter((uint8_t)tx++, (uint8_t)ty, letter, 1, 1);
    }
    return 1;
}
