/* What comes of a case's causes: the events that its run has, and the same run without them has
 * not. */
#pragma once

#include "hunt/shrink.h"

/* The first and the last few, each line after a line end. */
void sequel_append(const hunt_t *hunt, const case_t *found, GString *out);
