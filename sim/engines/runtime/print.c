/* What firmware prints goes to its log, a line at a time. */
#include "runtime.h"

#include <hal/hal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LINE_BYTES = 255
};

REPLACEABLE FILE *stdout;
REPLACEABLE FILE *stderr;

static char line[LINE_BYTES + 1];
static uint8_t line_length;

REPLACEABLE int putchar(int letter) {
    if (letter == '\n' || line_length == LINE_BYTES) {
        line[line_length] = '\0';
        line_length = 0;
        hal_log(line);
    }
    if (letter != '\n') {
        line[line_length++] = (char)letter;
    }
    return (unsigned char)letter;
}

REPLACEABLE size_t fwrite(const void *data, size_t size, size_t count, FILE *stream) {
    (void)stream;
    for (size_t i = 0; i < size * count; i++) {
        putchar(((const unsigned char *)data)[i]);
    }
    return count;
}

REPLACEABLE int fputc(int letter, FILE *stream) {
    (void)stream;
    return putchar(letter);
}

REPLACEABLE int putc(int letter, FILE *stream) {
    return fputc(letter, stream);
}

REPLACEABLE int fputs(const char *text, FILE *stream) {
    return (int)fwrite(text, 1, strlen(text), stream);
}

REPLACEABLE int puts(const char *text) {
    return fputs(text, NULL) + (putchar('\n') != EOF);
}

REPLACEABLE int fflush(FILE *stream) {
    (void)stream;
    if (line_length > 0) {
        putchar('\n');
    }
    return 0;
}

REPLACEABLE int vfprintf(FILE *stream, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length <= 0) {
        return length;
    }
    char text[length + 1];
    (void)vsnprintf(text, sizeof text, format, arguments);
    return (int)fwrite(text, 1, (size_t)length, stream);
}

REPLACEABLE int vprintf(const char *format, va_list arguments) {
    return vfprintf(NULL, format, arguments);
}

REPLACEABLE int fprintf(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vfprintf(stream, format, arguments);
    va_end(arguments);
    return length;
}

REPLACEABLE int printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vprintf(format, arguments);
    va_end(arguments);
    return length;
}
