/* The processors that firmware is cross-compiled for. A new port is one row in cross.c. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name; /* of the board, or for the chip engine of simavr's core */
    const char *title;
    const char *tools;    /* what the names of the compiler and objcopy begin with */
    const char *packages; /* Debian's, that have them */
    const char *const *flags;
    const char *const *port; /* files under hal/ */
    uint32_t flash_bytes, ram_bytes;
    bool is_hex; /* otherwise ELF */
} cross_t;

/* For a board on a serial line, or NULL if it has no port of its own. */
const cross_t *cross_for_port(const char *board);
/* For the chip engine. */
const cross_t *cross_for_chip(const char *board);
/* The same as small as the Arduino IDE would make it, only to be measured. */
const cross_t *cross_for_size(void);
/* It may be NULL. */
bool cross_is_avr(const cross_t *cross);
