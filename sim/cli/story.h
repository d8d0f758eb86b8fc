/* A shrunk case in plain words, and as the Lua that has it again. */
#pragma once

#include "hunt/shrink.h"
#include "view/view.h"

typedef struct {
    const hunt_t *hunt;
    const case_t *found;
    view_t *view;   /* at its end; the names in it live in `words` */
    GArray *causes; /* with their meanings */
    GStringChunk *words;
    GPtrArray *memory; /* of its looks */
} story_t;

/* Runs the case once more, to see it. */
void story_begin(story_t *story, const hunt_t *hunt, const case_t *found);
void story_end(story_t *story);
/* A line for each cause. */
void story_append_words(const story_t *story, const char *indent, GString *out);
/* For a file in that folder. */
void story_append_lua(const story_t *story, const char *folder, GString *out);
