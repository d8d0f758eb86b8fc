/* How a command ends. Every GError of ours carries one of these as its code. */
#pragma once

#include <glib.h>

typedef enum {
    STATUS_FINE = 0,
    STATUS_FAILED = 1,    /* a check failed or firmware crashed */
    STATUS_BAD_INPUT = 2, /* usage, scenario or firmware source */
    STATUS_BENCH = 3,     /* the machine let us down */
} status_t;

#define HEXBENCH_ERROR g_quark_from_static_string("hexbench")

/* Errors of other libraries count as bench trouble. */
status_t status_of_error(const GError *error);
/* The one to report when both happened. */
status_t status_worst(status_t a, status_t b);
