/* Results as JUnit XML: a suite for each file. */
#pragma once

#include "base/status.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    char *file, *name;
    status_t status; /* STATUS_FAILED is a <failure>; anything worse an <error> */
    bool is_skipped;
    char *report; /* NULL if it passed */
    char *boards; /* a line for each device on one */
    double seconds;
} result_t;

/* While tests run, the file holds those that have ended and an error that says the run was cut
 * short, since a time limit or Ctrl-C may end it at any moment. */
typedef struct {
    FILE *file;
    const GArray *results; /* of result_t, with those of one file together */
    gint64 next_us;
} junit_t;

void junit_begin(junit_t *junit, FILE *file, const GArray *results);
/* After a test. */
void junit_update(junit_t *junit);
void junit_end(const junit_t *junit);
