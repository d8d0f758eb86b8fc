#ifndef SKETCH_WSTRING_H
#define SKETCH_WSTRING_H

#include "../../digits.h"
#include "StringStore.h"

#include <avr/pgmspace.h>
#include <stdlib.h>
#include <string.h>

class __FlashStringHelper; // NOLINT(bugprone-reserved-identifier,cert-dcl*)
#define FPSTR(text) (reinterpret_cast<const __FlashStringHelper *>(text))
#define F(text) FPSTR(PSTR(text))

#define SKETCH_SUMMANDS(EACH)                                                                      \
    EACH(const String &)                                                                           \
    EACH(const char *)                                                                             \
    EACH(const __FlashStringHelper *) EACH(char) EACH(double) SKETCH_INTEGERS(EACH)

class StringSumHelper;

/* When memory runs out, a String stays as it was. */
class String : private StringStore {
  public:
    String() {
    }
    String(const char *text) {
        concat(text);
    }
    String(const char *text, unsigned size) {
        concat(text, size);
    }
    String(const uint8_t *text, unsigned size) {
        concat(text, size);
    }
    String(const __FlashStringHelper *text) {
        concat(text);
    }
    String(const String &other) : StringStore() {
        concat(other);
    }
    String(String &&other) noexcept {
        swap(other);
    }
    explicit String(char letter) {
        concat(letter);
    }
    explicit String(float value, unsigned char digits = 2) {
        addReal(value, digits);
    }
    explicit String(double value, unsigned char digits = 2) {
        addReal(value, digits);
    }

    String &operator=(const String &other) {
        return assign(other.c_str(), other.used());
    }
    String &operator=(String &&other) noexcept {
        swap(other);
        return *this;
    }
    String &operator=(const char *text) {
        return assign(text, text != nullptr ? strlen(text) : 0);
    }
    String &operator=(const __FlashStringHelper *text) {
        return *this = String(text);
    }
    String &operator=(char letter) {
        return assign(&letter, 1);
    }
    String &operator=(float value) {
        return *this = String(value);
    }
    String &operator=(double value) {
        return *this = String(value);
    }

    bool concat(const char *text, unsigned size);
    bool concat(const uint8_t *text, unsigned size) {
        return concat((const char *)text, size);
    }
    bool concat(const char *text) {
        return text != nullptr && concat(text, strlen(text));
    }
    bool concat(const __FlashStringHelper *text);
    bool concat(const String &other) {
        return concat(other.c_str(), other.used());
    }
    bool concat(char letter) {
        return concat(&letter, 1);
    }
    bool concat(double value) {
        return addReal(value, 2);
    }

/* In any base but ten, a negative number shows the bits of its type. */
#define SKETCH_STRING_OF(type)                                                                     \
    explicit String(type value, unsigned char base = 10) {                                         \
        addInteger(base == 10 || sizeof value == sizeof(sketch_widest_t)                           \
                       ? (sketch_widest_t)value                                                    \
                       : (sketch_widest_t)value & (~(sketch_widest_t)0 >>                          \
                                                   8 * (sizeof(sketch_widest_t) - sizeof value)),  \
                   base == 10 && value < 0, base);                                                 \
    }                                                                                              \
    String &operator=(type value) {                                                                \
        return *this = String(value);                                                              \
    }                                                                                              \
    bool concat(type value) {                                                                      \
        return addInteger((sketch_widest_t)value, value < 0, 10);                                  \
    }
    SKETCH_INTEGERS(SKETCH_STRING_OF)

    /* By value, so that a constant needs no address and a bit-field will do. */
    template <class T> auto operator+=(T value) -> decltype(concat(value), *this) {
        concat(value);
        return *this;
    }
    String &operator+=(const String &other) {
        concat(other);
        return *this;
    }

/* As friends they are seen only where one side is a String, and leave other sums alone. */
#define SKETCH_DECLARE_PLUS(type) friend StringSumHelper operator+(StringSumHelper sum, type value);
    SKETCH_SUMMANDS(SKETCH_DECLARE_PLUS)

    using StringStore::reserve;
    unsigned length() const {
        return used();
    }
    bool isEmpty() const {
        return used() == 0;
    }
    void clear() {
        remove(0);
    }
    explicit operator bool() const {
        return true;
    }
    const char *c_str() const {
        return letters() != nullptr ? letters() : "";
    }
    const char *begin() const {
        return c_str();
    }
    const char *end() const {
        return c_str() + used();
    }
    char *begin() {
        return letters();
    }
    char *end() {
        return letters() + used();
    }

    int compareTo(const String &other) const {
        return strcmp(c_str(), other.c_str());
    }
    bool equals(const String &other) const {
        return used() == other.used() && compareTo(other) == 0;
    }
    bool equals(const char *text) const {
        return strcmp(c_str(), text != nullptr ? text : "") == 0;
    }
    bool equalsIgnoreCase(const String &other) const {
        return used() == other.used() && strcasecmp(c_str(), other.c_str()) == 0;
    }
    bool startsWith(const String &start, unsigned offset = 0) const;
    bool endsWith(const String &ending) const {
        return used() >= ending.used() && startsWith(ending, used() - ending.used());
    }
    bool operator==(const String &other) const {
        return equals(other);
    }
    bool operator==(const char *text) const {
        return equals(text);
    }
    bool operator!=(const String &other) const {
        return !equals(other);
    }
    bool operator!=(const char *text) const {
        return !equals(text);
    }
    bool operator<(const String &other) const {
        return compareTo(other) < 0;
    }
    bool operator>(const String &other) const {
        return compareTo(other) > 0;
    }
    bool operator<=(const String &other) const {
        return compareTo(other) <= 0;
    }
    bool operator>=(const String &other) const {
        return compareTo(other) >= 0;
    }

    char charAt(unsigned index) const {
        return index < used() ? letters()[index] : '\0';
    }
    void setCharAt(unsigned index, char letter) {
        (*this)[index] = letter;
    }
    char operator[](unsigned index) const {
        return charAt(index);
    }
    char &operator[](unsigned index);
    void getBytes(unsigned char *out, unsigned room, unsigned index = 0) const;
    void toCharArray(char *out, unsigned room, unsigned index = 0) const {
        getBytes((unsigned char *)out, room, index);
    }

    int indexOf(char letter, unsigned from = 0) const {
        return find(&letter, 1, from, 1);
    }
    int indexOf(const String &text, unsigned from = 0) const {
        return find(text.c_str(), text.used(), from, 1);
    }
    int lastIndexOf(char letter) const {
        return lastIndexOf(letter, used() - 1);
    }
    int lastIndexOf(char letter, unsigned from) const {
        return find(&letter, 1, from, -1);
    }
    int lastIndexOf(const String &text, unsigned from = ~0U) const {
        return find(text.c_str(), text.used(), from < used() ? from : used() - 1, -1);
    }
    String substring(unsigned from, unsigned to = ~0U) const;

    void replace(char from, char to);
    void replace(const String &from, const String &to);
    void remove(unsigned index, unsigned count = ~0U);
    void toLowerCase();
    void toUpperCase();
    void trim();

    long toInt() const {
        return (long)atol(c_str());
    }
    float toFloat() const {
        return (float)atof(c_str());
    }
    double toDouble() const {
        return atof(c_str());
    }

  private:
    String &assign(const char *text, unsigned size);
    bool addInteger(sketch_widest_t value, bool isNegative, uint8_t base);
    bool addReal(double value, uint8_t digits);
    int find(const char *text, unsigned size, unsigned from, int step) const;
};

/* Libraries know a sum by this name. */
class StringSumHelper : public String {
  public:
    StringSumHelper(const String &text) : String(text) {
    }
    StringSumHelper(String &&text) : String(static_cast<String &&>(text)) {
    }
    StringSumHelper(const char *text) : String(text) {
    }
    StringSumHelper(const __FlashStringHelper *text) : String(text) {
    }
    StringSumHelper(char letter) : String(letter) {
    }
    StringSumHelper(double value) : String(value) {
    }
#define SKETCH_SUM_OF(type)                                                                        \
    StringSumHelper(type value) : String(value) {                                                  \
    }
    SKETCH_INTEGERS(SKETCH_SUM_OF)
};

inline bool operator==(const char *text, const String &string) {
    return string.equals(text);
}

inline bool operator!=(const char *text, const String &string) {
    return !string.equals(text);
}

#endif
