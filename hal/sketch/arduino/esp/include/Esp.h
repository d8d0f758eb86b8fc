/* What the cores of both ESP chips have beyond an Uno's. */
#ifndef SKETCH_ESP_H
#define SKETCH_ESP_H

#include <Arduino.h>
#include <assert.h>

#define IRAM_ATTR
#define DRAM_ATTR
#define ICACHE_RAM_ATTR
#define ICACHE_FLASH_ATTR
#define ICACHE_RODATA_ATTR
#define ARDUINO_ISR_ATTR

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*)
#define _min(a, b) ((a) < (b) ? (a) : (b))
#define _max(a, b) ((a) > (b) ? (a) : (b))
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*)

#ifdef ESP8266
#define INPUT_PULLDOWN_16 INPUT_PULLDOWN
#define RANDOM_REG32 hal_random()
#define os_random hal_random
typedef uint8_t uint8, u8;
typedef uint16_t uint16, u16;
typedef uint32_t uint32, u32;
typedef int8_t sint8, s8;
typedef int16_t sint16, s16;
typedef int32_t sint32, s32;
#endif

#ifdef __cplusplus
extern "C" {
#endif

void analogWriteRange(uint32_t range);
uint64_t micros64(void);

#ifdef __cplusplus
}
#endif

#ifdef ESP32
#include <esp32-hal.h>
#endif

#ifdef __cplusplus
#ifndef SKETCH_WITHOUT_STD
using std::abs;
using std::isinf;
using std::isnan;
using std::round;

/* Arithmetic makes an int of a long here, so the two may differ in type. */
template <class A, class B> constexpr std::common_type_t<A, B> min(const A &a, const B &b) {
    return b < a ? b : a;
}

template <class A, class B> constexpr std::common_type_t<A, B> max(const A &a, const B &b) {
    return a < b ? b : a;
}
#endif

inline void analogWriteResolution(uint8_t bits) {
    analogWriteRange((1U << bits) - 1);
}

void analogWriteFreq(uint32_t hz);

class EspClass {
  public:
    __attribute__((noreturn)) void restart();
    __attribute__((noreturn)) void reset() {
        restart();
    }
    __attribute__((noreturn)) void deepSleep(uint64_t us);
    uint32_t getFreeHeap();
    uint32_t getCpuFreqMHz() {
        return clockCyclesPerMicrosecond();
    }
    uint32_t getCycleCount() {
        return micros() * getCpuFreqMHz();
    }
    const char *getSdkVersion() {
        return "hexbench";
    }
#ifdef ESP8266
    uint32_t getChipId() {
        return hal_device_id() & 0xFFFFFF;
    }
    uint32_t random() {
        return hal_random();
    }
    void wdtFeed();
#else
    /* The first byte of the address is the lowest. */
    uint64_t getEfuseMac() {
        hal_station_t own = {};
        uint64_t mac = 0;
        own.id = hal_device_id();
        hal_wifi_find(HAL_FIND_ID, &own);
        memcpy(&mac, own.mac, sizeof own.mac);
        return mac;
    }
    const char *getChipModel() {
        return "ESP32";
    }
    uint8_t getChipCores() {
        return 2;
    }
#endif
};

extern EspClass ESP;

inline void optimistic_yield(uint32_t interval_us) {
    static uint32_t yielded_us;
    if (micros() - yielded_us > interval_us) {
        yield();
        yielded_us = micros();
    }
}
#endif

#endif
