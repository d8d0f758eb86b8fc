/* From what the user named to scenario files. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The name of a shipped scenario's file; NULL for any other. */
char *targets_shipped_name(const char *path);
/* A shipped scenario's file, or the word itself if it is a path that exists. */
char *targets_find(const char *word, GError **error);
/* Adds the file, or the files under the folder that may hold tests. */
bool targets_add(GPtrArray *files, const char *word, GError **error);
