/* A sketch's `while (1);` means that it is done. Left as it is, it would look like a hang. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Gives each such loop a call to sketch_halt(). `text` is what the preprocessor made. In an Arduino
 * sketch, an empty loop that only watches variables gets sketch_spin(), so that an interrupt or a
 * task can end it. */
GString *idle_loops_mark(const char *text, bool is_arduino);
