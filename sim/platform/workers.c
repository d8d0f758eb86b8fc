#include "workers.h"

#include "traps.h"

#include "base/status.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

void *workers_share(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        g_error("no memory to share: %s", g_strerror(errno));
    }
    return memory;
}

void workers_unshare(void *memory, size_t size) {
    munmap(memory, size);
}

bool worker_start(worker_t *worker, void (*work)(void *context, int reports), void *context,
                  GError **error) {
    int ends[2] = {-1, -1};
    pid_t parent = getpid();
    (void)fflush(NULL);
    worker->pid = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (worker->pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        (void)signal(SIGINT, SIG_IGN);
        (void)signal(SIGTERM, SIG_IGN);
        traps_follow_fork();
        if (getppid() == parent) {
            work(context, ends[1]);
        }
        _exit(0);
    }
    if (worker->pid < 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot start a worker: %s",
                    g_strerror(errno));
        close(ends[0]);
    }
    close(ends[1]);
    worker->reports = worker->pid > 0 ? ends[0] : -1;
    return worker->pid > 0 && fcntl(worker->reports, F_SETFL, O_NONBLOCK) == 0;
}

bool worker_read(worker_t *worker, bool *is_whole) {
    uint8_t bytes[16384];
    ssize_t size = 0;
    while ((size = read(worker->reports, bytes, sizeof bytes)) > 0) {
        g_byte_array_append(worker->unread, bytes, (guint)size);
    }
    if (size < 0) {
        return true;
    }
    int status = 0;
    *is_whole = waitpid(worker->pid, &status, 0) == worker->pid && status == 0;
    close(worker->reports);
    worker->pid = worker->reports = -1;
    return false;
}

static volatile sig_atomic_t interruptions;

static void count_interruption(int number) {
    interruptions = interruptions + 1;
    if (interruptions == 2) {
        (void)signal(number, SIG_DFL);
    }
}

const volatile sig_atomic_t *count_interruptions(void) {
    const struct sigaction action = {.sa_handler = count_interruption, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return &interruptions;
}
