/* Stops firmware that has gone wrong, and says where. */
#include "native_turn.h"

#include <stdlib.h>

enum {
    NULL_PAGE_BYTES = 4096
};

static char crash_reason[512];
static backtrace_t crash_backtrace;

void native_crash(const char *reason) {
    g_strlcpy(crash_reason, reason, sizeof crash_reason);
    traps_backtrace(&crash_backtrace, NULL);
    void *position = NULL;
    guest_stack_leave(&position, TURN_CRASHED);
    abort();
}

static void crash_from_signal(const char *reason, void *signal_context) {
    g_strlcpy(crash_reason, reason, sizeof crash_reason);
    traps_backtrace(&crash_backtrace, signal_context);
    guest_stack_abandon(signal_context, TURN_CRASHED);
}

static const char *describe_fault(const device_t *device, trap_kind_t kind, const void *address) {
    if (kind != TRAP_MEMORY) {
        return kind == TRAP_ARITHMETIC ? "division by zero or overflow" : "illegal instruction";
    }
    if (guest_stack_guards(&((const runner_t *)device->runner)->seat->stack, address)) {
        return "stack overflow";
    }
    return (uintptr_t)address < NULL_PAGE_BYTES ? "segmentation fault (null or invalid pointer)"
                                                : "segmentation fault (bad pointer or index)";
}

static bool on_fault(trap_kind_t kind, void *address, void *signal_context) {
    if (native_turn.device == NULL || traps_guest_excused > 0) {
        return false;
    }
    crash_from_signal(describe_fault(native_turn.device, kind, address), signal_context);
    return true;
}

/* Every HAL call moves the device's time on, so time that stands still means no call. */
static void on_tick(void *signal_context) {
    static const device_t *seen_device;
    static uint64_t seen_us;
    static int ticks;
    const device_t *device = native_turn.device;
    if (device == NULL || traps_guest_excused > 0 || device != seen_device ||
        device->now_us != seen_us) {
        seen_device = device;
        seen_us = device != NULL ? device->now_us : 0;
        ticks = 0;
    } else if (++ticks == NATIVE_WATCHDOG_SECONDS * TRAP_TICKS_PER_SECOND) {
        seen_device = NULL;
        crash_from_signal(
            "endless loop (no HAL call in " G_STRINGIFY(NATIVE_WATCHDOG_SECONDS) " s of CPU time)",
            signal_context);
    }
}

void native_watch(void) {
    traps_catch_faults(on_fault);
    traps_catch_ticks(on_tick);
}

G_GNUC_NO_INLINE void native_report_crash(device_t *device) {
    g_autoptr(GString) text = g_string_new(crash_reason);
    image_append_frames(&((const runner_t *)device->runner)->seat->image, &crash_backtrace, text);
    device_note_crash(device, text->str);
}
