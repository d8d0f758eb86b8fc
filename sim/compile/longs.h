/* A board's `long` has 32 bits, and this machine's 64. No compiler option changes that in a library
 * that this process can load, so the word itself is replaced, outside the system's headers. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `text` is what the preprocessor made. */
GString *longs_narrow(const char *text, bool is_cpp);
/* Puts the sketch's own words back into the compiler's messages. */
void longs_restore(GString *messages);
