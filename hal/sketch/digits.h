/* Numbers as text, for Print and String. */
#ifndef SKETCH_DIGITS_H
#define SKETCH_DIGITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(ESP8266) || defined(ESP32)
typedef double sketch_real_t;
#else
typedef float sketch_real_t;
#endif

#ifdef __AVR__
typedef uint32_t sketch_widest_t;
#define SKETCH_WIDE_INTEGERS(EACH)
#else
typedef unsigned long long sketch_widest_t;
#ifdef __clang__ /* which only lints this, and narrows no long */
#define SKETCH_WIDE_INTEGERS(EACH) EACH(long long) EACH(unsigned long long)
#else
/* The last two are this machine's `long`, which the C library returns. */
#define SKETCH_WIDE_INTEGERS(EACH)                                                                 \
    EACH(long long) EACH(unsigned long long) EACH(ptrdiff_t) EACH(size_t)
#endif
#endif

#define SKETCH_INTEGERS(EACH)                                                                      \
    EACH(unsigned char)                                                                            \
    EACH(int) EACH(unsigned) EACH(long) EACH(unsigned long) SKETCH_WIDE_INTEGERS(EACH)

#define SKETCH_NUMBER_ROOM (8 * sizeof(sketch_widest_t) + 2)

#ifdef __cplusplus
extern "C" {
#endif

/* Each writes somewhere in `room`, and returns where. `ten` is the digit 'a' or 'A'. */
const char *sketch_format_integer(char *room, sketch_widest_t value, bool is_negative, uint8_t base,
                                  char ten);
const char *sketch_format_real(char *room, sketch_real_t value, uint8_t digits);

#ifdef __cplusplus
}
#endif

#endif
