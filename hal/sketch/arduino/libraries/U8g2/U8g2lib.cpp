#define SKETCH_WITHOUT_STD
#include "U8g2lib.h"

void U8G2::sendBuffer() {
    for (uint8_t row = oled.first_row;
         row < oled.first_row + oled.row_count && row < oled.height / 8; row++) {
        send(row, 0, oled.width);
    }
}

uint8_t U8G2::nextPage() {
    sendBuffer();
    if (oled.first_row + oled.row_count >= oled.height / 8) {
        return 0;
    }
    oled.first_row += oled.row_count;
    clearBuffer();
    return 1;
}

void U8G2::setFontDirection(uint8_t turns) {
    if (turns != 0) {
        SKETCH_NOTE("U8g2's text runs only to the right here");
    }
}

int U8G2::drawGlyph(int x, int y, uint16_t letter) {
    if (letter < ' ' || !hasFont()) {
        return 0;
    }
    int advance = getMaxCharWidth();
    int ascent = getAscent();
    int height = ascent - getDescent();
    int width = advance - (advance + 3) / 6;
    int top = anchor == BASELINE ? y - ascent
              : anchor == TOP    ? y + 1
              : anchor == CENTRE ? y - height / 2
                                 : y - height;
    /* The real fonts' ground is the box around each glyph's pixels. */
    if (!isTransparent && letter != ' ') {
        pen_t ground = groundPen();
        pen_box(&ground, x, top, width, ascent);
    }
    oled.has_changed = false;
    pen_glyph(&pen, x, top, glyphOf(letter), width, ascent);
    oled_note_letter(&oled, x, top, advance, letter, isTransparent && pen.color == OLED_DARK);
    return advance;
}

int U8G2::drawText(int x, int y, const char *text, bool isUtf8, bool draws) {
    int width = 0;
    uint8_t missing = 0;
    for (uint16_t letter = 0; *text != '\0' && *text != '\n'; text++) {
        if (!isUtf8 || decode((uint8_t)*text, &letter, &missing)) {
            width += draws ? drawGlyph(x + width, y, isUtf8 ? letter : (uint8_t)*text)
                           : getMaxCharWidth();
        }
    }
    return width;
}

size_t U8G2::write(uint8_t byte) {
    if (!printsUtf8 || decode(byte, &printedLetter, &missingBytes)) {
        tx += drawGlyph(tx, ty, printsUtf8 ? printedLetter : byte);
    }
    return 1;
}

void U8G2::drawBits(int x, int y, int width, int height, const uint8_t *bits, uint8_t how) {
    pen_bitmap(&pen, x, y, bits, width, height, how);
    if (!areBitmapsTransparent) {
        pen_t ground = groundPen();
        pen_bitmap(&ground, x, y, bits, width, height, how | BITMAP_CLEAR_BITS);
    }
}
