#include "lines.h"

#include <stdio.h>
#include <string.h>

#define COMMENT ';'

static bool starts_with(const lines_t *lines, const char *mark) {
    size_t size = strlen(mark);
    return (size_t)(lines->end - lines->at) >= size && memcmp(lines->at, mark, size) == 0;
}

bool lines_begin(lines_t *lines, const char *text, uint32_t size, mistake_t *mistake) {
    *lines = (lines_t){text, text + size, 0};
    if (starts_with(lines, "\xFF\xFE") || starts_with(lines, "\xFE\xFF") ||
        (size >= 2 && (text[0] == '\0') != (text[1] == '\0'))) {
        *mistake = (mistake_t){1, 1, "this is UTF-16; save it as UTF-8"};
        return false;
    }
    lines->at += starts_with(lines, "\xEF\xBB\xBF") ? 3 : 0;
    return true;
}

static bool is_space(char letter) {
    return letter == ' ' || letter == '\t';
}

static piece_t trim(piece_t piece) {
    for (; piece.size > 0 && is_space(piece.text[0]); piece.size--) {
        piece.text++;
        piece.column++;
    }
    while (piece.size > 0 && is_space(piece.text[piece.size - 1])) {
        piece.size--;
    }
    return piece;
}

bool lines_next(lines_t *lines, piece_t *line) {
    while (lines->at < lines->end) {
        const char *start = lines->at;
        while (lines->at < lines->end && *lines->at != '\n' && *lines->at != '\r') {
            lines->at++;
        }
        *line = trim((piece_t){start, (uint32_t)(lines->at - start), ++lines->line, 1});
        lines->at += starts_with(lines, "\r\n") ? 2 : lines->at < lines->end;
        if (line->size > 0 && line->text[0] != COMMENT) {
            return true;
        }
    }
    return false;
}

bool lines_split(const piece_t *line, piece_t *key, piece_t *value) {
    const char *colon = memchr(line->text, ':', line->size);
    if (colon == NULL) {
        return false;
    }
    uint32_t size = (uint32_t)(colon - line->text);
    *key = trim((piece_t){line->text, size, line->line, line->column});
    *value = trim((piece_t){colon + 1, line->size - size - 1, line->line, line->column + size + 1});
    return true;
}

bool lines_match(const piece_t *piece, const char *word) {
    bool matches = piece->size == strlen(word);
    for (uint32_t i = 0; matches && i < piece->size; i++) {
        matches = piece->text[i] == word[i] || piece->text[i] == word[i] - 'a' + 'A';
    }
    return matches;
}

bool lines_blame(mistake_t *mistake, const piece_t *piece, uint32_t offset, const char *format,
                 int number) {
    mistake->line = piece->line;
    mistake->column = piece->column + offset;
    (void)snprintf(mistake->text, sizeof mistake->text, format, number);
    return false;
}

bool lines_blame_symbol(mistake_t *mistake, const piece_t *piece, uint32_t offset,
                        const char *known) {
    char symbol = piece->text[offset];
    bool is_plain = symbol >= ' ' && symbol <= '~';
    lines_blame(mistake, piece, offset, is_plain ? "'%c'" : "byte 0x%02X", (uint8_t)symbol);
    size_t used = strlen(mistake->text);
    (void)snprintf(mistake->text + used, sizeof mistake->text - used, " is not %s", known);
    return false;
}
