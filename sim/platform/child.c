#include "child.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    AWAIT_STEP_US = 200
};

typedef struct {
    pid_t parent;
    bool interactive;
} birth_t;

static void bind_to_parent(void *data) {
    const birth_t *birth = data;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != birth->parent) {
        _exit(1);
    }
    /* The parent decides what Ctrl-C means; it must not look like a device that died. */
    (void)signal(SIGINT, birth->interactive ? SIG_DFL : SIG_IGN);
}

bool child_start(child_t *child, const char *const *command, const child_setting_t *setting,
                 GError **error) {
    birth_t birth = {getpid(), setting->is_interactive};
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD;
    (void)fflush(stdout);
    if (setting->is_interactive) {
        flags |= G_SPAWN_CHILD_INHERITS_STDIN;
        (void)signal(SIGINT, SIG_IGN);
    }
    int output = setting->output != 0 ? setting->output : -1;
    return g_spawn_async_with_pipes_and_fds(
        setting->folder, command, (const char *const *)setting->environment, flags, bind_to_parent,
        &birth, -1, output, output, &setting->passed, (const int[]){CHILD_PASSED_DESCRIPTOR},
        setting->passed != 0, &child->pid, NULL, NULL, NULL, error);
}

static void reap(child_t *child, int options) {
    int status = 0;
    if (child->pid == 0 || waitpid(child->pid, &status, options) == 0) {
        return;
    }
    child->pid = 0;
    child->has_succeeded = status == 0;
    if (WIFSIGNALED(status)) {
        g_snprintf(child->ending, sizeof child->ending, "its process ended by signal %d (%s)",
                   WTERMSIG(status), strsignal(WTERMSIG(status)));
    } else {
        g_snprintf(child->ending, sizeof child->ending, "its process ended with status %d",
                   WEXITSTATUS(status));
    }
}

bool child_is_running(child_t *child) {
    reap(child, WNOHANG);
    return child->pid != 0;
}

void child_await(child_t *child, int limit_ms) {
    if (limit_ms < 0) {
        reap(child, 0);
    }
    for (int waited_us = 0; waited_us / 1000 < limit_ms && child_is_running(child);
         waited_us += AWAIT_STEP_US) {
        g_usleep(AWAIT_STEP_US);
    }
}

void child_kill(child_t *child) {
    if (child->pid != 0) {
        kill(child->pid, SIGKILL);
        reap(child, 0);
    }
}
