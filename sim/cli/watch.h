/* Tells when a file that a run was made from has been saved. */
#pragma once

#include "script/scenario.h"

typedef struct watch watch_t;

watch_t *watch_new(void);
void watch_free(watch_t *watch);
/* Adds its Lua files and all that went into its firmware. If it has not loaded, their folders too,
 * since a missing file may be the cause. `since_us` is the real time at which it began to load. */
void watch_add(watch_t *watch, const scenario_t *scenario, gint64 since_us);
/* True once for each change, when the files have come to rest. Ask as often as you like. */
bool watch_has_news(watch_t *watch);
