/* The files of a plan to objects, side by side. */
#pragma once

#include "plan.h"

typedef struct {
    const firmware_source_t *source;
    plan_t *plan;
    const char *compiler;
    char *folder; /* for the objects */
    GString *messages;
    GPtrArray *inputs; /* each file that the compiler has read */
} build_t;

/* The plan gains the libraries that turn out to be included. */
bool build_objects(build_t *build);
/* After that has failed: the headers that the sketch includes, and that are nowhere. */
GPtrArray *build_missing_headers(const build_t *build);
char *build_output_path(const build_t *build, guint number, const char *ending);
/* The compiler's command for that unit, with these words after it. */
GPtrArray *build_command(const build_t *build, guint number, const char *const *words);
/* Frees the command. */
bool build_run(GPtrArray *command, GString *messages);

/* For the cache. It begins with what tells this compiler from another. */
GString *recipe_new(const build_t *build);
void recipe_append(GString *recipe, const GPtrArray *words);
