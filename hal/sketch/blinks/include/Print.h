#ifndef BLINKS_PRINT_H
#define BLINKS_PRINT_H

#include "../../digits.h"
#include "ArduinoTypes.h"
#include "blinks_core.h"

#include <avr/pgmspace.h>
#include <stdio.h>
#include <string.h>

#define DEC 10
#define HEX 16
#define OCT 8
#define BIN 2

class __FlashStringHelper; // NOLINT(bugprone-reserved-identifier,cert-dcl*): Arduino's name
#define FPSTR(text) (reinterpret_cast<const __FlashStringHelper *>(text))
#define F(text) FPSTR(PSTR(text))

class Print;

class Printable {
  public:
    virtual size_t printTo(Print &out) const = 0;
};

// clang-format off
class Print {
  public:
    virtual size_t write(uint8_t letter) = 0;
    virtual size_t write(const uint8_t *bytes, size_t size) {
        size_t written = 0;
        while (written < size && write(bytes[written]) != 0) { written++; }
        return written;
    }
    size_t write(const char *bytes, size_t size) { return write((const uint8_t *)bytes, size); }
    size_t write(const char *text) { return text != nullptr ? write(text, strlen(text)) : 0; }
    virtual void flush() {}

    size_t print(const char *text) { return write(text); }
    size_t print(const __FlashStringHelper *text) {
        size_t size = 0;
        for (uint8_t letter = 0; (letter = pgm_read_byte((const char *)text + size)) != 0; size++) { write(letter); }
        return size;
    }
    size_t print(char letter) { return write((uint8_t)letter); }
    size_t print(unsigned char value, int base = DEC) { return integer(value, base, false); }
    size_t print(int value, int base = DEC) { return integer((uint32_t)value, base, true); }
    size_t print(unsigned value, int base = DEC) { return integer(value, base, false); }
    size_t print(long value, int base = DEC) { return integer((uint32_t)value, base, true); }
    size_t print(unsigned long value, int base = DEC) { return integer((uint32_t)value, base, false); }
    size_t print(double value, int digits = 2) {
        char text[SKETCH_NUMBER_ROOM];
        return write(sketch_format_real(text, (float)value, (uint8_t)digits));
    }
    size_t print(const Printable &thing) { return thing.printTo(*this); }

    size_t println() { return write("\r\n"); }
    size_t println(const Printable &thing) { size_t size = print(thing); return size + println(); }
    template <typename T, typename = decltype(+T())>
    size_t println(T value) { size_t size = print(value); return size + println(); }
    template <typename T>
    size_t println(T value, int form) { size_t size = print(value, form); return size + println(); }

  private:
    size_t integer(uint32_t value, int base, bool is_signed) {
        char text[SKETCH_NUMBER_ROOM];
        bool is_negative = is_signed && base == 10 && (int32_t)value < 0;
        sketch_widest_t wide = is_negative ? (sketch_widest_t)(int32_t)value : value;
        return base == 0 ? write((uint8_t)value) : write(sketch_format_integer(text, wide, is_negative, (uint8_t)base, 'A'));
    }
};
// clang-format on

#endif
