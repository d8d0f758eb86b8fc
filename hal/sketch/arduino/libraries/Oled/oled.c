#include "sketch_oled.h"

#include <Arduino.h>

#define CELL_WIDTH 4
#define MOST_CELLS (128 / CELL_WIDTH)
#define LEAST_LETTER_HEIGHT 6

/* In a cell, beside the letters. */
enum {
    EMPTY,
    GOES_ON /* the letter to the left */
};

static size_t cell_count(const oled_t *oled) {
    return (size_t)(oled->width / CELL_WIDTH) * (oled->height / 8);
}

static bool allocate(oled_t *oled) {
    if (oled->bits == NULL) {
        oled->bits = calloc(oled->width, oled->row_count);
        oled->letters = oled->bits != NULL ? calloc(cell_count(oled), 1) : NULL;
        if (oled->letters == NULL) {
            SKETCH_NOTE(
                "there is too little memory for the display's picture or its text; hexbench "
                "takes some, so try --on native");
        }
    }
    return oled->bits != NULL;
}

bool oled_begin(oled_t *oled) {
    oled->is_shown = display_claim(oled, HAL_PART_OLED, oled->width, oled->height);
    if (oled->is_shown && hal_display_rows() < oled->height / 8) {
        SKETCH_NOTE("the device's display is lower than the sketch's, and cuts its picture off");
    }
    return allocate(oled);
}

void oled_end(oled_t *oled) {
    display_release(oled);
    free(oled->bits);
    free(oled->letters);
}

int oled_width(const oled_t *oled) {
    return oled->turns % 2 != 0 ? oled->height : oled->width;
}

int oled_height(const oled_t *oled) {
    return oled->turns % 2 != 0 ? oled->width : oled->height;
}

/* For a pixel inside the picture. NULL if its row is not held. */
static uint8_t *byte_of(const oled_t *oled, int x, int y, uint8_t *mask) {
    int along = oled->turns % 2 != 0 ? y : x;
    int down = oled->turns % 2 != 0 ? x : y;
    along = oled->turns == 1 || oled->turns == 2 ? oled->width - 1 - along : along;
    down = oled->turns >= 2 ? oled->height - 1 - down : down;
    uint8_t row = (uint8_t)((uint8_t)down / 8 - oled->first_row);
    *mask = (uint8_t)(1U << (down & 7));
    return oled->bits != NULL && row < oled->row_count
               ? oled->bits + (size_t)row * oled->width + along
               : NULL;
}

bool oled_pixel(const oled_t *oled, int x, int y) {
    uint8_t mask = 0;
    bool is_inside = x >= 0 && y >= 0 && x < oled_width(oled) && y < oled_height(oled);
    const uint8_t *byte = is_inside ? byte_of(oled, x, y, &mask) : NULL;
    return byte != NULL && (*byte & mask) != 0;
}

/* Finds the cells of a row whose middles lie from `x` on, and returns how many. */
static int cells_of(const oled_t *oled, int x, int row, int width, char **first) {
    int across = oled_width(oled) / CELL_WIDTH;
    int from = (max(x, 0) + 1) / CELL_WIDTH;
    int32_t to = min(((int32_t)x + width + 1) / CELL_WIDTH, across);
    if (oled->letters == NULL || row < 0 || row >= oled_height(oled) / 8 || to <= from) {
        return 0;
    }
    *first = oled->letters + (size_t)row * across + from;
    return (int)(to - from);
}

/* A letter whose top is in a row crosses that row's last line. */
static void cover_letters(oled_t *oled, int x, int top, int width, int bottom) {
    for (int row = top / 8; row < bottom / 8; row++) {
        char *cells = NULL;
        for (int count = cells_of(oled, x, row, width, &cells); count > 0; count--) {
            *cells++ = EMPTY;
        }
    }
}

static void put_pixel(oled_t *oled, int x, int y, uint16_t ink) {
    uint8_t mask = 0;
    uint8_t *byte = byte_of(oled, x, y, &mask);
    if (byte != NULL && (ink == OLED_FLIP || ((*byte & mask) != 0) != (ink != OLED_DARK))) {
        *byte ^= mask;
        oled->has_changed = true;
    }
}

void oled_fill(void *target, int x, int y, int width, int height, uint16_t ink) {
    oled_t *oled = target;
    int right = (int)min((int32_t)x + width, oled_width(oled));
    int bottom = (int)min((int32_t)y + height, oled_height(oled));
    for (int down = max(y, 0); down < bottom; down++) {
        for (int along = max(x, 0); along < right; along++) {
            put_pixel(oled, along, down, ink);
        }
    }
    if (ink != OLED_FLIP && width >= CELL_WIDTH && height >= LEAST_LETTER_HEIGHT) {
        cover_letters(oled, x, max(y, 0), width, bottom);
    }
}

void oled_clear_bits(oled_t *oled) {
    if (oled->bits != NULL) {
        memset(oled->bits, 0, (size_t)oled->width * oled->row_count);
    }
}

void oled_clear_letters(oled_t *oled) {
    if (oled->letters != NULL) {
        memset(oled->letters, EMPTY, cell_count(oled));
    }
}

void oled_note_letter(oled_t *oled, int x, int y, int advance, uint16_t letter, bool may_erase) {
    char *cells = NULL;
    char text = (char)(glyph_is_ascii(letter) ? letter : '?');
    int count = y > -LEAST_LETTER_HEIGHT ? cells_of(oled, x, y / 8, advance, &cells) : 0;
    if (count > 0) {
        bool erases = may_erase && (oled->has_changed || text == ' ') && cells[0] == text;
        memset(cells, erases ? EMPTY : GOES_ON, (size_t)count);
        cells[0] = (char)(erases ? EMPTY : text);
    }
}

/* A gap reads as one space. Turned on its side, a row has the letters of several lines. */
static void read_row(const oled_t *oled, uint8_t row, char *text) {
    int count = oled->width / CELL_WIDTH;
    int length = 0;
    bool has_gap = false;
    for (int cell = row * count; cell < (row + 1) * count && length < MOST_CELLS; cell++) {
        char letter = oled->letters[cell];
        has_gap |= letter == EMPTY || cell % (oled_width(oled) / CELL_WIDTH) == 0;
        if (letter >= ' ') {
            if (has_gap && length > 0 && letter != ' ' && text[length - 1] != ' ') {
                text[length++] = ' ';
            }
            text[length++] = letter;
            has_gap = false;
        }
    }
}

/* Done twice, it changes nothing. */
static void invert(const oled_t *oled, uint8_t *bytes, uint8_t count) {
    while (oled->is_inverse && count-- > 0) {
        *bytes++ ^= 0xFF;
    }
}

void oled_send(oled_t *oled, uint8_t row, uint8_t x, uint8_t count) {
    char text[MOST_CELLS + 2] = {0};
    if (!oled->is_shown || oled->bits == NULL) {
        SKETCH_NOTE("a display shows nothing unless its begin() has succeeded");
        return;
    }
    if (oled->letters != NULL && !oled->is_off) {
        read_row(oled, row, text);
    }
    hal_display_caption(row, text);
    if (oled->is_off) {
        for (uint8_t done = 0; done < count; done += MOST_CELLS) {
            hal_display_place(row, x + done, (const uint8_t *)text, min(count - done, MOST_CELLS));
        }
        return;
    }
    uint8_t *bytes = oled->bits + (size_t)(row - oled->first_row) * oled->width + x;
    invert(oled, bytes, count);
    hal_display_place(row, x, bytes, count);
    invert(oled, bytes, count);
}
