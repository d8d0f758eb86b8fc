/* Why firmware does not build, in its maker's words. */
#pragma once

#include "objects.h"

/* Each adds to the compiler's messages, or takes their place. */
void hints_for_arduino(const build_t *build);
void hints_for_blinks(const build_t *build);
void hints_for_link(const build_t *build);
