/* A sketch's setup() and loop() are C++, and so stand beside the HAL's of the same names. */
#include "inside.h"

#define SKETCH_WITHOUT_STD
#include <Arduino.h>

void serialEvent() __attribute__((weak));

void sketch_setup() {
    setup();
}

void sketch_loop() {
    loop();
    if (serialEvent != nullptr && sketch_serial_available() > 0) {
        serialEvent();
    }
}

static void *allocate(size_t size) {
    void *memory = malloc(size);
#ifndef ARDUINO_ARCH_AVR
    if (memory == nullptr) {
        SKETCH_FAIL("out of memory");
    }
#endif
    return memory;
}

#define REPLACEABLE __attribute__((weak))

REPLACEABLE void *operator new(size_t size) {
    return allocate(size);
}

REPLACEABLE void *operator new[](size_t size) {
    return allocate(size);
}

REPLACEABLE void operator delete(void *memory) noexcept {
    free(memory);
}

REPLACEABLE void operator delete[](void *memory) noexcept {
    free(memory);
}

#ifdef __cpp_sized_deallocation
REPLACEABLE void operator delete(void *memory, size_t) noexcept {
    free(memory);
}

REPLACEABLE void operator delete[](void *memory, size_t) noexcept {
    free(memory);
}
#endif
