#ifndef BLINKS_ARDUINO_TYPES_H
#define BLINKS_ARDUINO_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef bool boolean;
typedef uint8_t byte;
typedef uint16_t word;
typedef uint32_t ulong;

#endif
