/* Whether a sketch would fit a real tile. */
#pragma once

#include "compile/compile.h"
#include "engines/chip.h"

/* Appends a line. `stack_bytes` is the most that it was seen to use beside its globals. */
void tile_budget_append(const char *name, const firmware_source_t *source, const chip_usage_t *used,
                        GString *out);
