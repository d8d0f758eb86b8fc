/* The options that make a world of firmware that has no scenario. */
#pragma once

#include "script/scenario.h"
#include "usage.h"

typedef struct {
    char *count, *tiles, *blinklib, *board, *relay, *libraries;
} bare_options_t;

// clang-format off
#define BARE_OPTIONS(options)                                                                      \
    VALUE_OPTION("count", (options).count, "copies of a firmware, linked by radio (default 1)", "N"), \
    VALUE_OPTION("board", (options).board, "the board (default esp32, or what a sketch suggests)", "BOARD"), \
    VALUE_OPTION("libraries", (options).libraries, "an Arduino library, or a folder of them", "DIR"), \
    VALUE_OPTION("tiles", (options).tiles, "a cluster of tiles that run a sketch (default 6)", "N"), \
    VALUE_OPTION("blinklib", (options).blinklib, "the library of a Blinks sketch", "official|fork")
// clang-format on

/* `options` has its path. */
bool bare_options_read(const bare_options_t *given, scenario_options_t *options, GError **error);
