/* A process that dies with this one, even if this one is killed. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GPid pid;        /* 0 while there is none */
    char ending[80]; /* how the latest one ended */
} child_t;

/* An interactive child shares the terminal, and Ctrl-C is then its alone. */
bool child_start(child_t *child, const char *const *command, char **environment, bool interactive,
                 GError **error);
bool child_is_running(child_t *child);
/* Until it ends, or for that long; -1 has no limit. */
void child_await(child_t *child, int limit_ms);
void child_kill(child_t *child);
