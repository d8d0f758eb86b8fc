/* Firmware source to an image, through a cache. */
#pragma once

#include "cross.h"

#include <glib.h>
#include <stdbool.h>

#define SANITIZER_FLAG "-fsanitize=address,undefined"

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

typedef enum {
    LIBRARY_NONE, /* it is C against the HAL */
    LIBRARY_BLINKLIB,
    LIBRARY_BLINKLIB_FORK,
    /* The Arduino core of a board. */
    LIBRARY_UNO,
    LIBRARY_ESP8266,
    LIBRARY_ESP32,
} library_t;

static inline bool library_is_blinks(library_t library) {
    return library == LIBRARY_BLINKLIB || library == LIBRARY_BLINKLIB_FORK;
}

static inline bool library_is_arduino(library_t library) {
    return library >= LIBRARY_UNO;
}

/* Each list ends in NULL. */
typedef struct {
    const char *const *sources; /* .c files, or folders of them; with a library, first a sketch */
    const char *const *include_folders;
    const char *const *defines; /* NAME=VALUE */
    library_t library;
    const char *const *library_folders; /* Arduino libraries, or folders of them; may be NULL */
    instruments_t instruments;
    const cross_t *cross; /* NULL for this machine */
    /* For a board on a serial line: */
    const char *greeting;
    uint32_t baud;
    GPtrArray *inputs; /* gains the path of each file that goes into it; may be NULL */
} firmware_source_t;

#define IDENTITY_BYTES 8U

/* The image's last IDENTITY_BYTES identify its sources and defines.
 * The compiler for this machine is $HEXBENCH_CC, or cc. Its warnings go to standard error; its
 * errors are the message of `error`. */
GBytes *compile_firmware(const firmware_source_t *source, GError **error);
/* The library that a process must load first to run a sanitized image. */
char *compile_sanitizer_library(GError **error);
