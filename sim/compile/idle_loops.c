#include "idle_loops.h"

#include "tokens.h"

static bool is_endless(const token_t *loop) {
    const token_t *inside = loop + 2;
    const token_t *end = closing_of(loop + 1);
    return is(loop, "for") ? end == inside + 2 && is(inside, ";")
                           : end == inside + 1 && (is(inside, "1") || is(inside, "true"));
}

static bool only_watches(const token_t *loop) {
    const token_t *end = closing_of(loop + 1);
    for (const token_t *token = loop + 2; token < end; token++) {
        bool is_call = is_word_letter(*token->at) && is(token + 1, "(");
        bool is_step = g_str_has_prefix(token->at, "++") || g_str_has_prefix(token->at, "--");
        bool is_assignment =
            is(token, "=") && token->at[1] != '=' && strchr("=!<>", token->at[-1]) == NULL;
        bool is_shift = g_str_has_prefix(token->at, "<<=") || g_str_has_prefix(token->at, ">>=");
        if (is_call || is_step || is_assignment || is_shift) {
            return false;
        }
    }
    return is(loop, "while");
}

/* Where a statement would go, if the loop has none. */
static const char *find_empty_body(const token_t *loop) {
    const token_t *body = closing_of(loop + 1) + 1;
    if (body->at == NULL) {
        return NULL;
    }
    if (is(body, "{")) {
        return is(body + 1, "}") || (is(body + 1, ";") && is(body + 2, "}")) ? body->at + 1 : NULL;
    }
    return is(body, ";") ? body->at : NULL;
}

/* The `while` that ends it. */
static const token_t *end_of_do(const token_t *token) {
    do {
        token = closing_of(token) + 1;
    } while (token->at != NULL && !(is(token, "while") && strchr(";}", *token[-1].at) != NULL));
    return token;
}

GString *idle_loops_mark(const char *text, bool is_arduino) {
    g_autoptr(GArray) tokens = tokens_split(text, is_arduino ? TOKENS_OF_SOURCES : TOKENS_OF_TABS);
    g_autoptr(GHashTable) ends_of_do = g_hash_table_new(NULL, NULL);
    GString *out = g_string_new(NULL);
    for (const token_t *token = (token_t *)(void *)tokens->data; token->at != NULL; token++) {
        if (is(token, "do")) {
            g_hash_table_add(ends_of_do, (token_t *)end_of_do(token));
        }
        bool is_loop = (is(token, "while") || is(token, "for")) && is(token + 1, "(") &&
                       !g_hash_table_contains(ends_of_do, token);
        const char *body = is_loop ? find_empty_body(token) : NULL;
        if (body != NULL && (is_endless(token) || (is_arduino && only_watches(token)))) {
            g_string_append_len(out, text, body - text);
            g_string_append(out, is_endless(token) ? "sketch_halt()" : "sketch_spin()");
            g_string_append(out, *body == ';' ? "" : ";");
            text = body;
        }
    }
    return g_string_append(out, text);
}
