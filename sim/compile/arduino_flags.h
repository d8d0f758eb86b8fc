/* What an Arduino core adds to the command lines. */
#pragma once

#include "plan.h"

void arduino_add_compile_flags(GPtrArray *command, const firmware_source_t *source,
                               const plan_t *plan, const unit_t *unit);
/* After the objects, on this machine. `imports` are the HAL's calls, among others. */
void arduino_add_link_flags(GPtrArray *command, library_t core, const char *const *imports);
