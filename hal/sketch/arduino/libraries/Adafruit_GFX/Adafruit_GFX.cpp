#define SKETCH_WITHOUT_STD
#include "Adafruit_GFX.h"

#define LINE_HEIGHT 8
#define BASELINE 6 /* a font of the sketch's has its cursor there, and ours at the top */

void Adafruit_GFX::Pen::fill(void *target, int x, int y, int width, int height, uint16_t color) {
    ((Adafruit_GFX *)target)
        ->fillRect((int16_t)x, (int16_t)y, (int16_t)width, (int16_t)height, color);
}

void Adafruit_GFX::fillRect(int16_t x, int16_t y, int16_t width, int16_t height, uint16_t color) {
    for (int down = 0; down < height; down++) {
        for (int along = 0; along < width; along++) {
            drawPixel((int16_t)(x + along), (int16_t)(y + down), color);
        }
    }
}

void Adafruit_GFX::setRotation(uint8_t turns) {
    rotation = turns % 4;
    _width = rotation % 2 != 0 ? HEIGHT : WIDTH;
    _height = rotation % 2 != 0 ? WIDTH : HEIGHT;
}

void Adafruit_GFX::invertDisplay(bool) {
    SKETCH_NOTE("this display cannot be inverted");
}

/* ---- Text */

void Adafruit_GFX::setFont(const GFXfont *font) {
    cursor_y = (int16_t)(cursor_y + BASELINE * ((font != nullptr) - (gfxFont != nullptr)));
    gfxFont = font;
}

GFXfont Adafruit_GFX::readFont() const {
    GFXfont font = {nullptr, nullptr, 0, UINT8_MAX, LINE_HEIGHT};
    if (gfxFont != nullptr) {
        memcpy_P(&font, gfxFont, sizeof font);
    }
    return font;
}

bool Adafruit_GFX::findGlyph(uint8_t letter, GFXglyph *glyph) const {
    GFXfont font = readFont();
    bool isThere = letter >= font.first && letter <= font.last;
    *glyph = {0, GLYPH_ADVANCE, LINE_HEIGHT, GLYPH_ADVANCE, 0, 0};
    if (isThere && gfxFont != nullptr) {
        memcpy_P(glyph, font.glyph + (letter - font.first), sizeof *glyph);
    }
    return isThere;
}

/* Moves to a new line where that is due. False if there is nothing to draw. */
bool Adafruit_GFX::placeLetter(uint8_t letter, int16_t *x, int16_t *y, GFXglyph *glyph) const {
    bool isDrawn = letter != '\n' && letter != '\r' && findGlyph(letter, glyph);
    if (letter == '\n' || (isDrawn && wrap && glyph->width > 0 &&
                           *x + (glyph->xOffset + glyph->width) * textsize_x > _width)) {
        *x = 0;
        *y = (int16_t)(*y + readFont().yAdvance * textsize_y);
    }
    return isDrawn;
}

static uint8_t glyphOf(uint8_t letter) {
    switch (letter) {
    case 0x00:
    case 0xFF:
        return ' ';
    case 0x03:
        return GLYPH_HEART;
    case 0x1A:
        return GLYPH_RIGHT;
    case 0x1B:
        return GLYPH_LEFT;
    case 0xDB:
        return GLYPH_BLOCK;
    case 0xF8:
        return GLYPH_DEGREE;
    default:
        return glyph_is_ascii(letter) ? letter : (uint8_t)GLYPH_UNKNOWN;
    }
}

/* Its bits run on from row to row. */
static void drawPacked(const pen_t *pen, int x, int y, const uint8_t *bits, const GFXglyph &glyph,
                       int sizeX, int sizeY) {
    unsigned at = 0;
    x += glyph.xOffset * sizeX;
    y += glyph.yOffset * sizeY;
    for (int row = 0; row < glyph.height; row++) {
        for (int column = 0; column < glyph.width; column++, at++) {
            if ((pgm_read_byte(bits + glyph.bitmapOffset + at / 8) << at % 8 & 0x80) != 0) {
                pen_box(pen, x + column * sizeX, y + row * sizeY, sizeX, sizeY);
            }
        }
    }
}

void Adafruit_GFX::drawChar(int x, int y, uint8_t letter, uint16_t color, uint16_t ground,
                            uint8_t sizeX, uint8_t sizeY) {
    GFXglyph glyph;
    if (!findGlyph(letter, &glyph)) {
        return;
    }
    sizeY = sizeY != 0 ? sizeY : sizeX;
    int advance = glyph.xAdvance * sizeX;
    beforeLetter();
    if (gfxFont != nullptr) {
        drawPacked(Pen(this, color), x, y, readFont().bitmap, glyph, sizeX, sizeY);
        /* All letters of a line must read as one row, whatever their own heights. */
        y -= readFont().yAdvance * sizeY / 2;
    } else {
        pen_box(Pen(this, ground), x, y, ground != color ? advance : 0, LINE_HEIGHT * sizeY);
        /* Without cp437(), the upper letters are one place off. */
        pen_glyph(Pen(this, color), x, y, glyphOf(letter + (!_cp437 && letter >= 0xB0)),
                  (int)GLYPH_WIDTH * sizeX, (int)GLYPH_ASCENT * sizeY);
    }
    afterLetter(x, y, advance, letter, color == 0 && (ground == color || gfxFont != nullptr));
}

size_t Adafruit_GFX::write(uint8_t letter) {
    GFXglyph glyph;
    if (placeLetter(letter, &cursor_x, &cursor_y, &glyph)) {
        drawChar(cursor_x, cursor_y, letter, textcolor, textbgcolor, textsize_x, textsize_y);
        cursor_x = (int16_t)(cursor_x + glyph.xAdvance * textsize_x);
    }
    return 1;
}

static void widen(int *span, int start, int size) {
    span[0] = start < span[0] ? start : span[0];
    span[1] = start + size > span[1] ? start + size : span[1];
}

void Adafruit_GFX::getTextBounds(const String &text, int16_t x, int16_t y, int16_t *left,
                                 int16_t *top, uint16_t *width, uint16_t *height) {
    int across[] = {INT16_MAX, INT16_MIN};
    int down[] = {INT16_MAX, INT16_MIN};
    *left = x;
    *top = y;
    *width = *height = 0;
    for (const char *letter = text.c_str(); *letter != '\0'; letter++) {
        GFXglyph glyph;
        if (placeLetter((uint8_t)*letter, &x, &y, &glyph)) {
            widen(across, x + glyph.xOffset * textsize_x, glyph.width * textsize_x);
            widen(down, y + glyph.yOffset * textsize_y, glyph.height * textsize_y);
            x = (int16_t)(x + glyph.xAdvance * textsize_x);
        }
    }
    if (across[1] > across[0]) {
        *left = (int16_t)across[0];
        *top = (int16_t)down[0];
        *width = (uint16_t)(across[1] - across[0]);
        *height = (uint16_t)(down[1] - down[0]);
    }
}
