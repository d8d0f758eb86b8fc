/* How long it takes to open a recording, and to have the view of any instant in it: seek FILE */
#include "record/history.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    SEEKS = 200
};

int main(int count, char **arguments) {
    gint64 start_us = g_get_monotonic_time();
    journal_health_t health = JOURNAL_WHOLE;
    journal_t *journal = count == 2 ? journal_open(arguments[1], &health, NULL) : NULL;
    if (journal == NULL || health != JOURNAL_WHOLE) {
        (void)fputs("usage: seek RECORDING\n", stderr);
        return 2;
    }
    history_t *history = history_new(journal);
    history_present(history);
    gint64 opened_us = g_get_monotonic_time() - start_us;
    gint64 longest_us = 0;
    for (uint64_t i = 0; i < SEEKS; i++) {
        start_us = g_get_monotonic_time();
        history_view_at(history, draw_between(draw(1, i), 0, journal_end_us(journal)));
        longest_us = MAX(longest_us, g_get_monotonic_time() - start_us);
    }
    printf("%" PRIu64 " events; opens in %.0f ms; slowest seek %.1f ms\n",
           journal_events_before(journal, UINT32_MAX), (double)opened_us / 1000,
           (double)longest_us / 1000);
    history_free(history);
    journal_free(journal);
    return 0;
}
