/* Whether a sketch would fit a real tile. */
#pragma once

#include "compile/compile.h"
#include "engines/chip.h"

/* Appends a line. `used` is what the sketch was seen to use on the chip engine. */
void tile_budget_append(const char *name, const firmware_source_t *source, const chip_usage_t *used,
                        GString *out);
