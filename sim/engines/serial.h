/* Runs a device's firmware on a board, over a serial line. */
#pragma once

#include "bridge.h"
#include "mirror.h"
#include "native.h"

typedef struct {
    board_line_t *line;
    const program_t *program; /* of the same sources, for their hash */
    const char
        *flash_command; /* that would bring the board up to date; lives as long as the world */
    bool live;
} serial_desc_t;

/* Makes this the device's engine. */
void serial_install(device_t *device, bridge_t *bridge, const serial_desc_t *desc);
/* Before its first turn. It fails if the board has just greeted, and has other firmware or lacks a
 * driver; what shows later is the trouble of one test. */
bool serial_use_real(device_t *device, const real_t *real, GError **error);
/* Why a running board has fallen silent, which may take seconds to be sure of; or NULL, as for a
 * device that is on none. */
const char *serial_check(const device_t *device);
