/* Another program, run to its end. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name; /* for messages */
    const char *const *command;
    char **environment; /* NULL for ours */
    const char *folder; /* NULL for ours */
    unsigned limit_s;
} tool_t;

/* The error holds the end of what it printed. What it leaves running is not waited for. */
bool tool_run(const tool_t *tool, GError **error);
/* The error names the Debian packages that have it. */
char *tool_find(const char *program, const char *packages, GError **error);
