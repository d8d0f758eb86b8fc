/* libserialport refuses a pty, which has no entry in sysfs and no control lines. While this is on,
 * the three calls that it asks them with give made-up answers; all else is the library's work. */
#pragma once

#include <stdbool.h>

extern _Thread_local bool pty_shim_is_on;
