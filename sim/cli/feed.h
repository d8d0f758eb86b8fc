/* Inputs of an earlier run, to be given again at their times. Devices, parts and keys go by their
 * names, so it still fits a scenario that has gained or lost some. */
#pragma once

#include "record/journal.h"
#include "script/scenario.h"

#define FEED_END_US UINT64_MAX

typedef struct feed feed_t;

feed_t *feed_new(void);
void feed_free(feed_t *feed);
/* Its devices are those of the journal. It goes after those with the same time. */
void feed_add(feed_t *feed, journal_t *journal, uint64_t time_us, const input_t *input);
/* Those up to that time. */
void feed_add_recorded(feed_t *feed, journal_t *journal, uint64_t last_us);
/* Those that the other has yet to give, up to that time. */
void feed_add_rest(feed_t *feed, const feed_t *other, uint64_t last_us);
uint64_t feed_next_us(feed_t *feed);
/* All that are due. */
void feed_give(feed_t *feed, scenario_t *scenario);
/* How many were for a device, part or key that is not there. */
guint feed_misfits(const feed_t *feed);
