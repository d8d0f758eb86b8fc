/* Runs a recording's scenario again, with tapes in the place of what lay outside, and compares. */
#pragma once

#include "take.h"

typedef struct {
    journal_t *recording;
    const facts_t *facts;
    take_plan_t plan;
    GArray *choices;
    GPtrArray *reels, *fed, *wired;
    uint64_t parted_us; /* after rerun_compare(), if they differ */
} rerun_t;

/* `asked` has the scenario's path, and what the command line changes. */
void rerun_open(rerun_t *rerun, journal_t *recording, const facts_t *facts,
                const scenario_options_t *asked);
void rerun_close(rerun_t *rerun);
/* Appends what came of it. STATUS_FAILED if the runs differ, or a device that was fed has crashed.
 */
status_t rerun_compare(rerun_t *rerun, GString *verdict, GError **error);
