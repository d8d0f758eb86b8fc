/* The service port, and numbers as text. */
#include "blinks.h"

#define MOST_DIGITS 20U
#define LARGEST_REAL 4294967040.0F

static uint8_t peeked;
static bool has_peeked;

void blinks_port_write(const void *data, uint16_t size) {
    hal_uart_write(data, size);
}

int16_t blinks_port_peek(void) {
    has_peeked = has_peeked || hal_uart_read(&peeked, 1) != 0;
    return (int16_t)(has_peeked ? peeked : -1);
}

int16_t blinks_port_read(void) {
    int16_t letter = blinks_port_peek();
    has_peeked = false;
    return letter;
}

/* The digits end just before `end`. */
static char *put_digits(char *end, uint32_t value, uint8_t base, bool is_negative) {
    do {
        uint8_t digit = (uint8_t)(value % base);
        *--end = (char)(digit < 10 ? '0' + digit : 'A' + digit - 10);
        value /= base;
    } while (value != 0);
    if (is_negative) {
        *--end = '-';
    }
    return end;
}

const char *blinks_format_integer(char *text, uint32_t value, uint8_t base, bool is_signed) {
    bool is_negative = is_signed && base == 10 && (int32_t)value < 0;
    text[BLINKS_NUMBER_ROOM - 1] = '\0';
    return put_digits(text + BLINKS_NUMBER_ROOM - 1, is_negative ? 0 - value : value,
                      base < 2 ? 10 : base, is_negative);
}

const char *blinks_format_real(char *text, float value, uint8_t digits) {
    if (__builtin_isnan(value) || __builtin_isinf(value)) {
        return __builtin_isnan(value) ? "nan" : "inf";
    }
    if (value > LARGEST_REAL || value < -LARGEST_REAL) {
        return "ovf";
    }
    digits = digits < MOST_DIGITS ? digits : MOST_DIGITS;
    float half = 0.5F;
    for (uint8_t i = 0; i < digits; i++) {
        half /= 10;
    }
    float rest = (value < 0 ? -value : value) + half;
    char *point = text + BLINKS_NUMBER_ROOM - MOST_DIGITS - 2;
    const char *start = put_digits(point, (uint32_t)rest, 10, value < 0);
    *point = digits > 0 ? '.' : '\0';
    for (; digits > 0; digits--) {
        rest = (rest - (float)(uint32_t)rest) * 10;
        *++point = (char)('0' + (uint8_t)rest);
    }
    point[1] = '\0';
    return start;
}
