#include "ledger.h"

void ledger_begin_epoch(ledger_t *ledger) {
    if (ledger->owed.hits > 0) {
        /* The server has never heard of the current epoch. */
        ledger->owed.hits += ledger->current.hits;
    } else if (ledger->is_answered) {
        ledger->owed = ledger->current;
    }
    ledger->current = (tally_t){ledger->current.epoch + 1, 0};
}

void ledger_resume(ledger_t *ledger) {
    /* Nothing can be owed to a server that may be plain, yet its first answer may only be late. */
    if (ledger->is_answered || ledger->current.hits == 0) {
        ledger_begin_epoch(ledger);
    }
}

tally_t ledger_report(const ledger_t *ledger) {
    return ledger->owed.hits > 0 ? ledger->owed : ledger->current;
}

bool ledger_confirm(ledger_t *ledger, tally_t counted) {
    bool is_first = !ledger->is_answered;
    bool settles = ledger->owed.hits > 0 && counted.epoch == ledger->owed.epoch &&
                   counted.hits >= ledger->owed.hits;
    ledger->is_answered = true;
    if (settles) {
        ledger->owed.hits = 0;
    }
    return is_first || settles;
}
