/* So that sketches and drivers which only mention SPI can be built. No chip is on the bus. */
#ifndef SKETCH_SPI_H
#define SKETCH_SPI_H

#include <Arduino.h>

#define SPI_HAS_TRANSACTION 1
#define SPI_MODE0 0x00
#define SPI_MODE1 0x04
#define SPI_MODE2 0x08
#define SPI_MODE3 0x0C
#define SPI_CLOCK_DIV2 4
#define SPI_CLOCK_DIV4 0
#define SPI_CLOCK_DIV8 5
#define SPI_CLOCK_DIV16 1
#define SPI_CLOCK_DIV32 6
#define SPI_CLOCK_DIV64 2
#define SPI_CLOCK_DIV128 3
#ifdef ESP32
#define SPI_LSBFIRST LSBFIRST
#define SPI_MSBFIRST MSBFIRST
#define HSPI 2
#define VSPI 3
#endif

class SPISettings {
  public:
    constexpr SPISettings(uint32_t = 0, uint8_t = MSBFIRST, uint8_t = SPI_MODE0) {
    }
};

#define SKETCH_SPI_SETTING(name)                                                                   \
    template <typename... Any> void name(Any...) {                                                 \
        noteNoChip();                                                                              \
    }
#define SKETCH_SPI_TRANSFER(type, name)                                                            \
    template <typename... Any> type name(Any...) {                                                 \
        SKETCH_FAIL("the sketch sends on SPI, and hexbench simulates no chip on that bus");        \
    }

class SPIClass {
  public:
    constexpr SPIClass(uint8_t = 0) {
    }

    // clang-format off
    SKETCH_SPI_SETTING(begin) SKETCH_SPI_SETTING(end)
    SKETCH_SPI_SETTING(beginTransaction) SKETCH_SPI_SETTING(endTransaction)
    SKETCH_SPI_SETTING(setBitOrder) SKETCH_SPI_SETTING(setDataMode)
    SKETCH_SPI_SETTING(setClockDivider) SKETCH_SPI_SETTING(setFrequency)
    SKETCH_SPI_SETTING(usingInterrupt)
    SKETCH_SPI_TRANSFER(uint8_t, transfer) SKETCH_SPI_TRANSFER(uint16_t, transfer16)
    SKETCH_SPI_TRANSFER(void, transferBytes) SKETCH_SPI_TRANSFER(void, write)
    SKETCH_SPI_TRANSFER(void, write16) SKETCH_SPI_TRANSFER(void, writeBytes)
        // clang-format on

        private : static void noteNoChip() {
        SKETCH_NOTE("no chip is on the SPI bus, and a transfer would stop the sketch");
    }
};

extern SPIClass SPI;

#endif
