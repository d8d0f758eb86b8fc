/* Firmware source to an image for the native engine, through a cache. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* With any of these, the image runs only in a process of its own. */
typedef struct {
    bool unoptimised; /* for a debugger */
    bool sanitize;
    const char *coverage_folder; /* for gcov's files, or NULL */
} instruments_t;

static inline bool instruments_any(const instruments_t *instruments) {
    return instruments->unoptimised || instruments->sanitize ||
           instruments->coverage_folder != NULL;
}

/* Each list ends in NULL. */
typedef struct {
    const char *const *sources; /* .c files, or folders of them */
    const char *const *include_folders;
    const char *const *defines; /* NAME=VALUE */
    instruments_t instruments;
} firmware_source_t;

/* The image's last eight bytes identify its sources and defines.
 * The compiler is $HEXBENCH_CC, or cc. Its warnings go to standard error; its errors are the
 * message of `error`. */
GBytes *compile_firmware(const firmware_source_t *source, GError **error);
/* The library that a process must load first to run a sanitized image. */
char *compile_sanitizer_library(GError **error);
