/* Does a ledger's errands in workers, so that firmware which wrecks its process ends only that. */
#pragma once

#include "ledger.h"

/* `goes_on` is asked many times a second, with all that has been run so far. */
bool hunt_search(const hunt_t *hunt, ledger_t *ledger, uint32_t jobs,
                 bool (*goes_on)(void *context), void *context, GError **error);
