/* From a search's leads to one shrunk case for each distinct failure: told, written and confirmed.
 */
#pragma once

#include "hunt/ledger.h"

#include <signal.h>

/* Returns how many there are. */
guint findings_report(const hunt_t *hunt, const ledger_t *ledger, const char *folder,
                      const volatile sig_atomic_t *interruptions, GError **error);
