/* What the commands print, as text that cannot act on the terminal. */
#pragma once

#include <glib.h>

/* To standard output. */
G_GNUC_PRINTF(1, 2) void say(const char *format, ...);
/* To standard error, as one line after "hexbench: ". */
G_GNUC_PRINTF(1, 2) void complain(const char *format, ...);
/* complain(), for the layers below to call. */
void tell_user(const char *line);
