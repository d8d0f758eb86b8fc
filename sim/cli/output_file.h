/* Files that an option names for results. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* Before the run, so that a bad path costs no time. It refuses to replace a source file, as
 * `--junit duel.lua` would, unless that begins with `own_start` (which may be NULL). */
FILE *output_file_open(const char *path, const char *own_start, GError **error);
bool output_file_close(FILE *file, const char *path, GError **error);
