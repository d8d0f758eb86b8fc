#include "tokens.h"

#define LONGEST_DELIMITER 16U /* of a raw string */

/* NULL if it does not begin as one. One that is never closed takes the rest of the text. */
static const char *end_of_raw_string(const char *quote) {
    const char *delimiter = quote + 1;
    const char *opening = memchr(delimiter, '(', strnlen(delimiter, LONGEST_DELIMITER + 1));
    if (opening == NULL) {
        return NULL;
    }
    size_t size = (size_t)(opening - delimiter);
    const char *at = opening;
    for (; *at != '\0'; at++) {
        if (*at == ')' && strncmp(at + 1, delimiter, size) == 0 && at[size + 1] == '"') {
            return at + size + 2;
        }
    }
    return at;
}

static bool is_raw_prefix(const token_t *token) {
    return is(token, "R") || is(token, "LR") || is(token, "uR") || is(token, "UR") ||
           is(token, "u8R");
}

static const char *end_of_literal(const char *at) {
    const char *end = at + 1;
    while (*end != '\0' && *end != '\n' && *end != *at) {
        end += *end == '\\' && end[1] != '\0' ? 2 : 1;
    }
    return end + (*end == *at);
}

static const char *end_of_token(const char *at, const token_t *before) {
    bool is_raw = *at == '"' && is_raw_prefix(before) && before->at + before->size == at;
    const char *raw_end = is_raw ? end_of_raw_string(at) : NULL;
    if (raw_end != NULL) {
        return raw_end;
    }
    if (*at == '"' || *at == '\'') {
        return end_of_literal(at);
    }
    const char *end = at + 1;
    while (is_word_letter(*at) &&
           (is_word_letter(*end) || (g_ascii_isdigit(*at) && *end == '\''))) {
        end++;
    }
    return end + (at[0] == ':' && at[1] == ':');
}

bool is_system_header(const char *path, size_t size) {
    static const char *const PLACES[] = {"/usr/include/", "/usr/lib/avr/", "/lib/gcc/",
                                         "/include/c++/", "/hal/sketch/libc/include/"};
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES); i++) {
        if (g_strstr_len(path, (gssize)size, PLACES[i]) != NULL) {
            return true;
        }
    }
    return false;
}

static bool has_ending(const token_t *token, const char *ending) {
    return (size_t)token->file_size >= strlen(ending) &&
           g_ascii_strncasecmp(token->file + token->file_size - strlen(ending), ending,
                               strlen(ending)) == 0;
}

static bool is_in_scope(const token_t *token, token_scope_t scope) {
    if (scope == TOKENS_OF_ALL) {
        return !is_system_header(token->file, (size_t)token->file_size);
    }
    return has_ending(token, ".ino\"") ||
           (scope == TOKENS_OF_SOURCES &&
            (has_ending(token, ".cpp\"") || has_ending(token, ".c\"")));
}

/* Any closing bracket ends any opening one. */
static void match_brackets(token_t *tokens, int count) {
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < count; i++) {
        if (is_opening(&tokens[i])) {
            tokens[i].span = count - 1 - i;
            g_array_append_val(open, i);
        } else if (is_closing(&tokens[i]) && open->len > 0) {
            int opening = g_array_index(open, int, open->len - 1);
            tokens[opening].span = i - opening;
            g_array_set_size(open, open->len - 1);
        }
    }
}

GArray *tokens_split(const char *text, token_scope_t scope) {
    GArray *tokens = g_array_new(TRUE, TRUE, sizeof(token_t));
    token_t token = {0};
    bool is_wanted = false;
    for (const char *at = text; *at != '\0';) {
        const char *end = g_ascii_isspace(*at) ? at + 1 : NULL;
        if (*at == '#' && (at == text || at[-1] == '\n')) {
            char *quote = NULL;
            unsigned line = (unsigned)g_ascii_strtoull(at + 1, &quote, 10);
            if (quote > at + 1 && quote[0] == ' ' && quote[1] == '"') {
                token.file = quote + 1;
                token.file_size = (int)(end_of_literal(token.file) - token.file);
                token.line = line - 1;
                is_wanted = is_in_scope(&token, scope);
            }
            end = at + strcspn(at, "\n");
        } else if (end == NULL) {
            end = end_of_token(at, &token);
            token.at = at;
            token.size = (int)(end - at);
            g_array_append_vals(tokens, &token, is_wanted);
        }
        for (; at < end; at++) {
            token.line += *at == '\n';
        }
    }
    match_brackets((token_t *)(void *)tokens->data, (int)tokens->len);
    return tokens;
}
