#include "traps.h"

#include <glib.h>
#include <setjmp.h>
#include <signal.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

enum {
    HANDLER_STACK_BYTES = 256 * 1024,
    MOST_TICK_HANDLERS = 4,
    PAGE_BYTES = 4096,
};

static const struct {
    int signal;
    trap_kind_t kind;
} FAULTS[] = {
    {SIGSEGV, TRAP_MEMORY},     {SIGBUS, TRAP_MEMORY},       {SIGFPE, TRAP_ARITHMETIC},
    {SIGILL, TRAP_INSTRUCTION}, {SIGTRAP, TRAP_INSTRUCTION},
};

volatile int traps_guest_excused;

static struct sigaction earlier_actions[G_N_ELEMENTS(FAULTS)];
static fault_handler_t fault_handler;
static tick_handler_t tick_handlers[MOST_TICK_HANDLERS];
static pid_t guest_thread;
static sigjmp_buf *volatile unwinding;

static void on_fault(int signal, siginfo_t *info, void *context) {
    size_t row = 0;
    while (FAULTS[row].signal != signal) {
        row++;
    }
    if (gettid() == guest_thread && info->si_code > 0) {
        if (unwinding != NULL) {
            siglongjmp(*unwinding, 1);
        }
        if (fault_handler(FAULTS[row].kind, info->si_addr, context)) {
            return;
        }
    }
    /* A real fault happens again on return; one that was sent must be sent again. */
    sigaction(signal, &earlier_actions[row], NULL);
    if (info->si_code <= 0 || signal == SIGTRAP) {
        (void)raise(signal);
    }
}

static void on_tick(int signal, siginfo_t *info, void *context) {
    (void)signal;
    (void)info;
    for (size_t i = 0; i < MOST_TICK_HANDLERS && tick_handlers[i] != NULL; i++) {
        tick_handlers[i](context);
    }
}

static void install(int signal, void (*handler)(int, siginfo_t *, void *), int flags,
                    struct sigaction *earlier) {
    static char handler_stack[HANDLER_STACK_BYTES];
    stack_t present;
    sigaltstack(NULL, &present);
    if ((present.ss_flags & SS_DISABLE) != 0) {
        sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    }
    struct sigaction action = {.sa_sigaction = handler,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART | flags};
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, SIGVTALRM);
    sigaction(signal, &action, earlier);
}

void traps_catch_faults(fault_handler_t handler) {
    fault_handler = handler;
    guest_thread = gettid();
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTS); i++) {
        struct sigaction earlier;
        install(FAULTS[i].signal, on_fault, SA_NODEFER, &earlier);
        if (earlier.sa_sigaction != on_fault) {
            earlier_actions[i] = earlier;
        }
    }
}

const char *traps_describe(trap_kind_t kind, const void *address, bool is_stack) {
    if (kind != TRAP_MEMORY) {
        return kind == TRAP_ARITHMETIC ? "division by zero or overflow" : "illegal instruction";
    }
    if (is_stack) {
        return "stack overflow";
    }
    return (uintptr_t)address < PAGE_BYTES ? "segmentation fault (null or invalid pointer)"
                                           : "segmentation fault (bad pointer or index)";
}

bool traps_is_near_stack(const void *address, const void *signal_context) {
    uintptr_t pointer = (uintptr_t)((const ucontext_t *)signal_context)->uc_mcontext.gregs[REG_RSP];
    return (uintptr_t)address - (pointer - PAGE_BYTES) < (uintptr_t)8 * PAGE_BYTES;
}

static void start_ticking(void) {
    install(SIGVTALRM, on_tick, 0, NULL);
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event._sigev_un._tid = gettid();
    const struct timespec period = {.tv_nsec = 1000000000 / TRAP_TICKS_PER_SECOND};
    timer_t timer = NULL;
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0 ||
        timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL) != 0) {
        g_error("cannot start the watchdog's timer: %s", g_strerror(errno));
    }
}

void traps_catch_ticks(tick_handler_t handler) {
    size_t slot = 0;
    while (tick_handlers[slot] != NULL && tick_handlers[slot] != handler) {
        slot++;
        g_assert(slot < MOST_TICK_HANDLERS);
    }
    bool first = tick_handlers[0] == NULL;
    tick_handlers[slot] = handler;
    if (first) {
        start_ticking();
    }
}

void traps_follow_fork(void) {
    guest_thread = gettid();
    if (tick_handlers[0] != NULL) {
        start_ticking();
    }
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *data) {
    backtrace_t *backtrace = data;
    int exact = 0;
    uintptr_t address = _Unwind_GetIPInfo(frame, &exact);
    backtrace->addresses[backtrace->count] = address - (exact == 0);
    backtrace->count = backtrace->count + 1;
    return backtrace->count < BACKTRACE_DEPTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* After a call through a bad pointer there is no frame to unwind; go back to the caller's. */
static void undo_wild_call(ucontext_t *context) {
    greg_t *registers = context->uc_mcontext.gregs;
    enum {
        PAGE_FAULT = 14
    };
    if (registers[REG_TRAPNO] == PAGE_FAULT && registers[REG_CR2] == registers[REG_RIP]) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the register holds an address
        registers[REG_RIP] = *(const greg_t *)registers[REG_RSP] - 1;
        registers[REG_RSP] += (greg_t)sizeof(greg_t);
    }
}

void traps_backtrace(backtrace_t *backtrace, void *signal_context) {
    sigjmp_buf escape;
    backtrace->count = 0;
    if (sigsetjmp(escape, 1) == 0) {
        unwinding = &escape;
        if (signal_context != NULL) {
            undo_wild_call(signal_context);
        }
        _Unwind_Backtrace(add_frame, backtrace);
    }
    unwinding = NULL;
}

double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}
