/* A PlatformIO project: a folder with a platformio.ini. */
#pragma once

#include "plan.h"

/* The core of its default environment, or else of the first that has one of ours; or LIBRARY_NONE.
 */
library_t platformio_core(const char *folder);
/* Adds its tabs, include folders and defines to the plan, and its other sources to `files`. */
bool platformio_add_files(const char *folder, library_t core, plan_t *plan, GPtrArray *files,
                          GError **error);
