#ifndef SKETCH_ADAFRUIT_SSD1306_H
#define SKETCH_ADAFRUIT_SSD1306_H

#include <Adafruit_GFX.h>
#include <SPI.h>
#include <Wire.h>
#include <sketch_oled.h>

#define SSD1306_BLACK 0
#define SSD1306_WHITE 1
#define SSD1306_INVERSE 2
#ifndef NO_ADAFRUIT_SSD1306_COLOR_COMPATIBILITY
#define BLACK SSD1306_BLACK
#define WHITE SSD1306_WHITE
#define INVERSE SSD1306_INVERSE
#endif

#define SSD1306_EXTERNALVCC 0x01
#define SSD1306_SWITCHCAPVCC 0x02
#define SSD1306_SETCONTRAST 0x81
#define SSD1306_NORMALDISPLAY 0xA6
#define SSD1306_INVERTDISPLAY 0xA7
#define SSD1306_DISPLAYOFF 0xAE
#define SSD1306_DISPLAYON 0xAF
/* For the constructors without a size. */
#define SSD1306_LCDWIDTH 128
#define SSD1306_LCDHEIGHT 32

class Adafruit_SSD1306 : public Adafruit_GFX {
  public:
    Adafruit_SSD1306(uint8_t width, uint8_t height, TwoWire *port = &Wire, int8_t resetPin = -1,
                     uint32_t hzDuring = 400000, uint32_t hzAfter = 100000);
    Adafruit_SSD1306(int8_t resetPin = -1)
        : Adafruit_SSD1306(SSD1306_LCDWIDTH, SSD1306_LCDHEIGHT, &Wire, resetPin) {
    }
    /* On SPI, by a port or by five pins. */
    Adafruit_SSD1306(uint8_t width, uint8_t height, SPIClass *, int8_t, int8_t, int8_t,
                     uint32_t hz = 8000000)
        : Adafruit_SSD1306(width, height, (TwoWire *)nullptr, -1, hz) {
    }
    Adafruit_SSD1306(uint8_t width, uint8_t height, int8_t, int8_t, int8_t, int8_t, int8_t)
        : Adafruit_SSD1306(width, height, (TwoWire *)nullptr, -1, 1000000) {
    }
    ~Adafruit_SSD1306() {
        oled_end(&oled);
    }

    bool begin(uint8_t supply = SSD1306_SWITCHCAPVCC, uint8_t address = 0, bool resets = true,
               bool beginsWire = true);
    void display();
    void clearDisplay() {
        oled_clear_bits(&oled);
        oled_clear_letters(&oled);
    }
    void drawPixel(int16_t x, int16_t y, uint16_t color) override {
        fillRect(x, y, 1, 1, color);
    }
    void fillRect(int16_t x, int16_t y, int16_t width, int16_t height, uint16_t color) override;
    void setRotation(uint8_t turns) override {
        Adafruit_GFX::setRotation(turns);
        oled.turns = rotation;
    }
    bool getPixel(int16_t x, int16_t y) const {
        return oled_pixel(&oled, x, y);
    }
    uint8_t *getBuffer() const {
        return oled.bits;
    }

    void ssd1306_command(uint8_t command);
    void invertDisplay(bool isInverse) override {
        ssd1306_command(isInverse ? SSD1306_INVERTDISPLAY : SSD1306_NORMALDISPLAY);
    }
    void dim(bool isDim);
    void startscrollright(uint8_t firstRow, uint8_t lastRow);
    void startscrollleft(uint8_t firstRow, uint8_t lastRow) {
        startscrollright(firstRow, lastRow);
    }
    void startscrolldiagright(uint8_t firstRow, uint8_t lastRow) {
        startscrollright(firstRow, lastRow);
    }
    void startscrolldiagleft(uint8_t firstRow, uint8_t lastRow) {
        startscrollright(firstRow, lastRow);
    }
    void stopscroll() {
        spend(1);
    }

  private:
    void beforeLetter() override {
        oled.has_changed = false;
    }
    void afterLetter(int x, int y, int advance, uint8_t letter, bool mayErase) override;
    void spend(uint16_t bytes) const;

    oled_t oled = {};
    TwoWire *wire;
    uint32_t busyHz, idleHz;
    bool isInkUnknown = false;
};

#endif
