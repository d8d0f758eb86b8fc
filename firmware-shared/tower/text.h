/* Short texts without printf, which a small chip has no room for. Each call returns the new end. */
#ifndef TOWER_TEXT_H
#define TOWER_TEXT_H

#include <stdint.h>

static inline char *text_put(char *end, const char *words) {
    while (*words != '\0') {
        *end++ = *words++;
    }
    *end = '\0';
    return end;
}

static inline char *text_put_number(char *end, uint32_t number) {
    char digits[sizeof "4294967295"] = {0};
    char *first = digits + sizeof digits - 1;
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number != 0);
    return text_put(end, first);
}

#endif
