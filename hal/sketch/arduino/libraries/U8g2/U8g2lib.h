#ifndef SKETCH_U8G2LIB_H
#define SKETCH_U8G2LIB_H

#include "U8x8lib.h"

enum {
    U8G2_R0,
    U8G2_R1,
    U8G2_R2,
    U8G2_R3
};

#define U8G2_DRAW_UPPER_RIGHT CORNER_TOP_RIGHT
#define U8G2_DRAW_UPPER_LEFT CORNER_TOP_LEFT
#define U8G2_DRAW_LOWER_LEFT CORNER_BOTTOM_LEFT
#define U8G2_DRAW_LOWER_RIGHT CORNER_BOTTOM_RIGHT
#define U8G2_DRAW_ALL CORNERS_ALL

typedef uint16_t u8g2_uint_t;

class U8G2 : public U8Display {
  public:
    U8G2(uint8_t width, uint8_t height, uint8_t heldRows, U8Bus itsBus, uint8_t turns)
        : U8Display(width, height, heldRows, itsBus) {
        setDisplayRotation(turns);
    }

    void setDisplayRotation(uint8_t turns) {
        oled.turns = turns % 4;
    }
    int getDisplayWidth() const {
        return oled_width(&oled);
    }
    int getDisplayHeight() const {
        return oled_height(&oled);
    }
    int getWidth() const {
        return getDisplayWidth();
    }
    int getHeight() const {
        return getDisplayHeight();
    }
    void clear() {
        clearDisplay();
        home();
    }
    void clearBuffer() {
        oled_clear_bits(&oled);
        oled_clear_letters(&oled);
    }
    void sendBuffer();
    void updateDisplay() {
        sendBuffer();
    }
    void firstPage() {
        oled.first_row = 0;
        clearBuffer();
    }
    uint8_t nextPage();

    /* ---- Text. Each call that draws returns its width. */

    int drawGlyph(int x, int y, uint16_t letter);
    int drawStr(int x, int y, const char *text) {
        return drawText(x, y, text, false, true);
    }
    int drawUTF8(int x, int y, const char *text) {
        return drawText(x, y, text, true, true);
    }
    int getStrWidth(const char *text) {
        return drawText(0, 0, text, false, false);
    }
    int getUTF8Width(const char *text) {
        return drawText(0, 0, text, true, false);
    }
    size_t write(uint8_t byte) override;
    using Print::write;
    void enableUTF8Print() {
        printsUtf8 = true;
    }
    void disableUTF8Print() {
        printsUtf8 = false;
    }
    int getCursorX() const {
        return tx;
    }
    int getCursorY() const {
        return ty;
    }
    int getMaxCharWidth() const {
        return font != nullptr ? font[0] : 0;
    }
    int getAscent() const {
        return font != nullptr ? font[1] : 0;
    }
    int getDescent() const {
        return font != nullptr ? -font[2] : 0;
    }
    int getFontAscent() const {
        return getAscent();
    }
    int getFontDescent() const {
        return getDescent();
    }
    int getMaxCharHeight() const {
        return getAscent() - getDescent() + 1;
    }
    void setFontMode(uint8_t isClear) {
        isTransparent = isClear != 0;
    }
    void setFontDirection(uint8_t turns);
    void setFontPosBaseline() {
        anchor = BASELINE;
    }
    void setFontPosTop() {
        anchor = TOP;
    }
    void setFontPosCenter() {
        anchor = CENTRE;
    }
    void setFontPosBottom() {
        anchor = BOTTOM;
    }
    /* Our letters have one height by either measure. */
    void setFontRefHeightText() {
    }
    void setFontRefHeightExtendedText() {
    }

    /* ---- Shapes */

    void setDrawColor(uint8_t color) {
        pen.color = color <= OLED_FLIP ? color : (uint8_t)OLED_LIT;
    }
    uint8_t getDrawColor() const {
        return (uint8_t)pen.color;
    }
    void drawPixel(int x, int y) {
        drawBox(x, y, 1, 1);
    }
    void drawHLine(int x, int y, int width) {
        drawBox(x, y, width, 1);
    }
    void drawVLine(int x, int y, int height) {
        drawBox(x, y, 1, height);
    }
    void drawLine(int x0, int y0, int x1, int y1) {
        pen_line(&pen, x0, y0, x1, y1);
    }
    void drawBox(int x, int y, int width, int height) {
        pen_box(&pen, x, y, width, height);
    }
    void drawFrame(int x, int y, int width, int height) {
        drawRFrame(x, y, width, height, 0);
    }
    void drawRBox(int x, int y, int width, int height, int radius) {
        pen_round_box(&pen, x, y, width, height, radius, true);
    }
    void drawRFrame(int x, int y, int width, int height, int radius) {
        pen_round_box(&pen, x, y, width, height, radius, false);
    }
    void drawCircle(int x, int y, int radius, uint8_t corners = U8G2_DRAW_ALL) {
        pen_circle(&pen, x, y, radius, corners, false);
    }
    void drawDisc(int x, int y, int radius, uint8_t corners = U8G2_DRAW_ALL) {
        pen_circle(&pen, x, y, radius, corners, true);
    }
    void drawTriangle(int x0, int y0, int x1, int y1, int x2, int y2) {
        const int xs[] = {x0, x1, x2}, ys[] = {y0, y1, y2};
        pen_triangle(&pen, xs, ys, true);
    }
    void setBitmapMode(uint8_t isClear) {
        areBitmapsTransparent = isClear != 0;
    }
    void drawXBM(int x, int y, int width, int height, const uint8_t *bits) {
        drawBits(x, y, width, height, bits, BITMAP_LOW_BIT_FIRST);
    }
    void drawXBMP(int x, int y, int width, int height, const uint8_t *bits) {
        drawBits(x, y, width, height, bits, BITMAP_LOW_BIT_FIRST | BITMAP_IN_FLASH);
    }

  private:
    enum Anchor : uint8_t {
        BASELINE,
        TOP,
        CENTRE,
        BOTTOM
    };

    int drawText(int x, int y, const char *text, bool isUtf8, bool draws);
    void drawBits(int x, int y, int width, int height, const uint8_t *bits, uint8_t how);
    pen_t groundPen() {
        return {oled_fill, &oled, (uint16_t)(pen.color == OLED_DARK ? OLED_LIT : OLED_DARK)};
    }

    pen_t pen = {oled_fill, &oled, OLED_LIT};
    Anchor anchor = BASELINE;
    bool isTransparent = false, areBitmapsTransparent = false, printsUtf8 = false;
    uint16_t printedLetter = 0;
    uint8_t missingBytes = 0;
};

#define SKETCH_U8G2_CLASS(name, width, height, rows, bus)                                          \
    struct name : U8G2 {                                                                           \
        template <typename... Pins>                                                                \
        name(uint8_t turns, Pins...) : U8G2(width, height, rows, bus, turns) {                     \
        }                                                                                          \
    };
#define SKETCH_U8G2_CLASSES(bus, panel, width, height)                                             \
    SKETCH_U8G2_CLASS(U8G2_##panel##_1_##bus, width, height, 1, U8_##bus)                          \
    SKETCH_U8G2_CLASS(U8G2_##panel##_2_##bus, width, height, 2, U8_##bus)                          \
    SKETCH_U8G2_CLASS(U8G2_##panel##_F_##bus, width, height, (height) / 8, U8_##bus)
SKETCH_U8_PANELS(SKETCH_U8G2_CLASSES)

#endif
