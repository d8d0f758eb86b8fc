/* The emulated processor, shared by the parts of the chip engine. All devices of one firmware take
 * turns on one of simavr's cores, each with a RAM of its own. */
#pragma once

#include "chip.h"

#include <sim_avr.h>

#define CHIP_RAM_IN_ELF 0x800000U
#define CHIP_FIRST_RAM 0x100U
/* simavr carries out a wild access before it reports it, and a buffer may start at any address. */
#define CHIP_ADDRESS_SPACE 0x20000U

struct chip_program {
    avr_t *avr;
    GBytes *file;
    chip_usage_t usage;
    uint64_t passes;
    uint16_t globals_end;
    uint16_t heap_end_address; /* of malloc()'s variable, or 0 */
    uint16_t lowest_stack;     /* that the stack pointer has been */
    uint8_t trap;              /* the number that stopped the core */
    char fault[200];           /* or else why it stopped */
};

/* Until the next trap. False, with `fault` set, if the firmware went wrong first. */
bool chip_run(chip_program_t *program);
G_GNUC_PRINTF(2, 3) void chip_fault(chip_program_t *program, const char *format, ...);
/* Appends the firmware's source line at which the core stands. */
void chip_append_place(const chip_program_t *program, GString *out);

static inline uint16_t chip_word(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}
