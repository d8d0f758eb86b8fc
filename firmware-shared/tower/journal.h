/* The ledger in storage. */
#ifndef TOWER_JOURNAL_H
#define TOWER_JOURNAL_H

#include "ledger.h"

/* False, with the ledger untouched, if none was ever stored. */
bool journal_load(ledger_t *ledger);
void journal_store(const ledger_t *ledger);

#endif
