#include "../digits.h"

#define MOST_DIGITS 20U
#define LARGEST_REAL 4294967040.0F

static char *put_digits(char *end, sketch_widest_t value, uint8_t base, char ten) {
    do {
        uint8_t digit = (uint8_t)(value % base);
        *--end = (char)(digit < 10 ? '0' + digit : ten + digit - 10);
        value /= base;
    } while (value != 0);
    return end;
}

const char *sketch_format_integer(char *room, sketch_widest_t value, bool is_negative, uint8_t base,
                                  char ten) {
    room[SKETCH_NUMBER_ROOM - 1] = '\0';
    char *start = put_digits(room + SKETCH_NUMBER_ROOM - 1, is_negative ? 0 - value : value,
                             base < 2 ? 10 : base, ten);
    if (is_negative) {
        *--start = '-';
    }
    return start;
}

const char *sketch_format_real(char *room, sketch_real_t value, uint8_t digits) {
    if (__builtin_isnan(value) || __builtin_isinf(value)) {
        return __builtin_isnan(value) ? "nan" : "inf";
    }
    if (value > LARGEST_REAL || value < -LARGEST_REAL) {
        return "ovf";
    }
    digits = digits < MOST_DIGITS ? digits : MOST_DIGITS;
    sketch_real_t half = 0.5F;
    for (uint8_t i = 0; i < digits; i++) {
        half /= 10;
    }
    sketch_real_t rest = (value < 0 ? -value : value) + half;
    char *point = room + SKETCH_NUMBER_ROOM - MOST_DIGITS - 2;
    char *start = put_digits(point, (uint32_t)rest, 10, 'A');
    if (value < 0) {
        *--start = '-';
    }
    *point = digits > 0 ? '.' : '\0';
    for (; digits > 0; digits--) {
        rest = (rest - (sketch_real_t)(uint32_t)rest) * 10;
        *++point = (char)('0' + (uint8_t)rest);
    }
    point[1] = '\0';
    return start;
}
