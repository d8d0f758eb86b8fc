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

/* Takes over the causes. It stops early once `interruptions` changes. */
case_t case_shrink(const hunt_t *hunt, const quarry_t *quarry, uint64_t seed, GArray *causes,
                   const volatile sig_atomic_t *interruptions);
bool case_is_simpler(const case_t *a, const case_t *b);
guint case_fault_count(const case_t *found);
void case_clear(case_t *found);
