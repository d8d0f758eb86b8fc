/* The folder of recordings that nobody asked for. The oldest go when it is full. */
#pragma once

#include <glib.h>

#define FOLDER_LARGEST_FILE_BYTES (UINT64_C(256) * 1024 * 1024)

/* Makes room, and returns the path for a new one. */
char *folder_new_path(const char *title);
/* NULL if it is empty. */
char *folder_latest_path(void);
