/* hexbench monitor */
#include "board_options.h"
#include "command.h"

#include "base/text.h"
#include "view/narrate.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#define LONGEST_LINE 4096U
#define UNENDED_US 500000 /* after which a prompt with no line end is shown */
#define STEP_MS 100

static struct {
    board_options_t boards;
    char *length;
} given;

static const GOptionEntry OPTIONS[] = {
    BOARD_OPTIONS(given.boards),
    VALUE_OPTION("for", given.length, "stop after this long, rather than at Ctrl-C", "TIME"),
    {0},
};

typedef struct {
    const board_spec_t *spec;
    char *name;
    serial_port_t *port; /* NULL while it is unplugged */
    GString *line;
    gint64 heard_us, tried_us;
    bool follows_return;
} source_t;

static gint64 start_us;
static volatile sig_atomic_t is_interrupted;

static void interrupt(int signal) {
    (void)signal;
    is_interrupted = 1;
}

static gint64 elapsed_us(void) {
    return g_get_monotonic_time() - start_us;
}

static void print_line(const source_t *source, const char *joint, const char *text, size_t size) {
    g_autoptr(GString) out = g_string_new(NULL);
    narrate_time(out, (uint64_t)elapsed_us());
    text_append_line(out, source->name, strlen(source->name));
    text_append_line(g_string_append(out, joint), text, size);
    (void)puts(out->str);
}

static void end_line(source_t *source) {
    print_line(source, ": ", source->line->str, source->line->len);
    g_string_truncate(source->line, 0);
}

static void take_byte(source_t *source, char byte) {
    if (byte != '\r' && byte != '\n') {
        g_string_append_c(source->line, byte);
    }
    if (byte == '\r' || (byte == '\n' && !source->follows_return) ||
        source->line->len == LONGEST_LINE) {
        end_line(source);
    }
    source->follows_return = byte == '\r';
}

static bool plug(source_t *source, GError **error) {
    g_autofree char *path = board_spec_find_port(source->spec, error);
    source->port = path != NULL ? serial_port_open(path, &source->spec->settings, error) : NULL;
    source->tried_us = elapsed_us();
    return source->port != NULL;
}

static void attend(source_t *source) {
    if (source->port == NULL) {
        if (elapsed_us() - source->tried_us >= STEP_MS * 1000L && plug(source, NULL)) {
            print_line(source, " is back", "", 0);
        }
        return;
    }
    uint8_t bytes[4096];
    int size = serial_port_read(source->port, bytes, sizeof bytes, 0);
    for (int i = 0; i < size; i++) {
        take_byte(source, (char)bytes[i]);
    }
    source->heard_us = size > 0 ? elapsed_us() : source->heard_us;
    if (source->line->len > 0 &&
        (size == SERIAL_GONE || elapsed_us() - source->heard_us > UNENDED_US)) {
        end_line(source);
    }
    if (size == SERIAL_GONE) {
        print_line(source, " is unplugged", "", 0);
        g_clear_pointer(&source->port, serial_port_close);
    }
}

static void watch(source_t *sources, guint count, uint64_t length_us) {
    struct pollfd *polled = g_newa(struct pollfd, count);
    (void)signal(SIGINT, interrupt);
    (void)signal(SIGTERM, interrupt);
    while (!is_interrupted && (uint64_t)elapsed_us() < length_us && fflush(stdout) == 0) {
        for (guint i = 0; i < count; i++) {
            const serial_port_t *port = sources[i].port;
            polled[i] =
                (struct pollfd){port != NULL ? serial_port_descriptor(port) : -1, POLLIN, 0};
        }
        poll(polled, count, STEP_MS);
        for (guint i = 0; i < count; i++) {
            attend(&sources[i]);
        }
    }
}

static GPtrArray *read_ports(char **words, GError **error) {
    if (!board_words_check(words, error)) {
        return NULL;
    }
    if (*words == NULL && given.boards.bench == NULL) {
        refuse_usage(error,
                     "monitor takes ports, as in 'hexbench monitor /dev/ttyUSB0', or --bench");
        return NULL;
    }
    return board_options_read(&given.boards, words, error);
}

static status_t monitor(char **words, GError **error) {
    uint64_t length_us = UINT64_MAX;
    g_autoptr(GPtrArray) specs = read_ports(words, error);
    if (specs == NULL || !read_duration_option("for", given.length, &length_us, error)) {
        return STATUS_BAD_INPUT;
    }
    source_t *sources = g_new0(source_t, specs->len);
    start_us = g_get_monotonic_time();
    for (guint i = 0; i < specs->len; i++) {
        const board_spec_t *spec = specs->pdata[i];
        sources[i] = (source_t){.spec = spec,
                                .name = spec->device != NULL ? g_strdup(spec->device)
                                                             : g_path_get_basename(spec->port),
                                .line = g_string_new(NULL)};
        if (*error == NULL) {
            plug(&sources[i], error);
        }
    }
    if (*error == NULL) {
        watch(sources, specs->len, length_us);
    }
    for (guint i = 0; i < specs->len; i++) {
        if (sources[i].line->len > 0) {
            end_line(&sources[i]);
        }
        g_clear_pointer(&sources[i].port, serial_port_close);
        g_string_free(sources[i].line, TRUE);
        g_free(sources[i].name);
    }
    g_free(sources);
    return STATUS_FINE;
}

const command_t MONITOR_COMMAND = {
    .name = "monitor",
    .arguments = "[NAME=]PORT... [OPTIONS]",
    .summary = "merge what boards print, with times",
    .options = OPTIONS,
    .examples = "  hexbench monitor /dev/ttyUSB0 /dev/ttyUSB1\n"
                "  hexbench monitor gun=/dev/ttyACM0 --baud 9600 --for 1min\n"
                "  hexbench monitor --bench bench.ini\n",
    .run = monitor,
};
