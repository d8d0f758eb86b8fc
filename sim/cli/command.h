/* The commands. A new command is one file and one row in main.c. */
#pragma once

#include "terminal.h"
#include "usage.h"

typedef struct {
    const char *name;
    const char *arguments;
    const char *summary;
    const GOptionEntry *options;
    const char *examples;
    /* `words` are the arguments that are not options. An error, if set, is printed after it. */
    status_t (*run)(char **words, GError **error);
} command_t;

extern const command_t RUN_COMMAND, TEST_COMMAND, HUNT_COMMAND, REPLAY_COMMAND, EXPORT_COMMAND,
    JOIN_COMMAND, LIST_COMMAND, BOARDS_COMMAND, FLASH_COMMAND, MONITOR_COMMAND,
    VIRTUAL_BOARD_COMMAND, NEW_COMMAND;
