/* What led up to a test's failure. A test runs with nobody listening, for speed; one that fails is
 * run again to get these. */
#pragma once

#include "script/scenario.h"

/* Appends indented lines. `failure` and `failed_us` are those of the first run. */
void last_events_append(const scenario_options_t *options, uint32_t test, const char *failure,
                        uint64_t failed_us, GString *out);
