#include "idle_loops.h"

#include "tokens.h"

static bool is_endless(const token_t *loop) {
    const token_t *inside = loop + 2;
    const token_t *end = closing_of(loop + 1);
    return is(loop, "for") ? end == inside + 2 && is(inside, ";")
                           : end == inside + 1 && (is(inside, "1") || is(inside, "true"));
}

/* From GLib 2.76 on, g_str_has_prefix() would measure all the rest of the text. */
static bool begins(const token_t *token, const char *signs) {
    return strncmp(token->at, signs, strlen(signs)) == 0;
}

static bool only_watches(const token_t *loop) {
    const token_t *end = closing_of(loop + 1);
    for (const token_t *token = loop + 2; token < end; token++) {
        bool is_call = is_word_letter(*token->at) && is(token + 1, "(");
        bool is_step = begins(token, "++") || begins(token, "--");
        bool is_assignment =
            is(token, "=") && token->at[1] != '=' && strchr("=!<>", token->at[-1]) == NULL;
        bool is_shift = begins(token, "<<=") || begins(token, ">>=");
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

typedef struct {
    int depth;         /* in brackets */
    GArray *do_depths; /* of each `do` that still lacks its `while`, the innermost last */
} nesting_t;

/* Takes each token in turn. True if it is the `while` that ends a `do`. */
static bool ends_do(nesting_t *nesting, const token_t *token) {
    GArray *depths = nesting->do_depths;
    nesting->depth += is_opening(token) - is_closing(token);
    while (depths->len > 0 && g_array_index(depths, int, depths->len - 1) > nesting->depth) {
        g_array_set_size(depths, depths->len - 1);
    }
    if (is(token, "do")) {
        g_array_append_val(depths, nesting->depth);
    }
    bool is_end = is(token, "while") && depths->len > 0 &&
                  g_array_index(depths, int, depths->len - 1) == nesting->depth &&
                  (is(token - 1, ";") || is(token - 1, "}"));
    if (is_end) {
        g_array_set_size(depths, depths->len - 1);
    }
    return is_end;
}

GString *idle_loops_mark(const char *text, bool is_arduino) {
    g_autoptr(GArray) tokens = tokens_split(text, is_arduino ? TOKENS_OF_SOURCES : TOKENS_OF_TABS);
    g_autoptr(GArray) do_depths = g_array_new(FALSE, FALSE, sizeof(int));
    nesting_t nesting = {0, do_depths};
    GString *out = g_string_new(NULL);
    for (const token_t *token = (token_t *)(void *)tokens->data; token->at != NULL; token++) {
        bool is_loop = !ends_do(&nesting, token) && (is(token, "while") || is(token, "for")) &&
                       is(token + 1, "(");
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
