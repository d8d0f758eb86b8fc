/* Puts built firmware on a board. Its port must be closed. */
#pragma once

#include "board_spec.h"

/* What the hardware is: as the bench says, or else a micro:bit if USB says so, or else an Uno. */
const char *upload_board_of(const board_spec_t *spec);
/* `variable` is HEXBENCH_IMAGE for an Intel HEX file, or HEXBENCH_SKETCH for a sketch's folder. */
bool upload(const board_spec_t *spec, const char *variable, const char *path, GError **error);
