/* Why an Arduino sketch does not build, in its maker's words. */
#pragma once

#include "plan.h"

/* Adds to the compiler's messages, or takes their place. */
void arduino_explain(GString *messages, const firmware_source_t *source, const plan_t *plan);
