#include "usage.h"

#include "base/duration.h"
#include "base/files.h"
#include "base/nearest.h"
#include "hil/serial_port.h"

#include <inttypes.h>
#include <string.h>

bool refuse_usage(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(HEXBENCH_ERROR, STATUS_BAD_INPUT, format, arguments));
    va_end(arguments);
    return false;
}

bool read_number_option(const char *name, const char *text, uint64_t least, uint64_t most,
                        uint64_t *value, GError **error) {
    return text == NULL || g_ascii_string_to_unsigned(text, 10, least, most, value, NULL) ||
           refuse_usage(error,
                        "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name,
                        least, most, text);
}

bool read_duration_option(const char *name, const char *text, uint64_t *us, GError **error) {
    if (text != NULL && !duration_parse(text, us, error)) {
        g_prefix_error(error, "--%s: ", name);
        return false;
    }
    return true;
}

bool read_baud_option(const char *text, uint32_t *baud, GError **error) {
    uint64_t number = *baud;
    bool is_read =
        read_number_option("baud", text, SERIAL_LEAST_BAUD, SERIAL_MOST_BAUD, &number, error);
    *baud = (uint32_t)number;
    return is_read;
}

bool check_screenshot_option(const char *path, GError **error) {
    return path == NULL || files_has_suffix(path, ".png") ||
           refuse_usage(error, "--screenshot takes a file that ends in .png, not '%s'", path);
}

bool check_device_name(const char *option, const char *name, const world_t *world, GError **error) {
    nearest_t nearest = nearest_to(name);
    for (guint i = 0; i < world->devices->len; i++) {
        if (strcmp(world_device(world, i)->name, name) == 0) {
            return true;
        }
        nearest_offer(&nearest, world_device(world, i)->name);
    }
    return nearest.best == NULL
               ? refuse_usage(error, "--%s: unknown device: '%s'", option, name)
               : refuse_usage(error, "--%s: unknown device: '%s'; did you mean '%s'?", option, name,
                              nearest.best);
}
