/* The controller of a character LCD. */
#ifndef SKETCH_HD44780_H
#define SKETCH_HD44780_H

#include <sketch_display.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LCD_CLEARDISPLAY 0x01
#define LCD_RETURNHOME 0x02
#define LCD_ENTRYMODESET 0x04
#define LCD_ENTRYLEFT 0x02
#define LCD_ENTRYSHIFTINCREMENT 0x01
#define LCD_DISPLAYCONTROL 0x08
#define LCD_DISPLAYON 0x04
#define LCD_CURSORON 0x02
#define LCD_BLINKON 0x01
#define LCD_CURSORSHIFT 0x10
#define LCD_DISPLAYMOVE 0x08
#define LCD_MOVERIGHT 0x04
#define LCD_FUNCTIONSET 0x20
#define LCD_SETCGRAMADDR 0x40
#define LCD_SETDDRAMADDR 0x80
#define LCD_5x8DOTS 0x00
#define LCD_5x10DOTS 0x04

#define HD44780_LETTERS 80U

typedef struct {
    uint8_t letters[HD44780_LETTERS]; /* two lines of 40, or one of 80 */
    uint8_t glyphs[64];               /* the sketch's own eight, by rows */
    uint8_t columns, rows;
    uint8_t place, shift, entry, control;
    bool is_in_glyphs, is_blink_lit;
} hd44780_t;

void hd44780_begin(hd44780_t *lcd, uint8_t columns, uint8_t rows);
void hd44780_end(hd44780_t *lcd);
void hd44780_command(hd44780_t *lcd, uint8_t command);
void hd44780_write(hd44780_t *lcd, uint8_t byte);
uint8_t hd44780_address(const hd44780_t *lcd, uint8_t column, uint8_t row);

#ifdef __cplusplus
}
#endif

#endif
