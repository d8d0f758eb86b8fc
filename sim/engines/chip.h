/* Runs firmware as AVR code in libsimavr, so that `int`, layout and RAM are the chip's own.
 *
 * Only the processor is emulated: a HAL call is a trap, and time comes from the board's costs as on
 * every engine. */
#pragma once

#include "world/device.h"

/* One firmware, for any number of devices in any number of worlds. */
typedef struct chip_program chip_program_t;

/* In bytes. The heap and the stack are the most that any device has used. */
typedef struct {
    uint32_t flash, globals, heap, stack;
    uint64_t cycles_a_pass; /* on average */
} chip_usage_t;

/* `file` is what compile_firmware() made, and `core` simavr's name for the chip. */
chip_program_t *chip_program_load(GBytes *file, const char *core, GError **error);
/* After the worlds that use it. */
void chip_program_free(chip_program_t *program);
GBytes *chip_program_file(const chip_program_t *program);
chip_usage_t chip_program_usage(const chip_program_t *program);

/* Makes this the device's engine. */
void chip_install(device_t *device, chip_program_t *program);
