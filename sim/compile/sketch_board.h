/* Which board a sketch is for, when nobody has said. */
#pragma once

#include "compile.h"

/* The library that sketches have on the board of that name, or LIBRARY_NONE. */
library_t library_of_board(const char *board);
const char *board_of_library(library_t library);
/* By its project or by the names that it uses. `reason` may be NULL; it gets a few words on why. */
library_t sketch_guess_library(const char *path, char **reason);
/* `board` may be NULL. False for what is no sketch. */
bool sketch_is_for_tiles(const char *path, const char *board, bool has_tile_options);
