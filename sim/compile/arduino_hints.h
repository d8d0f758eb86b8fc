/* Why an Arduino sketch does not build, in its maker's words. */
#pragma once

#include "objects.h"

/* Adds to the compiler's messages, or takes their place. */
void arduino_explain(const build_t *build);
