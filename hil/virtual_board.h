/* An emulated board on a pty, with a real board's habits and a bad cable's, if wanted. */
#pragma once

#include "virtual_cable.h"
#include "virtual_chip.h"

typedef struct virtual_board {
    virtual_chip_t *chip;
    cable_t cable;
    const char *drive;     /* a HEX file that is loaded whenever it has been written, or NULL */
    uint64_t boot_time_us; /* after a reset it hears nothing for this long */
    bool is_noisy;
    bool takes_lines; /* from standard input, for its pins */
    void (*tell)(const char *line);
    struct virtual_board *twin; /* runs beside it, and may be NULL */
} virtual_board_t;

/* Until SIGINT or SIGTERM. SIGUSR1 is its reset button. */
bool virtual_board_run(virtual_board_t *board, GError **error);
