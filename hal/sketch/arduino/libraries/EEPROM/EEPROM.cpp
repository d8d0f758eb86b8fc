#define SKETCH_WITHOUT_STD
#include "EEPROM.h"

EEPROMClass EEPROM;

#ifdef ARDUINO_ARCH_AVR
/* The chip has only ten address lines, so an address past the end wraps. */
size_t EEPROMClass::readBytes(int address, void *out, size_t count) {
    sketch_point();
    for (size_t i = 0; i < count; i++) {
        hal_storage_read((address + i) & E2END, (uint8_t *)out + i, 1);
    }
    return count;
}

size_t EEPROMClass::writeBytes(int address, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        sketch_point();
        hal_storage_write((address + i) & E2END, (const uint8_t *)bytes + i, 1);
    }
    return count;
}

uint16_t EEPROMClass::length() const {
    return E2END + 1;
}
#else
bool EEPROMClass::begin(size_t wanted) {
    free(copy);
    uint16_t most = hal_storage_size();
    size = wanted < most ? (uint16_t)wanted : most;
    copy = size > 0 ? (uint8_t *)malloc(size) : nullptr;
    size = copy != nullptr ? size : 0;
    return size > 0 && hal_storage_read(0, copy, size);
}

bool EEPROMClass::fits(int address, size_t count) const {
    bool isInside = address >= 0 && address + count <= size;
    if (!isInside) {
        SKETCH_NOTE("EEPROM does nothing outside the size that EEPROM.begin() was given");
    }
    return isInside;
}

size_t EEPROMClass::readBytes(int address, void *out, size_t count) {
    return fits(address, count) ? (memcpy(out, copy + address, count), count) : 0;
}

size_t EEPROMClass::writeBytes(int address, const void *bytes, size_t count) {
    return fits(address, count) ? (memcpy(copy + address, bytes, count), count) : 0;
}

bool EEPROMClass::commit() {
    sketch_point();
    return fits(0, 1) && hal_storage_write(0, copy, size);
}

bool EEPROMClass::end() {
    bool isKept = commit();
    begin(0);
    return isKept;
}

uint16_t EEPROMClass::length() const {
    return size;
}
#endif
