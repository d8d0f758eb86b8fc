/* Firmware source to an image for the native engine, through a cache. */
#pragma once

#include <glib.h>

/* Each list ends in NULL. */
typedef struct {
    const char *const *sources; /* .c files, or folders of them */
    const char *const *include_folders;
    const char *const *defines; /* NAME=VALUE */
} firmware_source_t;

/* The compiler is $HEXBENCH_CC, or cc. Its warnings go to standard error; its errors are the
 * message of `error`. */
GBytes *compile_firmware(const firmware_source_t *source, GError **error);
