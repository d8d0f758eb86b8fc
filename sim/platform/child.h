/* A process that dies with this one, even if this one is killed. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GPid pid;        /* 0 while there is none */
    char ending[80]; /* how the latest one ended */
    bool has_succeeded;
} child_t;

/* All may be left at zero. */
typedef struct {
    char **environment;
    const char *folder;
    bool is_interactive; /* it shares the terminal, and Ctrl-C is then its alone */
    int output;          /* a descriptor for all that it prints */
    int passed;          /* one that it gets as CHILD_PASSED_DESCRIPTOR */
} child_setting_t;

#define CHILD_PASSED_DESCRIPTOR 3

bool child_start(child_t *child, const char *const *command, const child_setting_t *setting,
                 GError **error);
bool child_is_running(child_t *child);
/* Until it ends, or for that long; -1 has no limit. */
void child_await(child_t *child, int limit_ms);
void child_kill(child_t *child);
