/* The options that put devices on boards. */
#pragma once

#include "script/scenario.h"
#include "usage.h"

typedef struct {
    char *bench, *baud;
    char **real;
    bool has_other_ports; /* that --baud may be for */
} board_options_t;

// clang-format off
#define BOARD_OPTIONS(options)                                                                     \
    VALUE_OPTION("bench", (options).bench, "put devices on the boards that FILE names", "FILE"),   \
    VALUE_OPTION("baud", (options).baud, "of ports that no bench file names (115200)", "N")
// clang-format on

/* Whether the word is [DEVICE=]PORT. A port is a path with a slash. */
bool board_word_is_port(const char *word);
/* That each word is one. */
bool board_words_check(char *const *words, GError **error);
/* Of board_spec_t: those of the bench file, then each of `words` that is a port, in the place of
 * any that has its device. */
GPtrArray *board_options_read(const board_options_t *given, char *const *words, GError **error);
/* Adds what --real names to the specs, and says in `options` what is real. */
bool board_options_read_real(const board_options_t *given, const GPtrArray *specs,
                             scenario_options_t *options, GError **error);
