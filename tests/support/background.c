#include "background.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATIENCE_US (G_USEC_PER_SEC * INT64_C(60))

void start(background_t *child, const char *command) {
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
    assert_true(g_spawn_async_with_pipes(NULL, words, NULL,
                                         G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                                         NULL, &child->pid, NULL, &child->output, NULL, NULL));
    child->unread = g_string_new(NULL);
}

const char *await(background_t *child, const char *text) {
    static char rest[200];
    gint64 deadline_us = g_get_monotonic_time() + PATIENCE_US;
    const char *found = NULL;
    while ((found = strstr(child->unread->str, text)) == NULL || strchr(found, '\n') == NULL) {
        char bytes[4096];
        int left_ms = (int)MAX((deadline_us - g_get_monotonic_time()) / 1000, 0);
        bool ready =
            left_ms > 0 && poll(&(struct pollfd){child->output, POLLIN, 0}, 1, left_ms) == 1;
        ssize_t size = ready ? read(child->output, bytes, sizeof bytes) : 0;
        if (size <= 0) {
            fail_msg("'%s' did not come after:\n%s", text,
                     child->unread->str + child->unread->len - MIN(child->unread->len, 700));
        }
        g_string_append_len(child->unread, bytes, size);
    }
    found += strlen(text);
    g_strlcpy(rest, found, MIN(sizeof rest, strcspn(found, "\n") + 1));
    g_string_erase(child->unread, 0, found - child->unread->str);
    return rest;
}

int stop(background_t *child, int signal) {
    int status = 0;
    if (child->pid != 0) {
        kill(child->pid, signal);
        waitpid(child->pid, &status, 0);
        close(child->output);
        g_string_free(child->unread, TRUE);
        *child = (background_t){0};
    }
    return status;
}
