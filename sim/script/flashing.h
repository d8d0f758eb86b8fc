/* From a scenario's firmware to what a board is flashed with. */
#pragma once

#include "scenario.h"

/* Intel HEX, for a board that has a port of its own. */
GBytes *flashing_build(firmware_t *firmware, const cross_t *cross, uint32_t baud, GError **error);
/* Writes the device's firmware as an Arduino sketch, with drivers for its parts and radio, and
 * returns the sketch's folder. `board` is the hardware. */
char *flashing_export(const scenario_t *scenario, const device_t *device, firmware_t *firmware,
                      const char *board, uint32_t baud, const char *folder, GError **error);
bool flashing_is_possible(const board_spec_t *spec, GError **error);
/* Builds and uploads, unless this run has put the same firmware there already. */
bool flash_board(const scenario_t *scenario, board_line_t *line, firmware_t *firmware,
                 const device_t *device, GError **error);
