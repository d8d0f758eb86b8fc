#define SKETCH_WITHOUT_STD
#include <Arduino.h>

size_t Print::write(const uint8_t *bytes, size_t size) {
    size_t done = 0;
    while (done < size && write(bytes[done]) != 0) {
        done++;
    }
    return done;
}

size_t Print::print(const __FlashStringHelper *text) {
#ifdef ARDUINO_ARCH_AVR
    size_t done = 0;
    for (uint8_t letter = 0;
         (letter = pgm_read_byte((const char *)text + done)) != 0 && write(letter) != 0;) {
        done++;
    }
    return done;
#else
    return write((const char *)text);
#endif
}

size_t Print::printInteger(sketch_widest_t value, bool isNegative, int base) {
    char room[SKETCH_NUMBER_ROOM];
    return base == 0 ? write((uint8_t)value)
                     : write(sketch_format_integer(room, value, isNegative, (uint8_t)base, 'A'));
}

size_t Print::print(double value, int digits) {
    char room[SKETCH_NUMBER_ROOM];
    return write(sketch_format_real(room, (sketch_real_t)value, (uint8_t)digits));
}

#ifndef ARDUINO_ARCH_AVR
size_t Print::vprintf(const char *format, va_list arguments) {
    char small[64];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, again);
    va_end(again);
    if (length < (int)sizeof small) {
        return length > 0 ? write(small, length) : 0;
    }
    char *text = (char *)malloc(length + 1);
    size_t done = text != nullptr ? write(text, vsnprintf(text, length + 1, format, arguments)) : 0;
    free(text);
    return done;
}

size_t Print::printf(const char *format, ...) { // NOLINT(cert-dcl50-cpp): the core's own form
    va_list arguments;
    va_start(arguments, format);
    size_t done = vprintf(format, arguments);
    va_end(arguments);
    return done;
}
#endif
