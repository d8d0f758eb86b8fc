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
