#include "voice.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define STALE_US 1000000U /* what was said longer ago was skipped, not played */

enum {
    MOST_DEVICES = 64,
    MOST_WAITING = 2, /* older words give way to newer */
};

static void speak(voice_t *voice, const char *words) {
    g_autofree char *program = g_find_program_in_path("espeak-ng");
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    voice->is_missing = program == NULL ||
                        !child_start(&voice->speaker, (const char *[]){program, "--", words, NULL},
                                     &(child_setting_t){.output = nowhere}, NULL);
    close(nowhere);
    if (voice->is_missing) {
        (void)fputs("hexbench: speech is only shown; to hear it, install Debian's espeak-ng\n",
                    stderr);
    }
}

void voice_update(voice_t *voice, const view_t *view, uint64_t now_us) {
    for (guint i = 0; i < MIN(view->devices->len, MOST_DEVICES) && !voice->is_missing; i++) {
        const view_part_t *part = view_part_of_kind(view_device(view, i), PART_SPEECH);
        if (part != NULL && part->state->len > 0 && part->changed_us > voice->heard_until_us &&
            part->changed_us <= now_us && part->changed_us + STALE_US > now_us) {
            g_queue_push_tail(&voice->waiting,
                              g_strndup((const char *)part->state->data, part->state->len));
        }
        if (voice->waiting.length > MOST_WAITING) {
            g_free(g_queue_pop_head(&voice->waiting));
        }
    }
    voice->heard_until_us = now_us;
    if (voice->waiting.length > 0 && !voice->is_missing && !child_is_running(&voice->speaker)) {
        g_autofree char *words = g_queue_pop_head(&voice->waiting);
        speak(voice, words);
    }
}

void voice_close(voice_t *voice) {
    child_kill(&voice->speaker);
    g_queue_clear_full(&voice->waiting, g_free);
}
