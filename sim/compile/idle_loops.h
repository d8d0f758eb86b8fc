/* A sketch's `while (1);` means that it is done. Left as it is, it would look like a hang. */
#pragma once

#include <glib.h>

/* Gives each such loop a call to sketch_halt(). `text` is what the preprocessor made. */
GString *idle_loops_mark(const char *text);
