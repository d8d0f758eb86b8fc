/* Writes a run's faults as the Lua that --with-faults reads. */
#pragma once

#include "script/scenario.h"

#include <stdio.h>

#define FAULT_FILE_START "-- The faults of a hexbench run"

typedef struct {
    listener_t listener;
    narrator_t names;
    FILE *file;
} fault_file_t;

/* What stands between the braces of one fault. */
void fault_append_fields(const narrator_t *names, const fault_t *fault, GString *line);
void fault_file_begin(fault_file_t *writer, scenario_t *scenario, FILE *file);
void fault_file_end(const fault_file_t *writer);
