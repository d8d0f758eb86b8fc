#include "terminal.h"

#include "base/text.h"

#include <stdio.h>

G_GNUC_PRINTF(2, 0) static void print_safely(FILE *stream, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *shown = text_printable(text);
    (void)fputs(shown, stream);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_safely(stdout, format, arguments);
    va_end(arguments);
}

void complain(const char *format, ...) {
    (void)fflush(stdout);
    (void)fputs("hexbench: ", stderr);
    va_list arguments;
    va_start(arguments, format);
    print_safely(stderr, format, arguments);
    va_end(arguments);
    (void)fputc('\n', stderr);
}

void tell_user(const char *line) {
    complain("%s", line);
}
