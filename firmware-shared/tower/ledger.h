/* A target's hits. The count starts anew with each epoch, but the server is not told of the new
 * epoch until it has confirmed the whole count of the old one. */
#ifndef TOWER_LEDGER_H
#define TOWER_LEDGER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t epoch, hits;
} tally_t;

typedef struct {
    tally_t current;
    tally_t owed;     /* unless it has no hits */
    bool is_answered; /* ever. A plain server confirms nothing, so nothing waits for it */
} ledger_t;

/* After an order to clear. */
void ledger_begin_epoch(ledger_t *ledger);
/* After a reboot. It begins an epoch too, unless that would lose hits. */
void ledger_resume(ledger_t *ledger);
/* What the server is to be told. */
tally_t ledger_report(const ledger_t *ledger);
/* True if that changed the ledger, which must then be stored before the next report. */
bool ledger_confirm(ledger_t *ledger, tally_t counted);

#endif
