/* Writes a run's faults as the Lua that --with-faults reads. */
#pragma once

#include "world/world.h"

#include <stdio.h>

#define FAULT_FILE_START "-- The faults of a hexbench run"

typedef struct {
    listener_t listener;
    const world_t *world;
    FILE *file;
} fault_file_t;

void fault_file_begin(fault_file_t *writer, world_t *world, FILE *file);
void fault_file_end(const fault_file_t *writer);
