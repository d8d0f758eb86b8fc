/* Numbers of seven bits a byte, low bits first, and what is made of them. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define NUMBER_ROOM 10U

static inline uint8_t *put_number(uint8_t *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
        *at++ = (uint8_t)(number | 0x80);
    }
    *at = (uint8_t)number;
    return at + 1;
}

static inline uint64_t folded(int64_t number) {
    return (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0);
}

static inline int64_t unfolded(uint64_t number) {
    return (int64_t)(number >> 1 ^ (0 - (number & 1)));
}

static inline void append_number(GByteArray *out, uint64_t number) {
    uint8_t bytes[NUMBER_ROOM];
    g_byte_array_append(out, bytes, (guint)(put_number(bytes, number) - bytes));
}

/* Once a read has gone past the end, all give 0. */
typedef struct {
    const uint8_t *at, *end;
    bool has_failed;
} scanner_t;

static inline uint64_t take_number(scanner_t *scanner) {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64 && scanner->at < scanner->end; shift += 7) {
        uint8_t byte = *scanner->at++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
    scanner->has_failed = true;
    scanner->at = scanner->end;
    return 0;
}

/* NULL if there are not so many. */
static inline const uint8_t *take_bytes(scanner_t *scanner, uint64_t size) {
    const uint8_t *bytes = scanner->at;
    if (size > (uint64_t)(scanner->end - bytes)) {
        scanner->has_failed = true;
        scanner->at = scanner->end;
        return NULL;
    }
    scanner->at += size;
    return bytes;
}
