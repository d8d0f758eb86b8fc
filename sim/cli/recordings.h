/* Opens and keeps recordings, and tells the user of any trouble with them. */
#pragma once

#include "base/status.h"
#include "record/journal.h"

/* With no path, the latest in the folder. It says so if only a part could be read, and if the rest
 * is damaged rather than missing, `status` becomes STATUS_BAD_INPUT. */
journal_t *recording_open(const char *path, status_t *status, GError **error);
/* Into the folder of recordings. Returns the path, or complains and returns NULL. */
char *recording_keep(journal_t *journal, const char *scenario_path);
/* The same at that path, which it takes over. */
char *recording_keep_at(journal_t *journal, char *path);
