/* Other libraries derive from this, so its protected members have the names that they know. */
#ifndef SKETCH_ADAFRUIT_GFX_H
#define SKETCH_ADAFRUIT_GFX_H

#include "gfxfont.h"

#include <Arduino.h>
#include <sketch_shapes.h>

class Adafruit_GFX : public Print {
  public:
    Adafruit_GFX(int16_t width, int16_t height)
        : WIDTH(width), HEIGHT(height), _width(width), _height(height) {
    }

    virtual void drawPixel(int16_t x, int16_t y, uint16_t color) = 0;
    virtual void fillRect(int16_t x, int16_t y, int16_t width, int16_t height, uint16_t color);
    virtual void setRotation(uint8_t turns);
    virtual void invertDisplay(bool isInverse);
    virtual void fillScreen(uint16_t color) {
        fillRect(0, 0, _width, _height, color);
    }
    virtual void drawFastHLine(int16_t x, int16_t y, int16_t width, uint16_t color) {
        pen_box(Pen(this, color), x, y, width, 1);
    }
    virtual void drawFastVLine(int16_t x, int16_t y, int16_t height, uint16_t color) {
        pen_box(Pen(this, color), x, y, 1, height);
    }
    virtual void drawLine(int16_t x0, int16_t y0, int16_t x1, int16_t y1, uint16_t color) {
        pen_line(Pen(this, color), x0, y0, x1, y1);
    }
    virtual void drawRect(int16_t x, int16_t y, int16_t width, int16_t height, uint16_t color) {
        drawRoundRect(x, y, width, height, 0, color);
    }
    void writePixel(int16_t x, int16_t y, uint16_t color) {
        drawPixel(x, y, color);
    }
    void drawRoundRect(int x, int y, int width, int height, int radius, uint16_t color) {
        pen_round_box(Pen(this, color), x, y, width, height, radius, false);
    }
    void fillRoundRect(int x, int y, int width, int height, int radius, uint16_t color) {
        pen_round_box(Pen(this, color), x, y, width, height, radius, true);
    }
    void drawCircle(int x, int y, int radius, uint16_t color) {
        pen_circle(Pen(this, color), x, y, radius, CORNERS_ALL, false);
    }
    void fillCircle(int x, int y, int radius, uint16_t color) {
        pen_circle(Pen(this, color), x, y, radius, CORNERS_ALL, true);
    }
    void drawTriangle(int x0, int y0, int x1, int y1, int x2, int y2, uint16_t color) {
        const int xs[] = {x0, x1, x2}, ys[] = {y0, y1, y2};
        pen_triangle(Pen(this, color), xs, ys, false);
    }
    void fillTriangle(int x0, int y0, int x1, int y1, int x2, int y2, uint16_t color) {
        const int xs[] = {x0, x1, x2}, ys[] = {y0, y1, y2};
        pen_triangle(Pen(this, color), xs, ys, true);
    }

    /* A constant bitmap is in PROGMEM. */
    template <typename Byte>
    void drawBitmap(int x, int y, Byte *bits, int width, int height, uint16_t color) {
        pen_bitmap(Pen(this, color), x, y, bits, width, height, placeOf(bits));
    }
    template <typename Byte>
    void drawBitmap(int x, int y, Byte *bits, int width, int height, uint16_t color,
                    uint16_t ground) {
        drawBitmap(x, y, bits, width, height, color);
        pen_bitmap(Pen(this, ground), x, y, bits, width, height, placeOf(bits) | BITMAP_CLEAR_BITS);
    }
    void drawXBitmap(int x, int y, const uint8_t *bits, int width, int height, uint16_t color) {
        pen_bitmap(Pen(this, color), x, y, bits, width, height,
                   BITMAP_IN_FLASH | BITMAP_LOW_BIT_FIRST);
    }

    size_t write(uint8_t letter) override;
    using Print::write;
    void drawChar(int x, int y, uint8_t letter, uint16_t color, uint16_t ground, uint8_t sizeX,
                  uint8_t sizeY = 0);
    void getTextBounds(const String &text, int16_t x, int16_t y, int16_t *left, int16_t *top,
                       uint16_t *width, uint16_t *height);
    void setFont(const GFXfont *font = nullptr);
    void setCursor(int16_t x, int16_t y) {
        cursor_x = x;
        cursor_y = y;
    }
    void setTextColor(uint16_t color) {
        setTextColor(color, color);
    }
    void setTextColor(uint16_t color, uint16_t ground) {
        textcolor = color;
        textbgcolor = ground;
    }
    void setTextSize(uint8_t size) {
        setTextSize(size, size);
    }
    void setTextSize(uint8_t sizeX, uint8_t sizeY) {
        textsize_x = sizeX > 0 ? sizeX : 1;
        textsize_y = sizeY > 0 ? sizeY : 1;
    }
    void setTextWrap(bool wraps) {
        wrap = wraps;
    }
    void cp437(bool isExact = true) {
        _cp437 = isExact;
    }

    int16_t width() const {
        return _width;
    }
    int16_t height() const {
        return _height;
    }
    uint8_t getRotation() const {
        return rotation;
    }
    int16_t getCursorX() const {
        return cursor_x;
    }
    int16_t getCursorY() const {
        return cursor_y;
    }

  protected:
    /* For a display whose text can be read: called around the drawing of each letter. */
    virtual void beforeLetter() {
    }
    virtual void afterLetter(int, int, int, uint8_t, bool) {
    }

    int16_t WIDTH, HEIGHT, _width, _height, cursor_x = 0, cursor_y = 0;
    uint16_t textcolor = 0xFFFF, textbgcolor = 0xFFFF;
    uint8_t textsize_x = 1, textsize_y = 1, rotation = 0;
    bool wrap = true, _cp437 = false;
    const GFXfont *gfxFont = nullptr;

  private:
    struct Pen {
        Pen(Adafruit_GFX *target, uint16_t color) : pen{fill, target, color} {
        }
        operator const pen_t *() const {
            return &pen;
        }
        static void fill(void *target, int x, int y, int width, int height, uint16_t color);

        pen_t pen;
    };

    static uint8_t placeOf(const uint8_t *) {
        return BITMAP_IN_FLASH;
    }
    static uint8_t placeOf(uint8_t *) {
        return 0;
    }
    GFXfont readFont() const;
    bool findGlyph(uint8_t letter, GFXglyph *glyph) const;
    bool placeLetter(uint8_t letter, int16_t *x, int16_t *y, GFXglyph *glyph) const;
};

#endif
