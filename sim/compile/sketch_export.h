/* Firmware as an Arduino sketchbook: FOLDER/NAME/NAME.ino, the sources under NAME/src, and the
 * Arduino port under FOLDER/libraries. */
#pragma once

#include "compile.h"

typedef struct {
    const firmware_source_t *source; /* with its greeting and baud rate */
    const char *name;
    const char *const *drivers; /* headers of the port, ending in NULL */
} sketch_t;

/* An .ino file that is there already stays, since it is the user's to edit. Returns the sketch's
 * folder. */
char *sketch_export(const sketch_t *sketch, const char *folder, GError **error);
