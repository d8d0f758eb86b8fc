/* The process that one device's firmware runs in, with the agent as its HAL.
 *
 *     hexbench-device IMAGE HEAP_BYTES ADDRESS:PORT WATCHED
 *
 * The token that the world knows it by is in $HEXBENCH_TOKEN, which other users cannot read.
 * A reset starts the program anew in the same process, so that a debugger stays with it. */
#include "agent/agent.h"
#include "base/memory.h"
#include "engines/runtime/runtime.h"
#include "platform/image.h"
#include "ports/enet/enet_stream.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    CONNECT_MS = 30000,
    SERVICE_MS = 50, /* ENet sends a lost packet again only between waits */
    RESEND_US = SERVICE_MS * 1000,
    ARGUMENT_COUNT = 5,
    MOST_STACK_BYTES = 1 << 30,
};

static char **arguments;
static ENetHost *host;
static enet_stream_t stream;
static image_t image;

static volatile sig_atomic_t in_firmware;
static sigjmp_buf crashed;
static char crash_reason[512];
static backtrace_t crash_backtrace;

static uintptr_t stack_top, stack_bytes;

static _Noreturn void crash(const char *reason, void *signal_context) {
    in_firmware = 0;
    g_strlcpy(crash_reason, reason, sizeof crash_reason);
    traps_backtrace(&crash_backtrace, signal_context);
    siglongjmp(crashed, 1);
}

/* ENet must not be the one to overflow the stack, or it would stop halfway; and where the stack
 * really ends differs from run to run. A task's stack lies further off, in the heap. */
static void check_stack(void) {
    uintptr_t depth = stack_top - (uintptr_t)__builtin_frame_address(0);
    if (in_firmware && depth > stack_bytes / 4 * 3 && depth < stack_bytes) {
        crash("stack overflow", NULL);
    }
}

/* ---- The agent's port */

static void service(uint32_t wait_ms) {
    int firmware_errno = errno;
    ENetEvent event;
    enet_stream_flush(&stream);
    for (int result = enet_host_service(host, &event, wait_ms); result > 0;
         result = enet_host_check_events(host, &event)) {
        if (event.type != ENET_EVENT_TYPE_RECEIVE || !enet_stream_accept(&stream, event.packet)) {
            port_leave(0);
        }
    }
    errno = firmware_errno;
}

static bool read_bytes(void *context, void *bytes, uint32_t size) {
    (void)context;
    for (uint32_t taken = 0;
         (taken += enet_stream_take(&stream, (char *)bytes + taken, size - taken)) < size;) {
        service(SERVICE_MS);
    }
    return true;
}

bool port_await(uint32_t limit_us) {
    service(0);
    if (stream.first == NULL && limit_us > 0) {
        /* ENet's own waits are whole milliseconds. */
        const struct timespec limit = {.tv_nsec = (long)MIN(limit_us, RESEND_US) * 1000};
        ppoll(&(struct pollfd){host->socket, POLLIN, 0}, 1, &limit, NULL);
        service(0);
    }
    return stream.first != NULL;
}

uint32_t port_millis(void) {
    return (uint32_t)(g_get_monotonic_time() / 1000);
}

uint32_t port_micros(void) {
    return (uint32_t)g_get_monotonic_time();
}

static void write_bytes(void *context, const void *bytes, uint32_t size) {
    (void)context;
    check_stack();
    enet_stream_write(&stream, bytes, size);
}

/* The world gave this process its image, or has checked it at the join. */
const char HEXBENCH_FIRMWARE[] = "";
const wire_stream_t PORT_STREAM = {read_bytes, write_bytes, NULL};

void port_leave(uint8_t kind) {
    if (kind == WIRE_STOP || kind == WIRE_NULL_POINTER) {
        crash(kind == WIRE_STOP ? "" : "a HAL call was given a null pointer", NULL);
    }
    in_firmware = 0;
    /* This also writes the firmware's coverage. */
    image_unload(&image);
    if (kind == WIRE_RESET) {
        execv(arguments[0], arguments);
    }
    _exit(kind == WIRE_QUIT ? EXIT_SUCCESS : EXIT_FAILURE);
}

/* ---- What the image's runtime needs */

void *hal_native_heap(size_t *size) {
    size_t heap_bytes = strtoul(arguments[2], NULL, 10);
    void *heap = memory_map(heap_bytes);
    *size = heap != NULL ? heap_bytes : 0;
    return heap;
}

void hal_native_stop(const char *reason) {
    crash(reason, NULL);
}

/* ---- Crashes */

static bool on_fault(trap_kind_t kind, void *address, void *signal_context) {
    if (in_firmware) {
        crash(traps_describe(kind, address, traps_is_near_stack(address, signal_context)),
              signal_context);
    }
    return false;
}

static void on_tick(void *signal_context) {
    static int ticks;
    ticks = !agent_has_progressed() && in_firmware ? ticks + 1 : 0;
    if (ticks == FIRMWARE_WATCHDOG_SECONDS * TRAP_TICKS_PER_SECOND) {
        crash(FIRMWARE_WATCHDOG_REASON, signal_context);
    }
}

/* The sanitizers abort after they have printed their report. */
static void on_abort(int signal) {
    (void)signal;
    const char *(*describe)(void) = NULL;
    int (*has_report)(void) = NULL;
    *(void **)&describe = dlsym(RTLD_DEFAULT, "__asan_get_report_description");
    *(void **)&has_report = dlsym(RTLD_DEFAULT, "__asan_report_present");
    if (!in_firmware) {
        return;
    }
    char reason[160] = "the process was aborted";
    if (has_report != NULL) {
        g_snprintf(reason, sizeof reason,
                   "the sanitizer found %s (its report is on standard error)",
                   has_report() ? describe() : "undefined behaviour");
    }
    crash(reason, NULL);
}

/* ---- Starting */

static bool connect_to_world(void) {
    const char *token = g_getenv("HEXBENCH_TOKEN");
    char *port = NULL;
    ENetAddress world = {.host = ENET_HOST_TO_NET_32((uint32_t)strtoul(arguments[3], &port, 10))};
    world.port = (enet_uint16)strtoul(port + (*port == ':'), NULL, 10);
    host = enet_stream_client(&world);
    if (host == NULL || token == NULL) {
        return false;
    }
    fcntl(host->socket, F_SETFD, FD_CLOEXEC);
    ENetPeer *peer = enet_host_connect(host, &world, 1, (enet_uint32)strtoul(token, NULL, 10));
    enet_peer_timeout(peer, UINT32_C(1) << 20, CONNECT_MS, CONNECT_MS);
    ENetEvent event = {0};
    while (enet_host_service(host, &event, SERVICE_MS) <= 0) {
    }
    enet_stream_open(&stream, peer);
    return event.type == ENET_EVENT_TYPE_CONNECT;
}

static bool load_image(void) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(arguments[1], FALSE, &error);
    g_autoptr(GBytes) bytes = file != NULL ? g_mapped_file_get_bytes(file) : NULL;
    if (bytes == NULL || !image_load(&image, bytes, &error)) {
        (void)fprintf(stderr, "hexbench-device: %s\n", error->message);
        return false;
    }
    return true;
}

static void start_firmware(void) {
    in_firmware = 1;
    errno = 0;
    image_start(&image);
}

int main(int count, char **given) {
    arguments = given;
    if (count != ARGUMENT_COUNT) {
        (void)fputs("hexbench starts this program itself, for --on process.\n", stderr);
        return 2;
    }
    if (!load_image() || !connect_to_world()) {
        return 3;
    }
    struct rlimit limit = {0};
    getrlimit(RLIMIT_STACK, &limit);
    stack_top = (uintptr_t)__builtin_frame_address(0);
    stack_bytes = MIN(limit.rlim_cur, MOST_STACK_BYTES);
    traps_catch_faults(on_fault);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort}, NULL);
    if (*arguments[4] == '1') {
        traps_catch_ticks(on_tick);
    }
    if (sigsetjmp(crashed, 1) == 0) {
        agent_run(start_firmware, image.loop);
    }
    g_autoptr(GString) description = g_string_new(crash_reason);
    image_append_frames(&image, &crash_backtrace, description);
    enet_stream_discard(&stream);
    agent_report_crash(WIRE_CAUSE_IN_TEXT, description->str);
}
