/* The lines of a text file that a person wrote, and the place of a mistake in it. */
#ifndef CHILL_LINES_H
#define CHILL_LINES_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t line, column; /* from 1 */
    char text[50];
} mistake_t;

typedef struct {
    const char *text;
    uint32_t size;
    uint32_t line, column; /* of its start */
} piece_t;

typedef struct {
    const char *at, *end;
    uint32_t line;
} lines_t;

/* False for UTF-16. */
bool lines_begin(lines_t *lines, const char *text, uint32_t size, mistake_t *mistake);
/* The next line that is neither blank nor a comment, without the space around it. */
bool lines_next(lines_t *lines, piece_t *line);
/* False unless the line is "key: value". */
bool lines_split(const piece_t *line, piece_t *key, piece_t *value);
/* In either letter case; `word` is in the lower. */
bool lines_match(const piece_t *piece, const char *word);

/* Both return false. The format takes one number, or none. */
bool lines_blame(mistake_t *mistake, const piece_t *piece, uint32_t offset, const char *format,
                 int number);
bool lines_blame_symbol(mistake_t *mistake, const piece_t *piece, uint32_t offset,
                        const char *known);

#endif
