/* rand() and strtok(). As on a real board, rand() gives every device the same numbers until it is
 * seeded. */
#include "runtime.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static uint64_t rand_state = 1;
static char *strtok_position;

REPLACEABLE void srand(unsigned seed) {
    rand_state = seed;
}

/* Knuth's MMIX generator; the high bits are the good ones. */
REPLACEABLE int rand(void) {
    rand_state = rand_state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int)(rand_state >> 33);
}

REPLACEABLE char *strtok(char *text, const char *separators) {
    return strtok_r(text, separators, &strtok_position);
}
