#include "command.h"

#include "base/duration.h"
#include "base/nearest.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

G_GNUC_PRINTF(2, 0) static void print_safely(FILE *stream, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autoptr(GString) shown = g_string_new(NULL);
    text_append_lines(shown, text);
    (void)fputs(shown->str, stream);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_safely(stdout, format, arguments);
    va_end(arguments);
}

void complain(const char *format, ...) {
    (void)fflush(stdout);
    (void)fputs("hexbench: ", stderr);
    va_list arguments;
    va_start(arguments, format);
    print_safely(stderr, format, arguments);
    va_end(arguments);
    (void)fputc('\n', stderr);
}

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

bool world_options_read(const world_options_t *given, scenario_options_t *options, GError **error) {
    options->seed = 1;
    options->fault_list = given->fault_list;
    for (char **place = given->places; place != NULL && *place != NULL; place++) {
        const char *equals = strrchr(*place, '=');
        const char *engine = equals != NULL ? equals + 1 : *place;
        if (g_ascii_strcasecmp(engine, "native") != 0) {
            return refuse_usage(
                error, "--on: this version runs firmware on 'native' alone, not on '%s'", engine);
        }
    }
    return read_number_option("seed", given->seed, 0, UINT64_MAX, &options->seed, error) &&
           read_duration_option("timeout", given->timeout, &options->timeout_us, error);
}

bool world_options_check_devices(const world_options_t *given, const world_t *world,
                                 GError **error) {
    for (char **place = given->places; place != NULL && *place != NULL; place++) {
        const char *equals = strrchr(*place, '=');
        if (equals == NULL) {
            continue;
        }
        g_autofree char *name = g_strndup(*place, (gsize)(equals - *place));
        nearest_t nearest = nearest_to(name);
        bool found = false;
        for (guint i = 0; i < world->devices->len && !found; i++) {
            found = strcmp(world_device(world, i)->name, name) == 0;
            nearest_offer(&nearest, world_device(world, i)->name);
        }
        if (!found) {
            return nearest.best == NULL
                       ? refuse_usage(error, "--on: unknown device: '%s'", name)
                       : refuse_usage(error, "--on: unknown device: '%s'; did you mean '%s'?", name,
                                      nearest.best);
        }
    }
    return true;
}
