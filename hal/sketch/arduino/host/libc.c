/* What a board's C library has, or does otherwise than this machine's. */
#include <Arduino.h>
#include <stdarg.h>

/* The C library's own, under names that this file does not replace. */
int whole_vsnprintf(char *text, size_t room, int flag, size_t size, const char *format,
                    va_list arguments) __asm__("__vsnprintf_chk");
int whole_vsscanf(const char *text, const char *format,
                  va_list arguments) __asm__("__isoc99_vsscanf");

#define REPLACEABLE __attribute__((weak))

/* A long has 32 bits, so %ld becomes %d. */
static const char *narrow(char *out, const char *format) {
    char *end = out;
    for (bool is_inside = false; *format != '\0'; format++) {
        bool is_dropped = is_inside && format[0] == 'l' && format[-1] != 'l' && format[1] != '\0' &&
                          strchr("diouxXn", format[1]) != NULL;
        is_inside = is_inside ? strchr("-+ #0123456789.*lh", *format) != NULL : *format == '%';
        if (!is_dropped) {
            *end++ = *format;
        }
    }
    *end = '\0';
    return out;
}

/* A task's stack has no room for it; esp32/stacks.c has the way round. */
REPLACEABLE int sketch_print_deep(char *text, size_t room, int flag, size_t size,
                                  const char *format, va_list arguments) {
    return whole_vsnprintf(text, room, flag, size, format, arguments);
}

REPLACEABLE int vsnprintf(char *text, size_t room, const char *format, va_list arguments) {
    char narrowed[strlen(format) + 1];
    return sketch_print_deep(text, room, 0, SIZE_MAX, narrow(narrowed, format), arguments);
}

REPLACEABLE int vsprintf(char *text, const char *format, va_list arguments) {
    return vsnprintf(text, INT32_MAX, format, arguments);
}

REPLACEABLE int snprintf(char *text, size_t room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, room, format, arguments);
    va_end(arguments);
    return length;
}

REPLACEABLE int sprintf(char *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsprintf(text, format, arguments);
    va_end(arguments);
    return length;
}

REPLACEABLE int sscanf(const char *text, const char *format, ...) {
    char narrowed[strlen(format) + 1];
    va_list arguments;
    va_start(arguments, format);
    int count = whole_vsscanf(text, narrow(narrowed, format), arguments);
    va_end(arguments);
    return count;
}

static char *put_number(char *text, sketch_widest_t value, bool is_negative, int base) {
    char room[SKETCH_NUMBER_ROOM];
    const char *digits = sketch_format_integer(room, value, is_negative, (uint8_t)base, 'a');
    return memcpy(text, digits, strlen(digits) + 1);
}

REPLACEABLE char *ultoa(unsigned long value, char *text, int base) {
    return put_number(text, value, false, base);
}

REPLACEABLE char *ltoa(long value, char *text, int base) {
    return value < 0 && base == 10 ? put_number(text, (sketch_widest_t)value, true, base)
                                   : ultoa((unsigned long)value, text, base);
}

REPLACEABLE char *utoa(unsigned value, char *text, int base) {
    return ultoa(value, text, base);
}

REPLACEABLE char *itoa(int value, char *text, int base) {
    return ltoa(value, text, base);
}

REPLACEABLE char *dtostrf(double value, signed char width, unsigned char digits, char *text) {
    (void)sprintf(text, "%*.*f", width, digits, value);
    return text;
}

REPLACEABLE size_t strlcpy(char *to, const char *from, size_t room) {
    return (size_t)snprintf(to, room, "%s", from);
}

REPLACEABLE size_t strlcat(char *to, const char *from, size_t room) {
    size_t length = strnlen(to, room);
    return length + strlcpy(to + length, from, room - length);
}

static char *convert(char *text, int (*change)(int)) {
    for (char *letter = text; *letter != '\0'; letter++) {
        *letter = (char)change((unsigned char)*letter);
    }
    return text;
}

REPLACEABLE char *strupr(char *text) {
    return convert(text, toupper);
}

REPLACEABLE char *strlwr(char *text) {
    return convert(text, tolower);
}
