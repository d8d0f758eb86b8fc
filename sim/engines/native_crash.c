/* Stops firmware that has gone wrong, and says where. */
#include "native_turn.h"

#include <stdlib.h>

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

static bool on_fault(trap_kind_t kind, void *address, void *signal_context) {
    if (native_turn.device == NULL || traps_guest_excused > 0) {
        return false;
    }
    const guest_stack_t *stack = &((const runner_t *)native_turn.device->runner)->seat->stack;
    crash_from_signal(traps_describe(kind, address, guest_stack_guards(stack, address)),
                      signal_context);
    return true;
}

static const device_t *volatile seen_device;
static volatile int most_ticks = FIRMWARE_WATCHDOG_SECONDS * TRAP_TICKS_PER_SECOND;

void native_expect_hang(bool is_expected) {
    enum {
        HASTY_TICKS = 2
    };
    most_ticks = is_expected ? HASTY_TICKS : FIRMWARE_WATCHDOG_SECONDS * TRAP_TICKS_PER_SECOND;
}

/* Every HAL call moves the device's time on, so time that stands still means no call. */
static void on_tick(void *signal_context) {
    static uint64_t seen_us;
    static int ticks;
    const device_t *device = native_turn.device;
    if (device == NULL || traps_guest_excused > 0 || device != seen_device ||
        device->now_us != seen_us) {
        seen_device = device;
        seen_us = device != NULL ? device->now_us : 0;
        ticks = 0;
    } else if (++ticks >= most_ticks) {
        seen_device = NULL;
        crash_from_signal(FIRMWARE_WATCHDOG_REASON, signal_context);
    }
}

void native_watch(void) {
    /* The next world may have a device at the same address and time. */
    seen_device = NULL;
    traps_catch_faults(on_fault);
    traps_catch_ticks(on_tick);
}

G_GNUC_NO_INLINE void native_report_crash(device_t *device) {
    g_autoptr(GString) text = g_string_new(crash_reason);
    image_append_frames(&((const runner_t *)device->runner)->seat->image, &crash_backtrace, text);
    device_note_crash(device, text->str);
}
