#define SKETCH_WITHOUT_STD
#include "Adafruit_SSD1306.h"

#define USUAL_ADDRESS 0x3C
#define SETUP_BYTES 40
#define ROW_EXTRA_BYTES 8

Adafruit_SSD1306::Adafruit_SSD1306(uint8_t width, uint8_t height, TwoWire *port, int8_t,
                                   uint32_t hzDuring, uint32_t hzAfter)
    : Adafruit_GFX(width, height), wire(port), busyHz(hzDuring), idleHz(hzAfter) {
    oled.width = width;
    oled.row_count = (uint8_t)((height + 7) / 8);
    oled.height = oled.row_count * 8;
    if (wire != nullptr) {
        i2c_add_display(USUAL_ADDRESS);
    }
}

/* As the real one does, it leaves the bus at its own speed. */
void Adafruit_SSD1306::spend(uint16_t bytes) const {
    sketch_offer_yield();
    i2c_spend(bytes, busyHz);
    if (wire != nullptr) {
        wire->setClock(idleHz);
    }
}

bool Adafruit_SSD1306::begin(uint8_t, uint8_t address, bool, bool beginsWire) {
    if (wire != nullptr && beginsWire) {
        wire->begin();
    }
    if (wire != nullptr && address != 0) {
        i2c_add_display(address);
    }
    spend(SETUP_BYTES);
    clearDisplay();
    return oled_begin(&oled);
}

void Adafruit_SSD1306::display() {
    for (uint8_t row = 0; row < oled.row_count; row++) {
        spend(oled.width + ROW_EXTRA_BYTES);
        oled_send(&oled, row, 0, oled.width);
    }
}

void Adafruit_SSD1306::fillRect(int16_t x, int16_t y, int16_t width, int16_t height,
                                uint16_t color) {
    if (oled.bits == nullptr) {
        SKETCH_FAIL("the SSD1306 is drawn on, but its begin() has not succeeded");
    }
    isInkUnknown = color > SSD1306_INVERSE;
    if (isInkUnknown) {
        SKETCH_NOTE("an SSD1306 draws only in SSD1306_WHITE, _BLACK and _INVERSE; text needs "
                    "setTextColor() first");
    } else {
        oled_fill(&oled, x, y, width, height, color);
    }
}

void Adafruit_SSD1306::afterLetter(int x, int y, int advance, uint8_t letter, bool mayErase) {
    if (!isInkUnknown) {
        oled_note_letter(&oled, x, y, advance, letter, mayErase);
    }
}

void Adafruit_SSD1306::ssd1306_command(uint8_t command) {
    spend(3);
    if (command == SSD1306_NORMALDISPLAY || command == SSD1306_INVERTDISPLAY) {
        oled.is_inverse = command == SSD1306_INVERTDISPLAY;
    } else if (command == SSD1306_DISPLAYOFF || command == SSD1306_DISPLAYON) {
        oled.is_off = command == SSD1306_DISPLAYOFF;
    } else {
        SKETCH_NOTE("the only SSD1306 commands here are on, off, normal and inverse");
        return;
    }
    for (uint8_t row = 0; row < oled.row_count; row++) {
        oled_send(&oled, row, 0, oled.width);
    }
}

void Adafruit_SSD1306::dim(bool isDim) {
    spend(6);
    if (isDim) {
        SKETCH_NOTE("an OLED is always shown at full contrast");
    }
}

void Adafruit_SSD1306::startscrollright(uint8_t, uint8_t) {
    spend(10);
    SKETCH_NOTE("the SSD1306's own scrolling is not shown");
}
