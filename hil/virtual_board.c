#include "virtual_board.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/inotify.h>

#include <unistd.h>

#define MOST_WAITING_BYTES 4096U
#define LONGEST_LINE 200U
#define MOST_BOARDS 2U

enum {
    CABLE,
    OPENS,
    CHIP,
    SIGNALS,
    DRIVE,
    KEYBOARD,
    SOURCES
};

typedef struct {
    virtual_board_t *board;
    struct pollfd *sources;
    GString *typed;
    gint64 boots_at_us; /* 0 while it runs */
    bool has_ended;
} run_t;

static void press_reset(run_t *run) {
    run->boots_at_us = g_get_monotonic_time() + (gint64)run->board->boot_time_us;
    g_byte_array_set_size(run->board->chip->input, 0);
}

static void take_signal(run_t *run) {
    int signal = 0;
    if (read(run->sources[SIGNALS].fd, &signal, sizeof signal) == sizeof signal &&
        signal == SIGUSR1) {
        press_reset(run);
    } else {
        run->has_ended = true;
    }
}

static void take_drive(run_t *run) {
    const virtual_board_t *board = run->board;
    _Alignas(struct inotify_event) char events[4096];
    ssize_t size = read(run->sources[DRIVE].fd, events, sizeof events);
    g_autofree char *name = g_path_get_basename(board->drive);
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const void *)(events + at);
        at += (ssize_t)(sizeof *event + event->len);
        g_autoptr(GError) error = NULL;
        if (event->len > 0 && strcmp(event->name, name) == 0) {
            bool is_loaded = board->chip->load(board->chip, board->drive, &error);
            board->tell(is_loaded ? "new firmware was loaded" : error->message);
            press_reset(run);
        }
    }
}

static void take_keyboard(run_t *run) {
    const virtual_board_t *board = run->board;
    char letter = 0;
    if (read(STDIN_FILENO, &letter, 1) != 1) {
        run->sources[KEYBOARD].fd = -1;
    } else if (letter != '\n' && run->typed->len < LONGEST_LINE) {
        g_string_append_c(run->typed, letter);
    } else if (letter == '\n') {
        if (*g_strstrip(run->typed->str) != '\0' &&
            !board->chip->obey(board->chip, run->typed->str)) {
            board->tell(
                "type 'pin 2 low', 'pin 2 high' or, in millivolts, 'pin 14 2500'; or "
                "'sonar TRIGGER ECHO MM', 'servo PIN' or 'speaker PIN'; the pins are 2 to 19");
        }
        g_string_truncate(run->typed, 0);
    }
}

static void choose_sources(const run_t *run) {
    const virtual_chip_t *chip = run->board->chip;
    run->sources[CABLE].fd = chip->input->len < MOST_WAITING_BYTES ? run->board->cable.master : -1;
    run->sources[CHIP].fd = run->boots_at_us == 0 ? chip->descriptor : -1;
}

static void take_events(run_t *run) {
    virtual_board_t *board = run->board;
    virtual_chip_t *chip = board->chip;
    if (run->sources[OPENS].revents != 0 && cable_was_opened(&board->cable) &&
        chip->resets_on_open) {
        press_reset(run);
    }
    if (run->sources[CABLE].revents != 0) {
        cable_receive(&board->cable, chip->baud, chip->input);
    }
    if (run->sources[SIGNALS].revents != 0) {
        take_signal(run);
    }
    if (run->sources[DRIVE].revents != 0) {
        take_drive(run);
    }
    if (run->sources[KEYBOARD].revents != 0) {
        take_keyboard(run);
    }
}

/* Returns how long it can be left alone, or -1. */
static gint64 step(run_t *run, GError **error) {
    virtual_board_t *board = run->board;
    virtual_chip_t *chip = board->chip;
    if (run->boots_at_us != 0) {
        g_byte_array_set_size(chip->input, 0);
        gint64 left_us = run->boots_at_us - g_get_monotonic_time();
        if (left_us > 0) {
            return left_us;
        }
        run->boots_at_us = 0;
        if (board->is_noisy) {
            cable_send_noise(&board->cable);
        }
        if (!chip->reset(chip, error)) {
            return -1;
        }
    }
    gint64 idle_us = chip->run(chip, error);
    if (chip->output->len > 0) {
        cable_send(&board->cable, chip->baud, chip->output->data, chip->output->len);
        g_byte_array_set_size(chip->output, 0);
    }
    return idle_us;
}

static int watch_drive(const char *drive) {
    if (drive == NULL) {
        return -1;
    }
    int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    g_autofree char *folder = g_path_get_dirname(drive);
    inotify_add_watch(watch, folder, IN_CLOSE_WRITE | IN_MOVED_TO);
    return watch;
}

/* Not signalfd(), for which the compiler's threads would have to block the signals too. */
static int signal_pipe[2];

static void pass_signal(int number) {
    if (write(signal_pipe[1], &number, sizeof number) < 0) {
        _exit(1);
    }
}

static int take_over_signals(void) {
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGUSR1};
    if (pipe2(signal_pipe, O_CLOEXEC) != 0) {
        return -1;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        sigaction(numbers[i], &(struct sigaction){.sa_handler = pass_signal}, NULL);
    }
    return signal_pipe[0];
}

static void begin(run_t *run, int signals) {
    const virtual_board_t *board = run->board;
    board->chip->input = g_byte_array_new();
    board->chip->output = g_byte_array_new();
    for (int i = 0; i < SOURCES; i++) {
        run->sources[i].events = POLLIN;
    }
    run->sources[OPENS].fd = board->cable.watch;
    run->sources[SIGNALS].fd = signals;
    run->sources[DRIVE].fd = watch_drive(board->drive);
    run->sources[KEYBOARD].fd = board->takes_lines ? STDIN_FILENO : -1;
    press_reset(run);
    g_autofree char *ready = g_strdup_printf("on %s", board->cable.path);
    board->tell(ready);
}

static bool step_all(run_t *runs, size_t count, GError **error) {
    gint64 idle_us = G_MAXINT64;
    for (size_t i = 0; i < count; i++) {
        gint64 own_us = step(&runs[i], error);
        if (own_us < 0) {
            return false;
        }
        idle_us = MIN(idle_us, own_us);
        choose_sources(&runs[i]);
    }
    const struct timespec limit = {idle_us / G_USEC_PER_SEC, idle_us % G_USEC_PER_SEC * 1000};
    bool has_events = ppoll(runs[0].sources, count * SOURCES, &limit, NULL) > 0;
    for (size_t i = 0; has_events && i < count; i++) {
        take_events(&runs[i]);
    }
    return true;
}

bool virtual_board_run(virtual_board_t *board, GError **error) {
    g_autoptr(GString) typed = g_string_new(NULL);
    struct pollfd sources[MOST_BOARDS * SOURCES] = {0};
    run_t runs[MOST_BOARDS] = {{.board = board, .sources = sources, .typed = typed},
                               {.board = board->twin, .sources = sources + SOURCES}};
    size_t count = board->twin != NULL ? MOST_BOARDS : 1;
    for (size_t i = 0; i < count; i++) {
        begin(&runs[i], i == 0 ? take_over_signals() : -1);
    }
    bool is_fine = true;
    while (is_fine && !runs[0].has_ended) {
        is_fine = step_all(runs, count, error);
    }
    for (size_t i = 0; i < count; i++) {
        g_byte_array_unref(runs[i].board->chip->input);
        g_byte_array_unref(runs[i].board->chip->output);
    }
    return is_fine;
}
