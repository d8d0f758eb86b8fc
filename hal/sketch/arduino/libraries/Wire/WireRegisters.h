/* A chip's registers, as hexbench's own drivers reach them. */
#ifndef SKETCH_WIREREGISTERS_H
#define SKETCH_WIREREGISTERS_H

#include "Wire.h"
#include "i2c_registers.h"

class WireRegisters {
  public:
    /* False unless the register holds that identity. */
    bool begin(TwoWire *port, uint8_t chipAddress, uint8_t place, uint8_t identity);
    uint8_t read(uint8_t place);
    void write(uint8_t place, uint8_t value);
    /* A field is given by its mask. */
    uint8_t readField(uint8_t place, uint8_t mask) {
        return (read(place) & mask) >> __builtin_ctz(mask);
    }
    void writeField(uint8_t place, uint8_t mask, uint8_t value) {
        write(place, (read(place) & ~mask) | (value << __builtin_ctz(mask) & mask));
    }
    /* Zeros, if the chip does not answer. */
    bool readWords(uint8_t place, int16_t *words, uint8_t count);

  private:
    bool request(uint8_t place, uint8_t count);
    void requireBegin() const;

    TwoWire *wire = nullptr;
    uint8_t address = 0;
};

#endif
