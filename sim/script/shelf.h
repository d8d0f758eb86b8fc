/* The firmware that has been built and loaded, kept from one test's world to the next. */
#pragma once

#include "compile/compile.h"
#include "engines/process.h"

typedef struct shelf shelf_t;

shelf_t *shelf_new(void);
/* After the scenarios that use it. */
void shelf_free(shelf_t *shelf);
program_t *shelf_program(shelf_t *shelf, const firmware_source_t *source, GError **error);
/* Fills in all but `debug`. The plain build is made too, for its stricter link. */
bool shelf_process(shelf_t *shelf, const firmware_source_t *source, process_desc_t *desc,
                   GError **error);
