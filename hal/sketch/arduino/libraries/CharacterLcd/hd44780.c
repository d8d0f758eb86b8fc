#include "hd44780.h"

#include <Arduino.h>

#define MOST_COLUMNS 40U
#define SECOND_LINE 0x40U
#define BLINK_US UINT32_C(409600)
#define LETTERS_AT_ONCE 10U

static void blink(void);

static hd44780_t *shown;
static sketch_service_t blinking = {.run = blink, .context = SKETCH_IN_INTERRUPT};

static uint8_t line_length(const hd44780_t *lcd) {
    return lcd->rows > 1 ? HD44780_LETTERS / 2 : HD44780_LETTERS;
}

/* The third row goes on from the first, and the fourth from the second. */
uint8_t hd44780_address(const hd44780_t *lcd, uint8_t column, uint8_t row) {
    row = min(row, lcd->rows - 1);
    return (uint8_t)(row % 2 * SECOND_LINE + row / 2 * lcd->columns + column);
}

static uint8_t place_shown_at(const hd44780_t *lcd, uint8_t column, uint8_t row) {
    uint8_t length = line_length(lcd);
    return (uint8_t)(row % 2 * length + (row / 2 * lcd->columns + column + lcd->shift) % length);
}

/* ---- Drawing */

static uint8_t glyph_of(uint8_t letter) {
    switch (letter) {
    case 0x7E:
        return GLYPH_RIGHT;
    case 0x7F:
        return GLYPH_LEFT;
    case 0xDF:
        return GLYPH_DEGREE;
    case 0xFF:
        return GLYPH_BLOCK;
    default:
        return glyph_is_ascii(letter) ? letter : GLYPH_UNKNOWN;
    }
}

static uint8_t column_of(const hd44780_t *lcd, uint8_t place, uint8_t x) {
    uint8_t letter = lcd->letters[place];
    uint8_t bits = letter < 16 ? 0 : glyph_column(glyph_of(letter), x);
    for (uint8_t y = 0; letter < 16 && y < 8; y++) {
        bits |= (uint8_t)((lcd->glyphs[letter % 8 * 8 + y] >> (GLYPH_WIDTH - 1 - x) & 1) << y);
    }
    if (place == lcd->place && !lcd->is_in_glyphs) {
        bits |= (lcd->control & LCD_CURSORON) != 0 ? 0x80 : 0;
        bits |= (lcd->control & LCD_BLINKON) != 0 && lcd->is_blink_lit ? 0xFF : 0;
    }
    return bits;
}

static void draw_letters(const hd44780_t *lcd, uint8_t row, uint8_t first, uint8_t count) {
    uint8_t columns[LETTERS_AT_ONCE * GLYPH_ADVANCE] = {0};
    for (uint8_t i = 0; i < count && (lcd->control & LCD_DISPLAYON) != 0; i++) {
        uint8_t place = place_shown_at(lcd, first + i, row);
        for (uint8_t x = 0; x < GLYPH_WIDTH; x++) {
            columns[i * GLYPH_ADVANCE + x] = column_of(lcd, place, x);
        }
    }
    hal_display_place(row, first * GLYPH_ADVANCE, columns, count * GLYPH_ADVANCE);
}

static void caption(const hd44780_t *lcd, uint8_t row) {
    char text[MOST_COLUMNS + 1] = {0};
    for (uint8_t i = 0; i < lcd->columns && (lcd->control & LCD_DISPLAYON) != 0; i++) {
        uint8_t letter = lcd->letters[place_shown_at(lcd, i, row)];
        text[i] = (char)(glyph_is_ascii(letter) ? letter : '?');
    }
    hal_display_caption(row, text);
}

static void draw_all(const hd44780_t *lcd) {
    for (uint8_t row = 0; lcd == shown && row < lcd->rows; row++) {
        caption(lcd, row);
        for (uint8_t first = 0; first < lcd->columns; first += LETTERS_AT_ONCE) {
            draw_letters(lcd, row, first, min(lcd->columns - first, (int)LETTERS_AT_ONCE));
        }
    }
}

static void draw_place(const hd44780_t *lcd, uint8_t place) {
    uint8_t length = line_length(lcd);
    for (uint8_t row = place / length; lcd == shown && row < lcd->rows; row += 2) {
        uint8_t column = (uint8_t)((place + length - place_shown_at(lcd, 0, row)) % length);
        if (column < lcd->columns) {
            caption(lcd, row);
            draw_letters(lcd, row, column, 1);
        }
    }
}

static void blink(void) {
    if (shown != NULL && (shown->control & LCD_BLINKON) != 0) {
        shown->is_blink_lit = !shown->is_blink_lit;
        draw_place(shown, shown->place);
        sketch_serve_after(&blinking, BLINK_US);
    }
}

/* ---- Commands */

void hd44780_begin(hd44780_t *lcd, uint8_t columns, uint8_t rows) {
    if (columns == 0 || rows == 0 || columns > MOST_COLUMNS || rows > 4 ||
        columns * rows > (int)HD44780_LETTERS) {
        SKETCH_FAIL("a character LCD has at most 40 columns, 4 rows and 80 letters");
    }
    lcd->columns = columns;
    lcd->rows = rows;
    lcd->entry = LCD_ENTRYLEFT;
    lcd->control = LCD_DISPLAYON;
    shown = display_claim(lcd, HAL_PART_LCD, columns, rows) ? lcd : shown;
    hd44780_command(lcd, LCD_CLEARDISPLAY);
}

void hd44780_end(hd44780_t *lcd) {
    shown = shown == lcd ? NULL : shown;
    display_release(lcd);
}

static uint8_t stepped(uint8_t value, bool goes_up, uint8_t count) {
    return (uint8_t)((value + (goes_up ? 1 : count - 1)) % count);
}

static void move_to(hd44780_t *lcd, uint8_t place, bool is_in_glyphs) {
    uint8_t before = lcd->place;
    lcd->place = place;
    lcd->is_in_glyphs = is_in_glyphs;
    if ((lcd->control & (LCD_CURSORON | LCD_BLINKON)) != 0) {
        draw_place(lcd, before);
        draw_place(lcd, place);
    }
}

void hd44780_command(hd44780_t *lcd, uint8_t command) {
    uint8_t length = line_length(lcd);
    bool goes_right = (command & LCD_MOVERIGHT) != 0;
    if (command >= LCD_SETDDRAMADDR) {
        uint8_t address = command - LCD_SETDDRAMADDR;
        uint8_t place =
            lcd->rows > 1 ? address / SECOND_LINE * length + address % SECOND_LINE : address;
        move_to(lcd, place % HD44780_LETTERS, false);
        return;
    }
    if (command >= LCD_SETCGRAMADDR) {
        move_to(lcd, command - LCD_SETCGRAMADDR, true);
    } else if (command >= LCD_FUNCTIONSET) {
        SKETCH_NOTE("only begin() sets an LCD's lines and font");
    } else if (command >= LCD_CURSORSHIFT + LCD_DISPLAYMOVE) {
        lcd->shift = stepped(lcd->shift, !goes_right, length);
    } else if (command >= LCD_CURSORSHIFT) {
        move_to(lcd, stepped(lcd->place, goes_right, HD44780_LETTERS), false);
    } else if (command >= LCD_DISPLAYCONTROL) {
        lcd->control = command - LCD_DISPLAYCONTROL;
        if (!blinking.has_timer) {
            blink();
        }
    } else if (command >= LCD_ENTRYMODESET) {
        lcd->entry = command - LCD_ENTRYMODESET;
    } else if (command != 0) {
        lcd->place = lcd->shift = 0;
        lcd->is_in_glyphs = false;
    }
    if (command == LCD_CLEARDISPLAY) {
        memset(lcd->letters, ' ', sizeof lcd->letters);
        lcd->entry |= LCD_ENTRYLEFT;
    }
    draw_all(lcd);
}

void hd44780_write(hd44780_t *lcd, uint8_t byte) {
    uint8_t place = lcd->place;
    bool goes_up = (lcd->entry & LCD_ENTRYLEFT) != 0;
    if (lcd->is_in_glyphs) {
        lcd->glyphs[place] = byte;
        lcd->place = stepped(place, goes_up, sizeof lcd->glyphs);
        for (uint8_t i = 0; i < HD44780_LETTERS; i++) {
            if (lcd->letters[i] < 16 && lcd->letters[i] % 8 == place / 8) {
                draw_place(lcd, i);
            }
        }
        return;
    }
    lcd->letters[place] = byte;
    move_to(lcd, stepped(place, goes_up, HD44780_LETTERS), false);
    if ((lcd->entry & LCD_ENTRYSHIFTINCREMENT) != 0) {
        lcd->shift = stepped(lcd->shift, goes_up, line_length(lcd));
        draw_all(lcd);
    } else {
        draw_place(lcd, place);
    }
}
