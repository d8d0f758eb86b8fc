/* Finds the valid name that a misspelt one was most likely meant to be. */
#pragma once

#include <limits.h>

typedef struct {
    const char *wanted;
    const char *best; /* NULL until a name is offered; borrowed from the caller */
    unsigned edits;
} nearest_t;

static inline nearest_t nearest_to(const char *wanted) {
    return (nearest_t){.wanted = wanted, .edits = UINT_MAX};
}

/* Of equally near names the first one stays. */
void nearest_offer(nearest_t *nearest, const char *name);
/* The position of the nearest of `names`, which has at least one and ends in NULL. */
unsigned nearest_among(const char *wanted, const char *const *names);
