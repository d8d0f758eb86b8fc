/* In C++, overloads need types that are not `int`; wchar_t and char32_t are, and have 32 bits. */
#include "longs.h"

#include "tokens.h"

#include <stdint.h>

#define SIGNED_NAME "wchar_t"
#define UNSIGNED_NAME "char32_t"

typedef struct {
    GString *out;
    const char *copied; /* up to here */
    bool is_cpp;
} rewrite_t;

static void replace(rewrite_t *rewrite, const token_t *token, const char *text) {
    g_string_append_len(rewrite->out, rewrite->copied, token->at - rewrite->copied);
    g_string_append(rewrite->out, text);
    rewrite->copied = token->at + token->size;
}

static bool is_integer_word(const token_t *token) {
    return is(token, "long") || is(token, "unsigned") || is(token, "signed") || is(token, "int");
}

static bool is_type_word(const token_t *token) {
    return is_integer_word(token) || is(token, "double") || is(token, "const") ||
           is(token, "volatile") || is(token, "static");
}

/* Returns the last of the type's words. */
static const token_t *narrow_type(rewrite_t *rewrite, const token_t *first) {
    const token_t *end = first;
    unsigned longs = 0;
    bool is_unsigned = false;
    for (; is_type_word(end); end++) {
        longs += is(end, "long") + 2U * is(end, "double");
        is_unsigned |= is(end, "unsigned");
    }
    const char *name = rewrite->is_cpp ? (is_unsigned ? UNSIGNED_NAME : SIGNED_NAME)
                                       : (is_unsigned ? "unsigned" : "int");
    for (const token_t *word = first; longs == 1 && word < end; word++) {
        if (is_integer_word(word)) {
            replace(rewrite, word, is(word, "long") ? name : "");
        }
    }
    return end - 1;
}

static void narrow_literal(rewrite_t *rewrite, const token_t *token) {
    g_autofree char *text = g_ascii_strdown(token->at, token->size);
    size_t digits = strcspn(text, "ul");
    const char *suffix = text + digits;
    if (token->at[-1] == '.' ||
        !(g_str_equal(suffix, "l") || g_str_equal(suffix, "ul") || g_str_equal(suffix, "lu"))) {
        return;
    }
    g_autoptr(GString) number = g_string_new(NULL);
    for (size_t i = 0; i < digits; i++) {
        g_string_append_len(number, text + i, text[i] != '\'');
    }
    bool is_binary = g_str_has_prefix(text, "0b");
    char *end = NULL;
    uint64_t value = g_ascii_strtoull(number->str + (is_binary ? 2 : 0), &end, is_binary ? 2 : 0);
    if (*end != '\0' ||
        (token->at[-2] == 'e' && strchr("+-", token->at[-1]) != NULL && token->at[-3] <= '9')) {
        return; /* part of a long double */
    }
    bool is_unsigned = suffix[1] != '\0' || (*text == '0' && value > INT32_MAX);
    bool fits = value <= (is_unsigned ? UINT32_MAX : INT32_MAX);
    g_string_append(number, suffix[1] != '\0' ? "U" : "");
    if (!fits) {
        g_string_append(number, "LL");
    } else if (rewrite->is_cpp) {
        g_string_prepend(g_string_append_c(number, ')'),
                         is_unsigned ? UNSIGNED_NAME "(" : SIGNED_NAME "(");
    }
    replace(rewrite, token, number->str);
}

/* Here they are this machine's `long`, which no overload of the sketch's takes any more. */
static void rename_wide_type(rewrite_t *rewrite, const token_t *token, const token_t *first) {
    if (token >= first + 2 && is(token - 1, "::") && is(token - 2, "std")) {
        replace(rewrite, token - 2, "");
    }
    replace(rewrite, token, *token->at == 'u' ? "sketch_uint64_t" : "sketch_int64_t");
}

GString *longs_narrow(const char *text, bool is_cpp) {
    g_autoptr(GArray) tokens = tokens_split(text, TOKENS_OF_ALL);
    rewrite_t rewrite = {g_string_new(NULL), text, is_cpp};
    const token_t *first = (const token_t *)(void *)tokens->data;
    for (const token_t *token = first; token->at != NULL; token++) {
        if (is_integer_word(token)) {
            token = narrow_type(&rewrite, token);
        } else if (g_ascii_isdigit(*token->at)) {
            narrow_literal(&rewrite, token);
        } else if (is_cpp && (is(token, "int64_t") || is(token, "uint64_t"))) {
            rename_wide_type(&rewrite, token, first);
        }
    }
    return g_string_append(rewrite.out, rewrite.copied);
}

void longs_restore(GString *messages) {
    g_autofree char *before = g_strdup(messages->str);
    g_string_truncate(messages, 0);
    /* g_string_replace() moves all the rest at each match. */
    for (const char *at = before; *at != '\0';) {
        if (strncmp(at, SIGNED_NAME, strlen(SIGNED_NAME)) == 0) {
            g_string_append(messages, "long");
            at += strlen(SIGNED_NAME);
        } else if (strncmp(at, UNSIGNED_NAME, strlen(UNSIGNED_NAME)) == 0) {
            g_string_append(messages, "unsigned long");
            at += strlen(UNSIGNED_NAME);
        } else {
            g_string_append_c(messages, *at++);
        }
    }
}
