/* What a search has come to. Errands are entered in the order of their numbers, so it is the same
 * with any number of workers, and the ledgers of all shards add up to that of one machine. */
#pragma once

#include "errands.h"

typedef struct {
    tally_t tally;
    uint64_t weight;
} account_t;

typedef struct {
    uint32_t shard,
        shards;    /* from 0; it has the errands that leave the first when divided by the second */
    uint64_t done; /* so many of its own */
    bool is_complete;
    GArray *accounts; /* by quarry */
    GArray *leads;
} ledger_t;

void ledger_begin(ledger_t *ledger, const hunt_t *hunt, uint32_t shard, uint32_t shards);
void ledger_clear(ledger_t *ledger);
bool ledger_has_enough(const ledger_t *ledger, const hunt_t *hunt, uint32_t quarry);
/* The next of its errands. */
void ledger_enter(ledger_t *ledger, const hunt_t *hunt, tally_t tally, const lead_t *leads,
                  uint32_t lead_count);
tally_t ledger_total(const ledger_t *ledger);

/* After hunt_prepare(), and before any of the next three. */
void ledger_identify(hunt_t *hunt);
bool ledger_save(const ledger_t *ledger, const hunt_t *hunt, const char *folder, GError **error);
/* Goes on from the shard's file, if there is one of this very hunt. */
void ledger_resume(ledger_t *ledger, const hunt_t *hunt, const char *folder);
/* From the files of all shards, into a ledger that has just begun. */
bool ledger_merge(ledger_t *ledger, const hunt_t *hunt, const char *folder, GError **error);
