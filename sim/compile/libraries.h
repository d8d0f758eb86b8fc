/* The Arduino libraries that a sketch can include: our look-alikes, and then the user's own. */
#pragma once

#include "plan.h"

typedef struct {
    char *folder; /* of its headers */
    GPtrArray *sources;
    bool is_ours, is_used;
} arduino_library_t;

/* Adds all of ours to the plan, and those of the user's that any #include line names. Only the
 * preprocessor knows which of those lines count. */
void libraries_find(plan_t *plan, const firmware_source_t *source);
bool arduino_library_has_any(const arduino_library_t *library, const GPtrArray *paths);
void arduino_library_free(void *library);
