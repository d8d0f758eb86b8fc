#include "tokens.h"

static const char *end_of_literal(const char *at) {
    if (*at == '"' && at[-1] == 'R') {
        g_autofree char *closing = g_strdup_printf(")%.*s\"", (int)strcspn(at + 1, "("), at + 1);
        const char *end = strstr(at, closing);
        return end != NULL ? end + strlen(closing) : at + 1;
    }
    const char *end = at + 1;
    while (*end != '\0' && *end != '\n' && *end != *at) {
        end += *end == '\\' && end[1] != '\0' ? 2 : 1;
    }
    return end + (*end == *at);
}

static const char *end_of_token(const char *at) {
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
    return g_ascii_strncasecmp(token->file + token->file_size - strlen(ending), ending,
                               strlen(ending)) == 0;
}

static bool is_in_scope(const token_t *token, token_scope_t scope) {
    if (scope == TOKENS_OF_ALL) {
        return !is_system_header(token->file + 1, (size_t)token->file_size - 2);
    }
    return has_ending(token, ".ino\"") ||
           (scope == TOKENS_OF_SOURCES &&
            (has_ending(token, ".cpp\"") || has_ending(token, ".c\"")));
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
            if (quote > at + 1 && g_str_has_prefix(quote, " \"")) {
                token.file = quote + 1;
                token.file_size = (int)(end_of_literal(token.file) - token.file);
                token.line = line - 1;
                is_wanted = is_in_scope(&token, scope);
            }
            end = at + strcspn(at, "\n");
        } else if (end == NULL) {
            end = end_of_token(at);
            token.at = at;
            token.size = (int)(end - at);
            g_array_append_vals(tokens, &token, is_wanted);
        }
        for (; at < end; at++) {
            token.line += *at == '\n';
        }
    }
    return tokens;
}

const token_t *closing_of(const token_t *token) {
    for (int depth = 0; token[1].at != NULL; token++) {
        depth += (strchr("([{", *token->at) != NULL) - (strchr(")]}", *token->at) != NULL);
        if (depth <= 0) {
            break;
        }
    }
    return token;
}
