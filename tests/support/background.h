/* A program that runs while the test goes on, and whose standard output the test waits for. */
#pragma once

#include "program.h"

typedef struct {
    GPid pid;
    int output;
    GString *unread;
} background_t;

void start(background_t *child, const char *command);
/* Reads up to the text. Returns the rest of its line, until the next call. */
const char *await(background_t *child, const char *text);
/* Returns what waitpid() gave. Signal 0 only waits. */
int stop(background_t *child, int signal);
