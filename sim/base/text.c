#include "text.h"

#include <stdbool.h>
#include <string.h>

static void append_printable(GString *out, const char *text, size_t size, bool keep_line_ends) {
    const char *end = text + size;
    while (text < end) {
        const char *plain = text;
        while (text < end &&
               (g_ascii_isprint(*text) || *text == '\t' || (keep_line_ends && *text == '\n'))) {
            text++;
        }
        g_string_append_len(out, plain, text - plain);
        if (text == end) {
            break;
        }
        gunichar letter = g_utf8_get_char_validated(text, end - text);
        bool forbidden_in_xml = letter == 0xFFFE || letter == 0xFFFF;
        if (g_unichar_validate(letter) && !g_unichar_iscntrl(letter) && !forbidden_in_xml) {
            g_string_append_unichar(out, letter);
            text = g_utf8_next_char(text);
        } else {
            g_string_append_printf(out, "\\x%02x", (unsigned char)*text++);
        }
    }
}

void text_append_line(GString *out, const char *text, size_t size) {
    append_printable(out, text, size, false);
}

void text_append_lines(GString *out, const char *text) {
    append_printable(out, text, strlen(text), true);
}

char *text_printable(const char *text) {
    GString *shown = g_string_new(NULL);
    text_append_lines(shown, text);
    return g_string_free(shown, FALSE);
}

void text_append_shell_word(GString *out, const char *word) {
    size_t harmless = strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-./=");
    if (harmless > 0 && word[harmless] == '\0') {
        g_string_append(out, word);
        return;
    }
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append(out, quoted);
}

gboolean text_is_among(const char *text, const char *start, const char *end) {
    size_t size = strlen(text) + 1;
    for (const char *at = start; (at = memmem(at, (size_t)(end - at), text, size)) != NULL; at++) {
        if (at == start || !(g_ascii_isalnum(at[-1]) || at[-1] == '_')) {
            return TRUE;
        }
    }
    return FALSE;
}

void text_append_lua(GString *out, const char *bytes, size_t size) {
    gboolean is_text = g_utf8_validate_len(bytes, size, NULL);
    g_string_append_c(out, '"');
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '"' || bytes[i] == '\\') {
            g_string_append_c(out, '\\');
        }
        bool is_plain = g_ascii_isprint(bytes[i]) || (is_text && (bytes[i] & 0x80) != 0);
        g_string_append_printf(out, is_plain ? "%c" : "\\x%02x", (unsigned char)bytes[i]);
    }
    g_string_append_c(out, '"');
}

const char *text_skip_bom(const char *text) {
    return g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text;
}
