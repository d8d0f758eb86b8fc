/* Copies of this process that work beside it, and never outlive it. */
#pragma once

#include <glib.h>
#include <signal.h>
#include <stdbool.h>

typedef struct {
    int pid, reports; /* the second is a descriptor; both are -1 once it has ended */
    GByteArray *unread;
} worker_t;

/* Zeroed memory that workers which are started later share with this process. */
void *workers_share(size_t size);
void workers_unshare(void *memory, size_t size);
/* `work` gets the descriptor to write its reports to. Ctrl-C does not reach it. */
bool worker_start(worker_t *worker, void (*work)(void *context, int reports), void *context,
                  GError **error);
/* Adds to `unread` what has come, without waiting. False once it has ended; `is_whole` then says
 * whether by returning. */
bool worker_read(worker_t *worker, bool *is_whole);

/* From now on, Ctrl-C and SIGTERM only add 1 to this. The third ends the program. */
const volatile sig_atomic_t *count_interruptions(void);
