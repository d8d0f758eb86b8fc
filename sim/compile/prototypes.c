/* After the preprocessor there are no comments, macros or dead branches, so it is enough to split
 * the text into declarations by its braces and semicolons. */
#include "prototypes.h"

#include "tokens.h"

typedef struct {
    const token_t *first, *end; /* up to its body or semicolon */
    const token_t *name;        /* NULL unless it is a plain function */
    bool is_definition, has_default;
} declaration_t;

static bool is_before_plain_brackets(const token_t *token) {
    return is(token, "__attribute__") || is(token, "alignas") || is(token, "decltype") ||
           is(token, "static_assert") || is(token, "asm") || is(token, "__asm__");
}

static void find_name(declaration_t *declaration) {
    const token_t *token = declaration->first;
    for (int angles = 0; token < declaration->end; token = closing_of(token) + 1) {
        angles += is(token, "<") - is(token, ">");
        if (angles == 0 && (is(token, "=") || is(token, "operator") || is(token, "typedef"))) {
            return;
        }
        if (angles == 0 && is(token, "(") && token > declaration->first &&
            !is_before_plain_brackets(token - 1)) {
            break;
        }
    }
    if (token >= declaration->end || token < declaration->first + 2 || is(token - 2, "::") ||
        is(token - 2, "~") || !is_word_letter(*token[-1].at) || is(token + 1, "*")) {
        return;
    }
    declaration->name = token - 1;
    for (const token_t *end = closing_of(token); token < end; token++) {
        declaration->has_default |= is(token, "=");
    }
}

static GArray *find_declarations(const token_t *token) {
    GArray *declarations = g_array_new(FALSE, FALSE, sizeof(declaration_t));
    while (token->at != NULL) {
        declaration_t found = {.first = token};
        while (token->at != NULL && !is(token, ";") && !is(token, "{")) {
            token = closing_of(token) + 1;
        }
        found.end = token;
        find_name(&found);
        found.is_definition = token->at != NULL && is(token, "{");
        bool ends_with_braces = false;
        for (const token_t *word = found.first; word < found.end; word = closing_of(word) + 1) {
            ends_with_braces |= is(word, "namespace") || *word->at == '"' || is(word, "(");
            ends_with_braces &=
                !is_before_plain_brackets(word - (word > found.first)) || found.name != NULL;
        }
        /* A type or an initialiser goes on to a semicolon. */
        while (token->at != NULL && !is(token, ";") && !ends_with_braces) {
            token = closing_of(token) + 1;
        }
        token = token->at != NULL ? closing_of(token) + 1 : token;
        g_array_append_val(declarations, found);
    }
    return declarations;
}

/* Its name and how many parameters it has, which tells most overloads apart. */
static char *key_of(const declaration_t *function) {
    const token_t *opening = function->name + 1;
    const token_t *end = closing_of(opening);
    unsigned count = end > opening + 1 && !(end == opening + 2 && is(opening + 1, "void"));
    for (const token_t *token = opening + 1; token < end; token = closing_of(token) + 1) {
        count += is(token, ",");
    }
    return g_strdup_printf("%.*s/%u", function->name->size, function->name->at, count);
}

/* `file` is that of the marker before. It is not said again, since it may be of any length. */
static void append_marker(GString *out, const token_t *token, const char **file) {
    g_string_append_printf(out, "\n# %u %.*s\n", token->line,
                           token->file != *file ? token->file_size : 0, token->file);
    *file = token->file;
}

static void append_prototype(GString *out, const declaration_t *function) {
    for (const token_t *token = function->first; token < function->end; token++) {
        bool is_joined = token == function->first || token[-1].at + token[-1].size == token->at;
        g_string_append_printf(out, "%s%.*s", is_joined ? "" : " ", token->size, token->at);
    }
    g_string_append_c(out, ';');
}

/* Whether an initialiser, such as a table of states, names one of the functions. */
static bool uses_any(const declaration_t *declaration, const token_t *end, GHashTable *names) {
    bool is_in_initialiser = false;
    for (const token_t *token = declaration->first; token < end; token++) {
        is_in_initialiser |= token < declaration->end && (is(token, "=") || is(token, "("));
        g_autofree char *word = g_strndup(token->at, (gsize)token->size);
        if (is_in_initialiser && g_hash_table_contains(names, word) &&
            (declaration->name == NULL || token > declaration->name) &&
            (is(token - 1, "&") || !is_word_letter(*token[-1].at))) {
            return true;
        }
    }
    return false;
}

GString *prototypes_add(const char *text) {
    g_autoptr(GArray) tokens = tokens_split(text, TOKENS_OF_TABS);
    g_autoptr(GArray) found = find_declarations((const token_t *)(void *)tokens->data);
    const declaration_t *all = (const declaration_t *)(void *)found->data;
    g_autoptr(GHashTable) declared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) prototypes = g_string_new(NULL);
    const char *file = NULL;
    for (guint i = 0; i < found->len; i++) {
        if (all[i].name != NULL && !all[i].is_definition) {
            g_hash_table_add(declared, key_of(&all[i]));
        }
    }
    for (guint i = 0; i < found->len; i++) {
        g_autofree char *key = all[i].name != NULL ? key_of(&all[i]) : NULL;
        /* A default may stand only once, so the IDE leaves those functions out too. */
        if (key != NULL && !all[i].has_default && !g_hash_table_contains(declared, key)) {
            append_marker(prototypes, all[i].first, &file);
            append_prototype(prototypes, &all[i]);
            g_hash_table_add(names, g_strndup(all[i].name->at, (gsize)all[i].name->size));
        }
    }
    GString *out = g_string_new(text);
    for (guint i = 0; prototypes->len > 0 && i < found->len; i++) {
        if ((all[i].name != NULL && all[i].is_definition) ||
            (i + 1 < found->len && uses_any(&all[i], all[i + 1].first, names))) {
            append_marker(prototypes, all[i].first, &file);
            return g_string_insert(out, all[i].first->at - text, prototypes->str);
        }
    }
    return out;
}
