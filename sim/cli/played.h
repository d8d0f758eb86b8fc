/* Lua files that stand on the scenario of a run. */
#pragma once

#include "facts.h"
#include "record/history.h"

/* "local base = based_on {" and its first fields, for a file in that folder. The caller closes it.
 */
void played_append_base(const facts_t *facts, const char *folder, GString *out);
/* The recorded inputs up to that time, as a test. */
bool played_write_test(history_t *history, uint64_t end_us, const char *path, GError **error);
