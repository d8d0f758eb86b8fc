/* The device's storage. An ESP writes to a copy in RAM, and keeps that at commit(). */
#ifndef SKETCH_EEPROM_H
#define SKETCH_EEPROM_H

#include <Arduino.h>

#ifndef E2END
#define E2END 1023
#endif

class EEPROMClass {
  public:
    class Cell {
      public:
        Cell(EEPROMClass &owner, int address) : owner(owner), address(address) {
        }
        operator uint8_t() const {
            return owner.read(address);
        }
        Cell &operator=(uint8_t value) {
            owner.write(address, value);
            return *this;
        }
        // NOLINTNEXTLINE(cert-oop54-cpp): it copies the byte, not the cell
        Cell &operator=(const Cell &other) {
            return *this = (uint8_t)other;
        }
        Cell &operator+=(uint8_t value) {
            return *this = (uint8_t)(*this + value);
        }
        Cell &operator-=(uint8_t value) {
            return *this = (uint8_t)(*this - value);
        }
        Cell &operator++() {
            return *this += 1;
        }
        uint8_t operator++(int) {
            return (uint8_t)(++*this - 1);
        }

      private:
        EEPROMClass &owner;
        int address;
    };

    Cell operator[](int address) {
        return Cell(*this, address);
    }
    uint8_t read(int address) {
        uint8_t value = 0;
        return get(address, value);
    }
    void write(int address, uint8_t value) {
        put(address, value);
    }
    void update(int address, uint8_t value) {
        put(address, value);
    }
    template <class T> T &get(int address, T &value) {
        readBytes(address, &value, sizeof value);
        return value;
    }
    template <class T> const T &put(int address, const T &value) {
        writeBytes(address, &value, sizeof value);
        return value;
    }
    size_t readBytes(int address, void *out, size_t count);
    size_t writeBytes(int address, const void *bytes, size_t count);
    uint16_t length() const;

#ifdef ARDUINO_ARCH_AVR
    int begin() const {
        return 0;
    }
    int end() const {
        return length();
    }
#else
    bool begin(size_t wanted);
    bool commit();
    bool end();
    uint8_t *getDataPtr() {
        return copy;
    }
#ifdef ESP32
// NOLINTBEGIN(bugprone-macro-parentheses): a type
#define SKETCH_EEPROM_OF(name, type)                                                               \
    type read##name(int address) {                                                                 \
        type value = 0;                                                                            \
        return get(address, value);                                                                \
    }                                                                                              \
    size_t write##name(int address, type value) {                                                  \
        return writeBytes(address, &value, sizeof value);                                          \
    }
    // NOLINTEND(bugprone-macro-parentheses)
    SKETCH_EEPROM_OF(Byte, uint8_t)
    SKETCH_EEPROM_OF(Bool, bool)
    SKETCH_EEPROM_OF(Short, int16_t)
    SKETCH_EEPROM_OF(UShort, uint16_t)
    SKETCH_EEPROM_OF(Int, int32_t)
    SKETCH_EEPROM_OF(UInt, uint32_t)
    SKETCH_EEPROM_OF(Long, int32_t)
    SKETCH_EEPROM_OF(ULong, uint32_t)
    SKETCH_EEPROM_OF(Float, float)
    SKETCH_EEPROM_OF(Double, double)
    size_t writeString(int address, const String &text) {
        return writeBytes(address, text.c_str(), text.length() + 1) > 0 ? text.length() : 0;
    }
    String readString(int address) {
        bool has_end = fits(address, 1) && memchr(copy + address, 0, size - address) != nullptr;
        return has_end ? (const char *)copy + address : "";
    }
#endif

  private:
    bool fits(int address, size_t count) const;

    uint8_t *copy = nullptr;
    uint16_t size = 0;
#endif
};

extern EEPROMClass EEPROM;

#endif
