#include "process.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/status.h"
#include "lock_step.h"
#include "platform/child.h"

#include <string.h>
#include <unistd.h>

#define ANSWER_SECONDS 30

enum {
    POLL_MS = 50,
    FAREWELL_MS = 5000,
};

typedef struct {
    line_t line;
    hub_t *hub;
    process_desc_t desc;
    lock_step_t lock_step;
    child_t child;
    int image_descriptor;
    const char *trouble; /* that ended the stream */
} process_t;

static bool read_bytes(void *context, void *bytes, uint32_t size) {
    process_t *process = context;
    enet_stream_t *stream = &process->line.stream;
    uint32_t taken = enet_stream_take(stream, bytes, size);
    if (taken < size) {
        enet_stream_flush(stream);
    }
    /* Counted in polls, so that a laptop's sleep or Ctrl-Z is not held against the device. */
    for (int polls = 0; taken < size; polls++) {
        if (process->line.is_broken) {
            process->trouble = "its connection broke";
        } else if (polls > 0 && !child_is_running(&process->child)) {
            process->trouble = process->child.ending;
        } else if (polls > ANSWER_SECONDS * 1000 / POLL_MS && !process->desc.debug) {
            process->trouble = "its process has not answered for " G_STRINGIFY(ANSWER_SECONDS) " s";
        }
        if (process->trouble != NULL) {
            return false;
        }
        hub_service(process->hub, POLL_MS);
        uint32_t more = enet_stream_take(stream, (char *)bytes + taken, size - taken);
        polls = more > 0 ? -1 : polls;
        taken += more;
    }
    return true;
}

static void write_bytes(void *context, const void *bytes, uint32_t size) {
    enet_stream_write(&((process_t *)context)->line.stream, bytes, size);
}

static bool start(process_t *process, const device_t *device, GError **error) {
    g_autofree char *program = files_shipped("native/hexbench-device");
    g_autofree char *image = memory_file_path(process->image_descriptor);
    g_autofree char *heap = g_strdup_printf("%u", device->board->heap_bytes);
    g_autofree char *port = g_strdup_printf("%u", hub_port(process->hub));
    g_autofree char *token = g_strdup_printf("%u", process->line.token);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "HEXBENCH_TOKEN", token, TRUE);
    g_autofree char *preload =
        g_strconcat("set environment LD_PRELOAD=", process->desc.preload, NULL);
    if (process->desc.preload != NULL) {
        const char *options =
            "abort_on_error=1:detect_leaks=0:handle_segv=0:handle_sigfpe=0:handle_sigbus=0";
        environment = g_environ_setenv(environment, "ASAN_OPTIONS", options, TRUE);
        environment = g_environ_setenv(environment, "UBSAN_OPTIONS", "abort_on_error=1", TRUE);
        if (!process->desc.debug) {
            environment = g_environ_setenv(environment, "LD_PRELOAD", process->desc.preload, TRUE);
        }
    }
    const char *command[] = {"gdb",    "-q",
                             "-iex",   "set debuginfod enabled off",
                             "-ex",    "set startup-with-shell off",
                             "-ex",    process->desc.preload != NULL ? preload : "echo",
                             "-ex",    "set breakpoint pending on",
                             "-ex",    "tbreak setup",
                             "-ex",    "run",
                             "--args", program,
                             image,    heap,
                             port,     process->desc.debug ? "0" : "1",
                             NULL};
    enum {
        OWN_WORDS = 6
    };
    size_t first = process->desc.debug ? 0 : G_N_ELEMENTS(command) - OWN_WORDS;
    process->line.is_broken = false;
    return child_start(&process->child, command + first, environment, process->desc.debug, error);
}

static void hang_up(process_t *process) {
    enet_stream_close(&process->line.stream);
    process->lock_step.greeted = false;
}

static void take_turn(alarm_t *alarm) {
    device_t *device = device_begin_turn(alarm);
    process_t *process = device->runner;
    g_autoptr(GError) error = NULL;
    const char *trouble = NULL;
    turn_end_t end = TURN_LOST;
    process->trouble = NULL;
    if (process->child.pid != 0 || start(process, device, &error)) {
        end = lock_step_run_turn(&process->lock_step, device, &trouble);
    }
    if (end == TURN_LOST) {
        trouble = error != NULL ? error->message : trouble;
        device_note_crash(device, process->trouble != NULL ? process->trouble : trouble);
        child_kill(&process->child);
        hang_up(process);
    }
    device_end_turn(device, end);
}

/* The agent reads this at its next wait for the world. */
static void say_last(process_t *process, uint8_t kind) {
    wire_write(&process->lock_step.stream, kind, NULL, 0, NULL, 0);
    enet_stream_flush(&process->line.stream);
}

static void reset(device_t *device) {
    process_t *process = device->runner;
    if (!process->lock_step.greeted) {
        return;
    }
    if (process->lock_step.is_running_ahead) {
        /* It may never wait for the world again. */
        child_kill(&process->child);
    } else {
        say_last(process, WIRE_RESET);
    }
    hang_up(process);
}

static void release(device_t *device) {
    process_t *process = device->runner;
    if (process->lock_step.greeted) {
        say_last(process, WIRE_QUIT);
        /* It has coverage to write. A debugger stays until its user quits it. */
        child_await(&process->child, process->desc.debug ? -1 : FAREWELL_MS);
    }
    child_kill(&process->child);
    hub_remove_line(process->hub, &process->line);
    lock_step_release(&process->lock_step);
    close(process->image_descriptor);
}

static void refuse_call(device_t *device, const char *reason) {
    g_string_assign(((process_t *)device->runner)->lock_step.refusal, reason);
}

static bool mentions(const device_t *device, const char *text) {
    return program_mentions(((const process_t *)device->runner)->desc.program, text);
}

static const engine_t PROCESS_ENGINE = {take_turn, reset, release, refuse_call, mentions};

bool process_install(device_t *device, hub_t *hub, const process_desc_t *desc, GError **error) {
    process_t *process = world_alloc(device->world, sizeof *process);
    process->image_descriptor =
        memory_file_new(g_bytes_get_data(desc->image, NULL), g_bytes_get_size(desc->image));
    if (process->image_descriptor < 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot hold the firmware: %s",
                    g_strerror(errno));
        return false;
    }
    if (!hub_add_line(hub, &process->line)) {
        close(process->image_descriptor);
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "at most %u devices can have processes of their own", HUB_MOST_LINES);
        return false;
    }
    process->hub = hub;
    process->desc = *desc;
    lock_step_init(&process->lock_step, (wire_stream_t){read_bytes, write_bytes, process});
    device_set_engine(device, &PROCESS_ENGINE, process);
    return true;
}
