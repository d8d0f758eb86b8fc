/* The words and signs of a sketch, in what the preprocessor made of it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* Of one file with all that it includes. A byte of it can cost some 70 here. */
#define TOKENS_MOST_MIB 32U

typedef struct {
    const char *at;
    int size;
    int span;         /* see closing_of() */
    const char *file; /* in quotes, as the marker has it */
    int file_size;
    unsigned line;
} token_t;

typedef enum {
    TOKENS_OF_TABS,
    TOKENS_OF_SOURCES, /* .ino, .c and .cpp files */
    TOKENS_OF_ALL,     /* but for the system's headers */
} token_scope_t;

/* Of token_t, ending in one whose `at` is NULL. */
GArray *tokens_split(const char *text, token_scope_t scope);
/* By its path, since a library may call itself one with a pragma, as ArduinoJson does. */
bool is_system_header(const char *path, size_t size);

/* From an opening bracket to its closing one, or to the last token. Any other token is its own. */
static inline const token_t *closing_of(const token_t *token) {
    return token + token->span;
}

static inline bool is_opening(const token_t *token) {
    return *token->at == '(' || *token->at == '[' || *token->at == '{';
}

static inline bool is_closing(const token_t *token) {
    return *token->at == ')' || *token->at == ']' || *token->at == '}';
}

static inline bool is(const token_t *token, const char *text) {
    return (size_t)token->size == strlen(text) && memcmp(token->at, text, strlen(text)) == 0;
}

static inline bool is_word_letter(char letter) {
    return g_ascii_isalnum(letter) || letter == '_' || letter == '$' || (letter & 0x80) != 0;
}
