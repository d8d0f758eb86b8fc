#ifndef SKETCH_WCHARACTER_H
#define SKETCH_WCHARACTER_H

#include <ctype.h>

#define SKETCH_LETTER_TEST(name, test)                                                             \
    inline bool name(int letter) {                                                                 \
        return letter >= 0 && letter < 0x80 && (test);                                             \
    }

// clang-format off
SKETCH_LETTER_TEST(isAscii, true)
SKETCH_LETTER_TEST(isAlpha, isalpha(letter))
SKETCH_LETTER_TEST(isAlphaNumeric, isalnum(letter))
SKETCH_LETTER_TEST(isControl, iscntrl(letter))
SKETCH_LETTER_TEST(isDigit, isdigit(letter))
SKETCH_LETTER_TEST(isGraph, isgraph(letter))
SKETCH_LETTER_TEST(isHexadecimalDigit, isxdigit(letter))
SKETCH_LETTER_TEST(isLowerCase, islower(letter))
SKETCH_LETTER_TEST(isPrintable, isprint(letter))
SKETCH_LETTER_TEST(isPunct, ispunct(letter))
SKETCH_LETTER_TEST(isSpace, isspace(letter))
SKETCH_LETTER_TEST(isUpperCase, isupper(letter))
SKETCH_LETTER_TEST(isWhitespace, isblank(letter))
// clang-format on

inline int toAscii(int letter) {
    return letter & 0x7F;
}

inline int toLowerCase(int letter) {
    return tolower(letter);
}

inline int toUpperCase(int letter) {
    return toupper(letter);
}

#endif
