#include "status.h"

status_t status_of_error(const GError *error) {
    return error->domain == HEXBENCH_ERROR ? (status_t)error->code : STATUS_BENCH;
}

status_t status_worst(status_t a, status_t b) {
    static const int rank[] = {
        [STATUS_FINE] = 0, [STATUS_BENCH] = 1, [STATUS_FAILED] = 2, [STATUS_BAD_INPUT] = 3};
    return rank[a] >= rank[b] ? a : b;
}
