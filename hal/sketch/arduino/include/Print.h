#ifndef SKETCH_PRINT_H
#define SKETCH_PRINT_H

#include "WString.h"

#include <stdarg.h>

#define DEC 10
#define HEX 16
#define OCT 8
#define BIN 2

/* For the classes in which write(0) is a byte, and not a null pointer. */
#define SKETCH_WRITE_OF(type)                                                                      \
    size_t write(type byte) {                                                                      \
        return write((uint8_t)byte);                                                               \
    }
#define SKETCH_WRITES_OF_INTEGERS                                                                  \
    SKETCH_WRITE_OF(int)                                                                           \
    SKETCH_WRITE_OF(unsigned)                                                                      \
    SKETCH_WRITE_OF(long) SKETCH_WRITE_OF(unsigned long) SKETCH_WIDE_INTEGERS(SKETCH_WRITE_OF)

class Print;

class Printable {
  public:
    virtual size_t printTo(Print &out) const = 0;
};

class Print {
  public:
    virtual size_t write(uint8_t byte) = 0;
    virtual size_t write(const uint8_t *bytes, size_t size);
    size_t write(const char *text) {
        return text != nullptr ? write(text, strlen(text)) : 0;
    }
    size_t write(const char *bytes, size_t size) {
        return write((const uint8_t *)bytes, size);
    }
    virtual int availableForWrite() {
        return 0;
    }
    virtual void flush() {
    }
    int getWriteError() const {
        return writeError;
    }
    void clearWriteError() {
        writeError = 0;
    }

#define SKETCH_PRINTLN(type)                                                                       \
    size_t println(type value) {                                                                   \
        size_t size = print(value);                                                                \
        return size + println();                                                                   \
    }
#define SKETCH_PRINTLN_AS(type, usual)                                                             \
    size_t println(type value, int how = usual) {                                                  \
        size_t size = print(value, how);                                                           \
        return size + println();                                                                   \
    }
/* In any base but ten, a negative number shows the bits of a long. */
#define SKETCH_PRINT_OF(type)                                                                      \
    size_t print(type value, int base = DEC) {                                                     \
        bool isWhole = base == DEC || sizeof value > sizeof(uint32_t);                             \
        return printInteger(isWhole ? (sketch_widest_t)value : (uint32_t)value,                    \
                            base == DEC && value < 0, base);                                       \
    }                                                                                              \
    SKETCH_PRINTLN_AS(type, DEC)

    size_t print(const __FlashStringHelper *text);
    size_t print(const String &text) {
        return write(text.c_str(), text.length());
    }
    size_t print(const char *text) {
        return write(text);
    }
    size_t print(char letter) {
        return write((uint8_t)letter);
    }
    size_t print(const Printable &thing) {
        return thing.printTo(*this);
    }
    size_t print(double value, int digits = 2);
    size_t println() {
        return write("\r\n", 2);
    }
    // clang-format off
    SKETCH_INTEGERS(SKETCH_PRINT_OF)
    SKETCH_PRINTLN(const __FlashStringHelper *)
    SKETCH_PRINTLN(const String &)
    SKETCH_PRINTLN(const char *)
    SKETCH_PRINTLN(char)
    SKETCH_PRINTLN(const Printable &)
    SKETCH_PRINTLN_AS(double, 2)
    // clang-format on

#ifndef ARDUINO_ARCH_AVR
    size_t printf(const char *format, ...);
    size_t vprintf(const char *format, va_list arguments);
#endif

  protected:
    void setWriteError(int error = 1) {
        writeError = error;
    }

  private:
    size_t printInteger(sketch_widest_t value, bool isNegative, int base);

    int writeError = 0;
};

#endif
