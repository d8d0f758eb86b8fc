/* The scenarios that come with hexbench, which are known by name. */
#pragma once

#include <glib.h>

#define SHIPPED_GAMES "assets/scenarios"
#define SHIPPED_GALLERY "assets/gallery"

/* The paths of the Lua files in that shipped folder, sorted. */
GPtrArray *shipped_in(const char *folder);
/* Those of the games and of the gallery. */
GPtrArray *shipped_scenarios(void);
/* The path of the one with that name in either letter case, or NULL. */
char *shipped_scenario(const char *name);
