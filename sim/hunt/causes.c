#include "causes.h"

GArray *causes_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(cause_t));
}

static int compare_times(const void *a, const void *b) {
    uint64_t left = ((const cause_t *)a)->at_us;
    uint64_t right = ((const cause_t *)b)->at_us;
    return (left > right) - (left < right);
}

void causes_sort(GArray *causes) {
    g_array_sort(causes, compare_times);
}
