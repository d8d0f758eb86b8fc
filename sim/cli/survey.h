/* A scenario, or a bare firmware, that is loaded only to see its devices and their firmware. */
#pragma once

#include "script/scenario.h"

typedef struct {
    char *path;
    shelf_t *shelf;
    bridge_t bridge;
    scenario_t *scenario;
} survey_t;

bool survey_open(survey_t *survey, const char *word, GError **error);
/* Also after it failed to open. */
void survey_close(survey_t *survey);
/* With no name, the first device, if all have the same firmware. `option` is how to give a name. */
firmware_t *survey_find(const survey_t *survey, const char *name, const char *option,
                        const device_t **device, GError **error);
