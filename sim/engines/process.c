#include "process.h"

#include "agent_link.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/status.h"
#include "platform/child.h"

#include <string.h>
#include <unistd.h>

#define ANSWER_SECONDS 30

enum {
    POLL_US = 50000,
    FAREWELL_MS = 5000,
};

typedef struct {
    line_t line;
    bridge_t *bridge;
    berth_t *berth; /* NULL unless it is remote */
    bool is_started;
    gint64 checked_us;
    process_desc_t desc;
    agent_link_t agent;
    child_t child;
    int image_descriptor;
    const char *trouble; /* that ended the stream */
} process_t;

/* Why it will never speak again, or NULL. */
static const char *find_trouble(process_t *process) {
    const berth_t *berth = process->berth;
    if (berth == NULL && !child_is_running(&process->child)) {
        return process->child.ending;
    }
    if (berth != NULL && (berth->visitor == NULL || berth->ending[0] != '\0')) {
        return berth->visitor == NULL ? "the joining side has left, or cannot be reached"
                                      : berth->ending;
    }
    return process->line.is_broken ? "its connection broke" : NULL;
}

static bool read_bytes(void *context, void *bytes, uint32_t size) {
    process_t *process = context;
    enet_stream_t *stream = &process->line.stream;
    uint32_t taken = enet_stream_take(stream, bytes, size);
    if (taken < size) {
        enet_stream_flush(stream);
    }
    gint64 checked_us = taken < size ? g_get_monotonic_time() : 0;
    /* Counted in polls, so that a laptop's sleep or Ctrl-Z is not held against the device. */
    for (int polls = 0; taken < size;) {
        bridge_service(process->bridge, POLL_US);
        taken += enet_stream_take(stream, (char *)bytes + taken, size - taken);
        if (taken == size || g_get_monotonic_time() - checked_us < POLL_US) {
            continue;
        }
        checked_us = g_get_monotonic_time();
        process->trouble = find_trouble(process);
        if (++polls > ANSWER_SECONDS * (G_USEC_PER_SEC / POLL_US) && !process->desc.debug) {
            process->trouble = "its process has not answered for " G_STRINGIFY(ANSWER_SECONDS) " s";
        }
        if (process->trouble != NULL) {
            return false;
        }
    }
    return true;
}

static bool has_more(void *context) {
    return ((const process_t *)context)->line.stream.first != NULL;
}

static void write_bytes(void *context, const void *bytes, uint32_t size) {
    enet_stream_write(&((process_t *)context)->line.stream, bytes, size);
}

bool process_launch(child_t *child, const launch_t *launch, const process_desc_t *desc,
                    GError **error) {
    g_autofree char *program = files_shipped("native/hexbench-device");
    g_autofree char *image = memory_file_path(launch->image_descriptor);
    g_autofree char *heap = g_strdup_printf("%u", launch->heap_bytes);
    g_autofree char *world =
        g_strdup_printf("%u:%u", ENET_NET_TO_HOST_32(launch->world.host), launch->world.port);
    g_autofree char *token = g_strdup_printf("%u", launch->token);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "HEXBENCH_TOKEN", token, TRUE);
    g_autofree char *preload = g_strconcat("set environment LD_PRELOAD=", desc->preload, NULL);
    if (desc->preload != NULL) {
        const char *options =
            "abort_on_error=1:detect_leaks=0:handle_segv=0:handle_sigfpe=0:handle_sigbus=0";
        environment = g_environ_setenv(environment, "ASAN_OPTIONS", options, TRUE);
        environment = g_environ_setenv(environment, "UBSAN_OPTIONS", "abort_on_error=1", TRUE);
        if (!desc->debug) {
            environment = g_environ_setenv(environment, "LD_PRELOAD", desc->preload, TRUE);
        }
    }
    const char *command[] = {"gdb",    "-q",
                             "-iex",   "set debuginfod enabled off",
                             "-ex",    "set startup-with-shell off",
                             "-ex",    desc->preload != NULL ? preload : "echo",
                             "-ex",    "set breakpoint pending on",
                             "-ex",    "tbreak setup",
                             "-ex",    "run",
                             "--args", program,
                             image,    heap,
                             world,    desc->debug ? "0" : "1",
                             NULL};
    enum {
        OWN_WORDS = 6
    };
    size_t first = desc->debug ? 0 : G_N_ELEMENTS(command) - OWN_WORDS;
    return child_start(
        child, command + first,
        &(child_setting_t){.environment = environment, .is_interactive = desc->debug}, error);
}

static bool start(process_t *process, const device_t *device, GError **error) {
    hub_renew_line(process->bridge->hub, &process->line);
    if (process->berth != NULL) {

        process->berth->rejoined = false;
        berth_spawn(process->berth, process->line.token);
        return true;
    }
    launch_t launch = {process->image_descriptor, device->board->heap_bytes,
                       *hub_address(process->bridge->hub), process->line.token};
    launch.world.host = launch.world.host == ENET_HOST_ANY ? ENET_HOST_TO_NET_32(INADDR_LOOPBACK)
                                                           : launch.world.host;
    return process_launch(&process->child, &launch, &process->desc, error);
}

static void hang_up(process_t *process) {
    enet_stream_close(&process->line.stream);
    process->agent.greeted = false;
}

static void stop(process_t *process) {
    child_kill(&process->child);
    hang_up(process);
    process->is_started = false;
}

static void take_turn(alarm_t *alarm) {
    device_t *device = device_begin_turn(alarm);
    process_t *process = device->runner;
    g_autoptr(GError) error = NULL;
    const char *trouble = NULL;
    turn_end_t end = TURN_LOST;
    process->is_started = process->is_started || start(process, device, &error);
    if (process->is_started && process->trouble == NULL) {
        end = agent_link_run_turn(&process->agent, device, &trouble);
    }
    if (process->desc.live) {
        enet_stream_flush(&process->line.stream);
    }
    if (end == TURN_LOST) {
        trouble = error != NULL ? error->message : trouble;
        device_note_crash(device, process->trouble != NULL ? process->trouble : trouble);
        process->trouble = NULL;
        stop(process);
    }
    device_end_turn(device, end);
}

static bool wants_turn(device_t *device) {
    process_t *process = device->runner;
    if (!process->desc.live || !process->agent.greeted || !device_is_running(device)) {
        return false;
    }
    gint64 now_us = g_get_monotonic_time();
    if (now_us - process->checked_us > POLL_US && !has_more(process)) {
        process->checked_us = now_us;
        process->trouble = find_trouble(process);
    }
    return has_more(process) || process->trouble != NULL;
}

/* The agent reads this at its next wait for the world. */
static void say_last(process_t *process, uint8_t kind) {
    wire_write(&process->agent.stream, kind, NULL, 0, NULL, 0);
    enet_stream_flush(&process->line.stream);
}

static void reset(device_t *device) {
    process_t *process = device->runner;
    if (!process->agent.greeted) {
        return;
    }
    process->trouble = NULL;
    if (process->agent.is_running_ahead || process->berth != NULL) {
        /* It may never wait for the world again, or a lossy network may keep the word from it. */
        stop(process);
    } else {
        say_last(process, WIRE_RESET);
        hang_up(process);
    }
}

static void release(device_t *device) {
    process_t *process = device->runner;
    if (process->berth != NULL) {
        berth_close(process->berth);
    } else if (process->agent.greeted) {
        say_last(process, WIRE_QUIT);
        /* It has coverage to write. A debugger stays until its user quits it. */
        child_await(&process->child, process->desc.debug ? -1 : FAREWELL_MS);
    } else if (process->desc.image != program_file(process->desc.program)) {
        /* After a reset it has written its coverage once it calls again. */
        for (int ms = 0; ms < FAREWELL_MS && process->line.stream.peer == NULL &&
                         child_is_running(&process->child);
             ms++) {
            bridge_service(process->bridge, 1000);
        }
    }
    child_kill(&process->child);
    hub_remove_line(process->bridge->hub, &process->line);
    agent_link_release(&process->agent);
    close(process->image_descriptor);
}

static void refuse_call(device_t *device, const char *reason) {
    g_string_assign(((process_t *)device->runner)->agent.refusal, reason);
}

static bool mentions(const device_t *device, const char *text) {
    return program_mentions(((const process_t *)device->runner)->desc.program, text);
}

static const engine_t PROCESS_ENGINE = {take_turn, reset,      release, refuse_call,
                                        mentions,  wants_turn, NULL};

bool process_install(device_t *device, bridge_t *bridge, const process_desc_t *desc,
                     GError **error) {
    if (!bridge_open(bridge, error)) {
        return false;
    }
    process_t *process = world_alloc(device->world, sizeof *process);
    process->image_descriptor =
        memory_file_new(g_bytes_get_data(desc->image, NULL), g_bytes_get_size(desc->image));
    if (process->image_descriptor < 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot hold the firmware: %s",
                    g_strerror(errno));
        return false;
    }
    if (!hub_add_line(bridge->hub, &process->line)) {
        close(process->image_descriptor);
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "at most %u devices can have processes of their own", HUB_MOST_LINES);
        return false;
    }
    process->bridge = bridge;
    process->berth = desc->remote
                         ? lobby_open_berth(bridge->lobby, device, program_identity(desc->program))
                         : NULL;
    process->desc = *desc;
    agent_link_init(&process->agent, (wire_stream_t){read_bytes, write_bytes, process},
                    desc->live ? has_more : NULL);
    process->agent.is_watched = desc->debug;
    process->agent.is_taped = desc->remote || desc->live;
    device_set_engine(device, &PROCESS_ENGINE, process);
    return true;
}
