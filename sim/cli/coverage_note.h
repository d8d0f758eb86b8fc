/* What a hunt has covered, and what it has not. */
#pragma once

#include "hunt/ledger.h"

void coverage_note_append(const hunt_t *hunt, const ledger_t *ledger, guint found, GString *out);
