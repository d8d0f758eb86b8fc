/* Keeps what users and firmware wrote from acting on a terminal, a report or a shell. */
#pragma once

#include <glib.h>
#include <stddef.h>

/* Appends valid UTF-8 on one line: control characters and stray bytes become \xNN. */
void text_append_line(GString *out, const char *text, size_t size);
/* The same, but line ends stay. */
void text_append_lines(GString *out, const char *text);
/* The same as a new string. */
char *text_printable(const char *text);
/* Appends one word of a shell command, quoted only if it needs to be. */
void text_append_shell_word(GString *out, const char *word);
/* Appends a Lua string, with its quotes. */
void text_append_lua(GString *out, const char *bytes, size_t size);
/* Whether the text, with its zero, stands in that memory as a word of its own. */
gboolean text_is_among(const char *text, const char *start, const char *end);
/* Past the byte order mark that some editors put first. */
const char *text_skip_bom(const char *text);
