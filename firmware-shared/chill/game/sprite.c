#include "sprite.h"

#include <string.h>

#define CLEAR '.'

typedef struct {
    bool is_known[UINT8_MAX + 1];
    uint8_t rgba[UINT8_MAX + 1][4];
} palette_t;

static int digit_of(char letter) {
    static const char DIGITS[] = "0123456789abcdef0123456789ABCDEF";
    const char *found = memchr(DIGITS, letter, sizeof DIGITS - 1);
    return found != NULL ? (int)(found - DIGITS) % 16 : -1;
}

static bool read_colour(palette_t *palette, const piece_t *key, const piece_t *value,
                        mistake_t *mistake) {
    if (key->size != 1) {
        return lines_blame(mistake, key, 0, "a colour is named by one character", 0);
    }
    if ((value->size != 7 && value->size != 9) || value->text[0] != '#') {
        return lines_blame(mistake, value, 0, "a colour is #rrggbb or #rrggbbaa", 0);
    }
    uint8_t *rgba = palette->rgba[(uint8_t)key->text[0]];
    rgba[3] = UINT8_MAX;
    for (uint32_t i = 1; i < value->size; i++) {
        int digit = digit_of(value->text[i]);
        if (digit < 0) {
            return lines_blame_symbol(mistake, value, i, "a hexadecimal digit");
        }
        rgba[(i - 1) / 2] = (uint8_t)(rgba[(i - 1) / 2] * 16 + digit);
    }
    palette->is_known[(uint8_t)key->text[0]] = true;
    return true;
}

static bool read_row(sheet_t *sheet, const palette_t *palette, uint32_t y, const piece_t *row,
                     mistake_t *mistake) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < row->size; i++) {
        uint8_t symbol = (uint8_t)row->text[i];
        if (symbol == ' ' && count % SPRITE_SIDE == 0) {
            continue;
        }
        if (!palette->is_known[symbol]) {
            return lines_blame_symbol(mistake, row, i, "among the colours above");
        }
        if (count == SPRITE_MOST_FRAMES * SPRITE_SIDE) {
            return lines_blame(mistake, row, i, "a sprite has at most %d frames",
                               SPRITE_MOST_FRAMES);
        }
        memcpy(sheet->rgba[count / SPRITE_SIDE][y][count % SPRITE_SIDE], palette->rgba[symbol], 4);
        count++;
    }
    if (y == 0) {
        sheet->frames = (count + SPRITE_SIDE - 1) / SPRITE_SIDE;
    }
    return count == sheet->frames * SPRITE_SIDE ||
           lines_blame(mistake, row, row->size - 1, "this row must have %d pixels",
                       (int)sheet->frames * SPRITE_SIDE);
}

bool sprite_read(sheet_t *sheet, const char *text, uint32_t size, mistake_t *mistake) {
    palette_t palette = {.is_known[CLEAR] = true};
    piece_t last = {.line = 1, .column = 1};
    uint32_t rows = 0;
    lines_t lines;
    if (!lines_begin(&lines, text, size, mistake)) {
        return false;
    }
    for (piece_t line, key, value; rows <= SPRITE_SIDE && lines_next(&lines, &line); last = line) {
        bool is_read =
            lines_split(&line, &key, &value)
                ? read_colour(&palette, &key, &value, mistake)
                : ++rows > SPRITE_SIDE || read_row(sheet, &palette, rows - 1, &line, mistake);
        if (!is_read) {
            return false;
        }
    }
    return rows == SPRITE_SIDE ||
           lines_blame(mistake, &last, 0, "a sprite has %d rows", SPRITE_SIDE);
}
