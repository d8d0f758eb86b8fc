/* The HAL as firmware images import it from this program. */
#include "calls/calls.h"
#include "native_turn.h"

#include "base/memory.h"
#include "runtime/runtime.h"

#define EXPORTED __attribute__((visibility("default"), used))

static inline void end_turn(device_t *device, turn_end_t end) {
    guest_stack_leave(&((runner_t *)device->runner)->position, (int)end);
}

G_GNUC_NO_INLINE static void pause_or_stop(device_t *device, const char *frame) {
    if (frame < native_turn.stack_limit) {
        native_crash("stack overflow");
    }
    end_turn(device, TURN_SLICE_SPENT);
}

static inline bool must_pause(const device_t *device, const char *frame) {
    return UNLIKELY(device_slice_is_spent(device) || frame < native_turn.stack_limit);
}

/* Our own code must not be the one to overflow the stack, or it would stop halfway. */
__attribute__((always_inline)) static inline device_t *begin_call(void) {
    device_t *device = native_turn.device;
    const char *frame = __builtin_dwarf_cfa();
    if (UNLIKELY(must_pause(device, frame))) {
        pause_or_stop(device, frame);
    }
    return device;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the lists bring their own
#define DEFINE_VALUE_CALL(type, name, parameters, arguments, ...)                                  \
    INLINES_ALL EXPORTED type hal_##name parameters {                                              \
        device_t *device = begin_call();                                                           \
        return call_##name arguments;                                                              \
    }
#define DEFINE_VOID_CALL(name, parameters, arguments, ...)                                         \
    INLINES_ALL EXPORTED void hal_##name parameters {                                              \
        device_t *device = begin_call();                                                           \
        call_##name arguments;                                                                     \
    }
// NOLINTEND(bugprone-macro-parentheses)

/* The commonest calls pause in a twin, and so need not save a register when they do not. */
#define hal_radio_receive pausing_radio_receive
#define hal_radio_broadcast pausing_radio_broadcast
#define hal_pixels_show pausing_pixels_show
G_GNUC_NO_INLINE uint16_t hal_radio_receive(void *data, uint16_t capacity, uint32_t *from);
G_GNUC_NO_INLINE bool hal_radio_broadcast(const void *data, uint16_t size);
G_GNUC_NO_INLINE void hal_pixels_show(uint8_t pin, const uint8_t *rgb, uint16_t count);
HAL_CALLS(DEFINE_VOID_CALL, DEFINE_VALUE_CALL, DEFINE_VALUE_CALL, DEFINE_VOID_CALL)
#undef hal_radio_receive
#undef hal_radio_broadcast
#undef hal_pixels_show

#define MUST_PAUSE() UNLIKELY(must_pause(native_turn.device, __builtin_dwarf_cfa()))

INLINES_ALL EXPORTED uint16_t hal_radio_receive(void *data, uint16_t capacity, uint32_t *from) {
    return MUST_PAUSE() ? pausing_radio_receive(data, capacity, from)
                        : call_radio_receive(native_turn.device, data, capacity, from);
}

INLINES_ALL EXPORTED bool hal_radio_broadcast(const void *data, uint16_t size) {
    return MUST_PAUSE() ? pausing_radio_broadcast(data, size)
                        : call_radio_broadcast(native_turn.device, data, size);
}

INLINES_ALL EXPORTED void hal_pixels_show(uint8_t pin, const uint8_t *rgb, uint16_t count) {
    if (MUST_PAUSE()) {
        pausing_pixels_show(pin, rgb, count);
    } else {
        call_pixels_show(native_turn.device, pin, rgb, count);
    }
}

static inline uint8_t wait_for(uint64_t duration_us, uint8_t wake_on) {
    device_t *device = begin_call();
    call_wait(device, duration_us, wake_on);
    end_turn(device, TURN_WAITS);
    return call_wait_result(device);
}

EXPORTED void hal_delay_ms(uint32_t ms) {
    wait_for(ms * UINT64_C(1000), HAL_WAKE_TIME);
}

EXPORTED void hal_delay_us(uint32_t us) {
    wait_for(us, HAL_WAKE_TIME);
}

EXPORTED uint8_t hal_sleep_ms(uint32_t ms, uint8_t wake_on) {
    return wait_for(ms * UINT64_C(1000), wake_on);
}

EXPORTED void hal_reboot(void) {
    device_t *device = begin_call();
    call_reboot(device);
    end_turn(device, TURN_REBOOTS);
}

EXPORTED void *hal_native_heap(size_t *size) {
    const device_t *device = native_turn.device;
    runner_t *runner = device->runner;
    runner->heap = memory_map(device->board->heap_bytes);
    *size = runner->heap != NULL ? device->board->heap_bytes : 0;
    return runner->heap;
}

EXPORTED void hal_native_stop(const char *reason) {
    native_crash(reason);
}
