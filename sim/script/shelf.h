/* The firmware that has been built and loaded, kept from one test's world to the next. */
#pragma once

#include "compile/compile.h"
#include "engines/chip.h"
#include "engines/process.h"
#include "platform/variables.h"

typedef struct shelf shelf_t;

enum {
    SHELF_CHIPS = 2,
    SHELF_INSTRUMENTS = 8, /* each set of them */
};

/* One set of sources, and each build of it that has been asked for. */
typedef struct {
    firmware_source_t source; /* with no instruments */
    char *name;               /* a word that is fit for a greeting and for a sketch */
    program_t *program;
    variables_t *variables;
    GBytes *instrumented[SHELF_INSTRUMENTS];
    char *sanitizer_library;
    struct {
        const cross_t *cross;
        chip_program_t *program;
        variables_t *variables;
    } chips[SHELF_CHIPS];
} firmware_t;

typedef struct {
    char *text;
    GByteArray *code;
} kept_script_t;

shelf_t *shelf_new(void);
/* From now on each Lua file is read and compiled once, so an edit changes no later world. */
void shelf_keep_scripts(shelf_t *shelf);
/* From a path to its kept_script_t; NULL if none are kept. */
GHashTable *shelf_scripts(const shelf_t *shelf);
/* After the scenarios that use it. */
void shelf_free(shelf_t *shelf);
/* Builds nothing yet. */
firmware_t *shelf_find(shelf_t *shelf, const firmware_source_t *source);
/* LIBRARY_NONE unless it is a sketch. The first guess at an Arduino board may be said. */
library_t shelf_guess_library(shelf_t *shelf, const char *path, bool says_so);
/* Of firmware_t. */
const GPtrArray *shelf_firmwares(const shelf_t *shelf);
/* Of the sources of that build; 0 if it has not been made. */
uint64_t firmware_identity(const firmware_t *firmware, bool is_for_chip);
/* Appends a line for each firmware on the chip engine, with its flash and RAM. */
void shelf_append_usage(const shelf_t *shelf, GString *out);

program_t *firmware_program(firmware_t *firmware, GError **error);
chip_program_t *firmware_chip(firmware_t *firmware, const board_t *board, GError **error);
/* Of that build for a chip, or with NULL of the native one, which must have been made. */
const variables_t *firmware_variables(firmware_t *firmware, const chip_program_t *chip);
/* Fills in the images. The plain build is made too, for its stricter link. */
bool firmware_process(firmware_t *firmware, const instruments_t *instruments, process_desc_t *desc,
                      GError **error);
