/* U8g2's displays without a picture in RAM, and what they share with those that have one. */
#ifndef SKETCH_U8X8LIB_H
#define SKETCH_U8X8LIB_H

#include "u8g2_fonts.h"

#include <Arduino.h>
#include <sketch_oled.h>
#include <sketch_shapes.h>

#define U8X8_HAVE_HW_I2C
#define U8X8_HAVE_HW_SPI
#define U8X8_PIN_NONE 255
#define U8X8_PROGMEM PROGMEM

enum U8Bus : uint8_t {
    U8_HW_I2C,
    U8_SW_I2C,
    U8_4W_HW_SPI,
    U8_4W_SW_SPI
};

class U8Display : public Print {
  public:
    ~U8Display() {
        oled_end(&oled);
    }

    bool begin();
    void clearDisplay();
    void setFont(const uint8_t *metrics);
    void setPowerSave(uint8_t isOff);
    void display() {
        setPowerSave(0);
    }
    void noDisplay() {
        setPowerSave(1);
    }
    void setContrast(uint8_t contrast);
    void setFlipMode(uint8_t isFlipped);
    void setI2CAddress(uint8_t doubled);
    void setBusClock(uint32_t hz) {
        busHz = hz;
    }
    void setCursor(int x, int y) {
        tx = x;
        ty = y;
    }
    void home() {
        setCursor(0, 0);
    }

    int tx = 0, ty = 0;

  protected:
    U8Display(uint8_t width, uint8_t height, uint8_t heldRows, U8Bus itsBus);
    void send(uint8_t row, uint8_t x, uint8_t count);
    bool hasFont() const;
    /* Takes a byte of UTF-8, and returns whether `letter` is now whole. */
    static bool decode(uint8_t byte, uint16_t *letter, uint8_t *missing);
    static uint8_t glyphOf(uint16_t letter);

    oled_t oled = {};
    const uint8_t *font = nullptr;

  private:
    uint32_t busHz = 400000;
    U8Bus bus;
};

class U8X8 : public U8Display {
  public:
    U8X8(uint8_t width, uint8_t height, U8Bus itsBus) : U8Display(width, height, 1, itsBus) {
    }

    uint8_t getCols() const {
        return oled.width / 8;
    }
    uint8_t getRows() const {
        return oled.height / 8;
    }
    void clear() {
        clearDisplay();
        home();
    }
    void clearLine(uint8_t row);
    void setInverseFont(uint8_t isOn) {
        isInverse = isOn != 0;
    }
    void inverse() {
        setInverseFont(1);
    }
    void noInverse() {
        setInverseFont(0);
    }
    void drawGlyph(uint8_t column, uint8_t row, uint8_t letter) {
        drawLetter(column, row, letter, 1, 1);
    }
    uint8_t drawString(uint8_t column, uint8_t row, const char *text) {
        return drawText(column, row, text, 1, 1, false);
    }
    uint8_t drawUTF8(uint8_t column, uint8_t row, const char *text) {
        return drawText(column, row, text, 1, 1, true);
    }
    uint8_t draw1x2String(uint8_t column, uint8_t row, const char *text) {
        return drawText(column, row, text, 1, 2, false);
    }
    uint8_t draw2x2String(uint8_t column, uint8_t row, const char *text) {
        return drawText(column, row, text, 2, 2, false);
    }
    size_t write(uint8_t letter) override;
    using Print::write;

  private:
    void drawLetter(int column, int row, uint16_t letter, int across, int down);
    uint8_t drawText(int column, int row, const char *text, int across, int down, bool isUtf8);

    bool isInverse = false;
};

/* Each panel, on each bus. A constructor takes the pins, which no part shows. */
#define SKETCH_U8_BUSES(each, ...)                                                                 \
    each(HW_I2C, __VA_ARGS__) each(SW_I2C, __VA_ARGS__) each(4W_HW_SPI, __VA_ARGS__)               \
        each(4W_SW_SPI, __VA_ARGS__)
#define SKETCH_U8_PANELS(each)                                                                     \
    SKETCH_U8_BUSES(each, SSD1306_128X64_NONAME, 128, 64)                                          \
    SKETCH_U8_BUSES(each, SSD1306_128X32_UNIVISION, 128, 32)                                       \
    SKETCH_U8_BUSES(each, SSD1306_72X40_ER, 72, 40)                                                \
    SKETCH_U8_BUSES(each, SSD1306_64X48_ER, 64, 48)                                                \
    SKETCH_U8_BUSES(each, SH1106_128X64_NONAME, 128, 64)

#define SKETCH_U8X8_CLASS(bus, panel, width, height)                                               \
    struct U8X8_##panel##_##bus : U8X8 {                                                           \
        template <typename... Pins>                                                                \
        U8X8_##panel##_##bus(Pins...) : U8X8(width, height, U8_##bus) {                            \
        }                                                                                          \
    };
SKETCH_U8_PANELS(SKETCH_U8X8_CLASS)

#endif
