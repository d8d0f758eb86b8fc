#include "checks.h"

G_GNUC_NO_INLINE bool refuse_call(device_t *device, const char *format, ...) {
    char reason[160];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    device->engine->refuse_call(device, reason);
    return false;
}

G_GNUC_NO_INLINE void note_block(const device_t *device, uint64_t duration_us) {
    TRACE(&device->world->trace, EVENT_BLOCKED, .time_us = device->now_us, .device = device->index,
          .value = (int64_t)duration_us);
}
