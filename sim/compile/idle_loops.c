#include "idle_loops.h"

#include "tokens.h"

static bool is_endless(const token_t *loop) {
    const token_t *inside = loop + 2;
    const token_t *end = closing_of(loop + 1);
    return is(loop, "for") ? end == inside + 2 && is(inside, ";")
                           : end == inside + 1 && (is(inside, "1") || is(inside, "true"));
}

/* Where a statement would go, if the loop is endless and has none. */
static const char *find_empty_body(const token_t *loop) {
    const token_t *body = closing_of(loop + 1) + 1;
    if (body->at == NULL || !is_endless(loop)) {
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

GString *idle_loops_mark(const char *text) {
    g_autoptr(GArray) tokens = tokens_split(text);
    g_autoptr(GHashTable) ends_of_do = g_hash_table_new(NULL, NULL);
    GString *out = g_string_new(NULL);
    for (const token_t *token = (token_t *)(void *)tokens->data; token->at != NULL; token++) {
        if (is(token, "do")) {
            g_hash_table_add(ends_of_do, (token_t *)end_of_do(token));
        }
        bool is_loop = (is(token, "while") || is(token, "for")) && is(token + 1, "(") &&
                       !g_hash_table_contains(ends_of_do, token);
        const char *body = is_loop ? find_empty_body(token) : NULL;
        if (body != NULL) {
            g_string_append_len(out, text, body - text);
            g_string_append(out, *body == ';' ? "sketch_halt()" : "sketch_halt();");
            text = body;
        }
    }
    return g_string_append(out, text);
}
