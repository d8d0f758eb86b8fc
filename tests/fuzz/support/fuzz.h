/* What a fuzz target defines, and what it may use. A failed g_assert() is a finding. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* ---- Of each target */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
/* Adds GBytes. */
void fuzz_add_seeds(GPtrArray *seeds);

/* ---- fuzz.c */

/* Makes GLib's warnings fatal. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
void seeds_add_text(GPtrArray *seeds, const char *text);
/* Each file of the repository that the pattern matches, with `before` at its start. */
void seeds_add_files(GPtrArray *seeds, const char *pattern, const char *before);
