#define SKETCH_WITHOUT_STD
#include <Arduino.h>

#define LONGEST_REAL 48U /* before the point */

bool String::concat(const char *text, unsigned size) {
    if (text == nullptr || size == 0) {
        return text != nullptr;
    }
    size_t offset = (uintptr_t)text - (uintptr_t)letters();
    if (!reserve(used() + size)) {
        return false;
    }
    /* It may be a part of this very String, which has just moved. */
    memmove(letters() + used(), offset < used() ? letters() + offset : text, size);
    setUsed(used() + size);
    return true;
}

bool String::concat(const __FlashStringHelper *text) {
    unsigned size = text != nullptr ? strlen_P((const char *)text) : 0;
    if (text == nullptr || !reserve(used() + size)) {
        return false;
    }
    memcpy_P(letters() + used(), (const char *)text, size + 1);
    setUsed(used() + size);
    return true;
}

String &String::assign(const char *text, unsigned size) {
    if (size == 0) {
        clear();
    } else if (reserve(size)) {
        memmove(letters(), text, size);
        setUsed(size);
    }
    return *this;
}

bool String::addInteger(sketch_widest_t value, bool isNegative, uint8_t base) {
    char room[SKETCH_NUMBER_ROOM];
    return concat(sketch_format_integer(room, value, isNegative, base, 'a'));
}

bool String::addReal(double value, uint8_t digits) {
    char room[LONGEST_REAL + digits];
#ifdef __AVR__
    dtostrf(value, (signed char)(digits + 2), digits, room);
#else
    (void)snprintf(room, sizeof room, "%*.*f", digits + 2, digits, (sketch_real_t)value);
#endif
    return concat(room);
}

// NOLINTBEGIN(bugprone-macro-parentheses): a definition
#define DEFINE_PLUS(type)                                                                          \
    StringSumHelper operator+(StringSumHelper sum, type value) {                                   \
        sum.concat(value);                                                                         \
        return sum;                                                                                \
    }
// NOLINTEND(bugprone-macro-parentheses)
SKETCH_SUMMANDS(DEFINE_PLUS)

bool String::startsWith(const String &start, unsigned offset) const {
    return offset <= used() && start.used() <= used() - offset &&
           memcmp(c_str() + offset, start.c_str(), start.used()) == 0;
}

char &String::operator[](unsigned index) {
    static char nowhere;
    nowhere = '\0';
    return index < used() ? letters()[index] : nowhere;
}

void String::getBytes(unsigned char *out, unsigned room, unsigned index) const {
    if (out != nullptr && room > 0) {
        unsigned size = index < used() ? used() - index : 0;
        size = size < room ? size : room - 1;
        memcpy(out, end() - (index < used() ? used() - index : 0), size);
        out[size] = '\0';
    }
}

int String::find(const char *text, unsigned size, unsigned from, int step) const {
    for (unsigned at = from; at < used(); at += step) {
        if (size <= used() - at && memcmp(letters() + at, text, size) == 0) {
            return (int)at;
        }
    }
    return -1;
}

String String::substring(unsigned from, unsigned to) const {
    unsigned first = from < to ? from : to;
    unsigned last = from < to ? to : from;
    return first < used() ? String(letters() + first, (last < used() ? last : used()) - first)
                          : String();
}

void String::replace(char from, char to) {
    for (char &letter : *this) {
        letter = letter == from ? to : letter;
    }
}

void String::replace(const String &from, const String &to) {
    String result;
    unsigned done = 0;
    for (int at = 0; from.used() > 0 && (at = indexOf(from, done)) >= 0; done = at + from.used()) {
        if (!result.concat(letters() + done, at - done) || !result.concat(to)) {
            return;
        }
    }
    if (done > 0 && result.concat(letters() + done, used() - done)) {
        swap(result);
    }
}

void String::remove(unsigned index, unsigned count) {
    if (index < used()) {
        count = count < used() - index ? count : used() - index;
        memmove(letters() + index, letters() + index + count, used() - index - count);
        setUsed(used() - count);
    }
}

void String::toLowerCase() {
    for (char &letter : *this) {
        letter = (char)tolower((unsigned char)letter);
    }
}

void String::toUpperCase() {
    for (char &letter : *this) {
        letter = (char)toupper((unsigned char)letter);
    }
}

void String::trim() {
    unsigned start = 0;
    unsigned stop = used();
    while (stop > 0 && isSpace(letters()[stop - 1])) {
        stop--;
    }
    while (start < stop && isSpace(letters()[start])) {
        start++;
    }
    remove(stop);
    remove(0, start);
}
