/* A second emulated Uno beside the first, on a pty of its own, with infrared between the two. */
#pragma once

#include "virtual_board.h"

typedef struct {
    const char *link; /* a name for its pty */
    uint8_t emitter_pin, receiver_pin;
} twin_t;

/* From "3,2". */
bool twin_read_pins(twin_t *twin, const char *text, GError **error);
/* As virtual_board_run(). The twin starts with the same firmware and habits, and a sound cable. The
 * lines that it tells, and those that are typed for it, begin with "twin". */
bool twin_run(const twin_t *twin, virtual_board_t *first, GError **error);
