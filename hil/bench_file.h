/* Bench files: which board plays which device. docs/boards.md has the format. */
#pragma once

#include "board_spec.h"

#define BENCH_FILE_FORMAT 1U
#define BENCH_MOST_BOARDS 256U

/* Of board_spec_t. A mistake is reported with its line. */
GPtrArray *bench_file_read(const char *path, GError **error);
/* Adds sections to the file, or begins it. What the file holds stays as it is. */
bool bench_file_append(const char *path, const GPtrArray *specs, GError **error);
