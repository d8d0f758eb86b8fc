/* From a run that fails to the fewest, least and earliest causes of the same failure. */
#pragma once

#include "hunt.h"

#include <signal.h>

typedef struct {
    const quarry_t *quarry;
    uint64_t seed;
    GArray *causes;
    result_of_run_t result; /* of a run with them; it passes if the failure cannot be had again */
    bool is_minimal;        /* no cause can be left out */
} case_t;

/* Shrinking stops once the count is above `before`. */
typedef struct {
    const volatile sig_atomic_t *count;
    sig_atomic_t before;
} interruptions_t;

static inline bool is_interrupted(interruptions_t interruptions) {
    return *interruptions.count > interruptions.before;
}

/* Takes over the causes. */
case_t case_shrink(const hunt_t *hunt, const quarry_t *quarry, uint64_t seed, GArray *causes,
                   interruptions_t interruptions);
bool case_is_simpler(const case_t *a, const case_t *b);
void case_clear(case_t *found);
