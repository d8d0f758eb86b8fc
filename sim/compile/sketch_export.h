/* Firmware as an Arduino sketchbook: FOLDER/NAME/NAME.ino, the sources under NAME/src, and the
 * Arduino port under FOLDER/libraries. */
#pragma once

#include "compile.h"

enum {
    DRIVER_PIXELS = 1,
    DRIVER_IMU = 2,
    DRIVER_SERVO = 4,
    DRIVER_IR = 8,
    DRIVER_DISPLAY = 16,
    DRIVER_RADIO = 32,
    DRIVER_WIFI = 64,
};

typedef struct {
    const firmware_source_t *source; /* with its greeting and baud rate */
    const char *name;
    unsigned drivers; /* DRIVER_ bits for its parts. Those for its calls are added */
    unsigned receivers, oled_height;
    bool is_esp, has_mesh;
    bool has_other_display; /* an LCD or a terminal, which have no driver */
} sketch_t;

/* An .ino file that is there already stays, since it is the user's to edit. Returns the sketch's
 * folder. */
char *sketch_export(const sketch_t *sketch, const char *folder, GError **error);
