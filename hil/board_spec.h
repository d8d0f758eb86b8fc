/* Which board plays a device, and how to handle it: from a bench file, or from --on. */
#pragma once

#include "serial_port.h"

typedef struct {
    char *device;              /* NULL for the only one that has no other place */
    char *port, *serial, *hub; /* one of these finds it */
    char *board;               /* the hardware, for flashing; may be NULL */
    char *flash, *power;       /* commands; may be NULL */
    char *real;                /* names of parts, or radio, with commas; may be NULL */
    char *file;                /* the bench file, or NULL */
    serial_settings_t settings;
    uint64_t boot_time_us; /* beyond the usual */
} board_spec_t;

board_spec_t *board_spec_new(const char *device, const char *port);
void board_spec_free(board_spec_t *spec);
/* Where the board is plugged in now. */
char *board_spec_find_port(const board_spec_t *spec, GError **error);
/* Runs one of its commands with sh, in the bench file's folder. `variables` are names and values in
 * turn, ending in NULL. What the command prints is shown only if it fails. */
bool board_spec_run(const board_spec_t *spec, const char *what, const char *command,
                    const char *const *variables, GError **error);
