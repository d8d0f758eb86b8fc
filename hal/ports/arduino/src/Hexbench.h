/* Include this in one file of a sketch, after its settings and before its drivers. Other files
 * include <hal/hal.h>. docs/arduino.md is the guide. */
#ifndef HEXBENCH_H
#define HEXBENCH_H

#include "port/port.h"

#ifndef HEXBENCH_BAUD
#define HEXBENCH_BAUD 115200
#endif

/* Each takes a byte, and an Uno has few to spare. */
#if !defined(HEXBENCH_IR_LENGTHS) && defined(RAMEND) && RAMEND < 0x1000
#define HEXBENCH_IR_LENGTHS 100
#elif !defined(HEXBENCH_IR_LENGTHS)
#define HEXBENCH_IR_LENGTHS 200
#endif

// NOLINTBEGIN(misc-definitions-in-headers): only the sketch's own file sees its settings
uint32_t hexbench_baud(void) {
    return HEXBENCH_BAUD;
}

uint8_t hexbench_wired_pin(uint8_t pin) {
#ifdef HEXBENCH_PINS
    static const uint8_t MOVED[][2] = {HEXBENCH_PINS};
    for (const auto &move : MOVED) {
        if (move[0] == pin) {
            return move[1];
        }
    }
#endif
    return pin;
}

#ifdef HEXBENCH_ID
static_assert((HEXBENCH_ID) != 0, "0 is the address of a broadcast");

uint32_t board_device_id(void) {
    return HEXBENCH_ID;
}
#endif
// NOLINTEND(misc-definitions-in-headers)

#endif
