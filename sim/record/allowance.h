/* How much a file may ask of its reader. Compression lets a small one stand for gigabytes, and the
 * view searches a device's values and the partitions one by one. docs/recordings.md has the limits.
 */
#pragma once

#include "world/trace.h"

#include <glib.h>

typedef struct allowance allowance_t;

allowance_t *allowance_new(void);
void allowance_free(allowance_t *allowance);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(allowance_t, allowance_free)
/* Both take them in order, and return false past a limit. An event must be sound. */
bool allowance_takes_chunk(allowance_t *allowance, uint64_t packed_size, uint64_t size);
bool allowance_takes_record(allowance_t *allowance, const event_t *record);
/* The limit that was passed, in words; or NULL. */
const char *allowance_excess(const allowance_t *allowance);
