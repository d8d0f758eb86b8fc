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

/* `results` holds result_t, with those of one file together. */
void junit_write(FILE *file, const GArray *results);
