/* A hunt's work, cut into numbered errands, which any worker on any machine does alike.
 *
 * In a search by seeds an errand is one seed of one test. In an exhaustive one it is one first
 * fault in one test, with every placement of later ones. */
#pragma once

#include "hunt.h"

#define EXHAUSTIVE_DELAY_US 200000U

enum {
    MOST_PLACED = 8,
    SIGNATURE_ROOM = 33,
    /* A test is hunted no further once its failures weigh this much. */
    ENOUGH_WEIGHT = 48,
    HANG_WEIGHT = 24,
};

/* A run that failed. */
typedef struct {
    uint64_t errand;
    uint32_t quarry, weight;
    uint32_t placed, choices[MOST_PLACED]; /* which fault came next, each time */
    char signature[SIGNATURE_ROOM];        /* a hash of it; empty if the run killed its worker */
} lead_t;

typedef struct {
    uint64_t runs, failures, simulated_us;
} tally_t;

/* After hunt_prepare(). */
void errands_prepare(hunt_t *hunt);
/* UINT64_MAX if there are too many to do. */
uint64_t errand_count(const hunt_t *hunt);
uint32_t errand_quarry(const hunt_t *hunt, uint64_t errand);
uint64_t errand_seed(const hunt_t *hunt, uint64_t errand);
/* Adds a lead for the first run with each failure. It gives up when `stops` is set. */
tally_t errand_do(const hunt_t *hunt, uint64_t number, GArray *leads, const volatile int *stops);
/* The causes of that run, as a list. */
GArray *lead_causes(const hunt_t *hunt, const lead_t *lead);
