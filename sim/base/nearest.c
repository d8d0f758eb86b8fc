#include "nearest.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum {
    COMPARED_LETTERS = 48,
    SHORTEST_PART = 4,
};

static bool same_letter(char a, char b) {
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* Insertions, deletions, changes and swaps of neighbours. */
static unsigned edit_distance(const char *a, const char *b) {
    unsigned rows = (unsigned)strnlen(a, COMPARED_LETTERS);
    unsigned columns = (unsigned)strnlen(b, COMPARED_LETTERS);
    unsigned cost[COMPARED_LETTERS + 1][COMPARED_LETTERS + 1] = {{0}};
    for (unsigned i = 0; i <= rows; i++) {
        for (unsigned j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            unsigned best = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                best = MIN(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

void nearest_offer(nearest_t *nearest, const char *name) {
    unsigned edits = edit_distance(nearest->wanted, name);
    /* A part of a long name is many edits from it, and still means it. */
    if (strlen(nearest->wanted) >= SHORTEST_PART && strcasestr(name, nearest->wanted) != NULL) {
        edits = MIN(edits, 2);
    }
    if (edits < nearest->edits) {
        nearest->edits = edits;
        nearest->best = name;
    }
}

unsigned nearest_among(const char *wanted, const char *const *names) {
    nearest_t nearest = nearest_to(wanted);
    unsigned position = 0;
    for (unsigned i = 0; names[i] != NULL; i++) {
        nearest_offer(&nearest, names[i]);
        position = nearest.best == names[i] ? i : position;
    }
    return position;
}
