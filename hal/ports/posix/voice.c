/* Speech: espeak-ng gets the words as one argument, with no shell between. */
#include "port.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MOST_WAITING 3U /* older words give way to newer */
#define WORDS_BYTES 201U

static char waiting[MOST_WAITING][WORDS_BYTES];
static size_t waiting_count;
static pid_t speaker;
static bool is_mute;

static void drop_oldest(void) {
    memmove(waiting, waiting + 1, --waiting_count * sizeof *waiting);
}

static void speak(char *words) {
    char program[] = "espeak-ng";
    char end_of_options[] = "--";
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
    }
    if (posix_spawnp(&speaker, program, &streams, NULL,
                     (char *[]){program, end_of_options, words, NULL}, environ) != 0) {
        speaker = 0;
        is_mute = true;
        port_note("speech is only shown; to hear it, install espeak-ng");
    }
    posix_spawn_file_actions_destroy(&streams);
}

void voice_mute(void) {
    is_mute = true;
}

bool voice_attend(void) {
    if (speaker != 0 && waitpid(speaker, NULL, WNOHANG) != 0) {
        speaker = 0;
    }
    if (speaker == 0 && waiting_count > 0 && !is_mute) {
        speak(waiting[0]);
        drop_oldest();
    }
    return waiting_count > 0 && !is_mute;
}

void voice_stop(void) {
    if (speaker != 0) {
        kill(speaker, SIGKILL);
        waitpid(speaker, NULL, 0);
        speaker = 0;
    }
}

void hal_say(const char *words) {
    if (waiting_count == MOST_WAITING) {
        drop_oldest();
    }
    port_copy_printable(waiting[waiting_count++], WORDS_BYTES, words);
}
