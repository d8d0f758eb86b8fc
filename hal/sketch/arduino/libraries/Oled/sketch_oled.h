/* The picture of a monochrome display, and the letters in it, which tests read. */
#ifndef SKETCH_OLED_H
#define SKETCH_OLED_H

#include <sketch_display.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    OLED_DARK,
    OLED_LIT,
    OLED_FLIP
};

typedef struct {
    uint8_t width, height;        /* as it is built */
    uint8_t first_row, row_count; /* the rows of 8 pixels that `bits` holds */
    uint8_t turns;                /* quarters, clockwise; the coordinates below turn with it */
    bool is_shown, is_inverse, is_off;
    bool has_changed; /* set whenever a pixel changes */
    uint8_t *bits;
    char *letters; /* one for each 4 by 8 pixels */
} oled_t;

/* False if there is no memory for the picture. */
bool oled_begin(oled_t *oled);
void oled_end(oled_t *oled);
int oled_width(const oled_t *oled);
int oled_height(const oled_t *oled);

/* As a pen's fill, whose target is the oled_t. */
void oled_fill(void *target, int x, int y, int width, int height, uint16_t ink);
bool oled_pixel(const oled_t *oled, int x, int y);
void oled_clear_bits(oled_t *oled);
void oled_clear_letters(oled_t *oled);
/* Records a letter that has just been drawn, with its top left corner there. If `may_erase`, and it
 * has changed pixels where the same letter stood, that one is gone. */
void oled_note_letter(oled_t *oled, int x, int y, int advance, uint16_t letter, bool may_erase);
/* Shows part of a row that `bits` holds, in no time. */
void oled_send(oled_t *oled, uint8_t row, uint8_t x, uint8_t count);

#ifdef __cplusplus
}
#endif

#endif
