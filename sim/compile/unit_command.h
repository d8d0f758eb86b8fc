/* The compiler's command line for one file of a plan. */
#pragma once

#include "plan.h"

/* Up to, but without, its language, its path and the outputs. */
GPtrArray *unit_command(const firmware_source_t *source, const plan_t *plan, const char *compiler,
                        const unit_t *unit);
/* What a sketch's tabs include without saying so. */
char *unit_sketch_header(const firmware_source_t *source);
