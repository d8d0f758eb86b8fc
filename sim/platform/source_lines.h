/* From addresses in firmware to its source lines. */
#pragma once

#include "traps.h"

#include <glib.h>

/* Appends "\n  at file:line in function()" for up to `most` of the addresses that have a line in
 * the ELF file, which was loaded at `base`. */
void source_lines_append(int descriptor, uintptr_t base, const backtrace_t *backtrace,
                         unsigned most, GString *out);
