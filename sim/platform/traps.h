/* Signals: the faults of the processor, and a tick of CPU time for watchdogs.
 * Handlers run in signal context, on a stack of their own. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define TRAP_TICKS_PER_SECOND 10
#define FIRMWARE_WATCHDOG_SECONDS 2
#define FIRMWARE_WATCHDOG_REASON "endless loop (no HAL call in 2 s of CPU time)"

typedef enum {
    TRAP_MEMORY,
    TRAP_ARITHMETIC,
    TRAP_INSTRUCTION,
} trap_kind_t;

/* False: not ours, and the program dies of it as it would have. */
typedef bool (*fault_handler_t)(trap_kind_t kind, void *address, void *signal_context);
typedef void (*tick_handler_t)(void *signal_context);

void traps_catch_faults(fault_handler_t handler);
const char *traps_describe(trap_kind_t kind, const void *address, bool is_stack);
bool traps_is_near_stack(const void *address, const void *signal_context);
/* Ticks count this thread's own work, so a wait or a debugger's pause has none. Giving a handler
 * again changes nothing. */
void traps_catch_ticks(tick_handler_t handler);

/* In the child of a fork, which has inherited no timer. */
void traps_follow_fork(void);
/* Above 0 while a guest has called out to code that has a watchdog of its own. */
extern volatile int traps_guest_excused;

enum {
    BACKTRACE_DEPTH = 64
};

typedef struct {
    uintptr_t addresses[BACKTRACE_DEPTH]; /* each inside an instruction, innermost first */
    volatile unsigned count;
} backtrace_t;

/* As far as the stack is whole. `signal_context` is NULL outside a handler. */
void traps_backtrace(backtrace_t *backtrace, void *signal_context);

/* Seconds of CPU time that this process has used. */
double cpu_seconds(void);
