#ifndef SKETCH_LIQUIDCRYSTAL_H
#define SKETCH_LIQUIDCRYSTAL_H

#include <CharacterLcd.h>

/* The LCD is taken to be on the pins that the sketch names, which no part shows. */
class LiquidCrystal : public CharacterLcd {
  public:
    template <typename... Pins>
    LiquidCrystal(uint8_t, uint8_t, uint8_t, uint8_t, uint8_t, uint8_t, Pins...) {
    }

  private:
    static const unsigned BYTE_US = 260;

    bool transfer() override {
        if (!hasBegun()) {
            begin(16, 1);
        }
        sketch_busy_us(BYTE_US);
        return true;
    }
};

#endif
