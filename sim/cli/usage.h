/* Options, their values, and the errors for bad ones. */
#pragma once

#include "base/status.h"
#include "world/device.h"

/* Values are taken as bytes, so the locale changes nothing. */
#define VALUE_OPTION(name, variable, help, value)                                                  \
    { (name), 0, 0, G_OPTION_ARG_FILENAME, &(variable), (help), (value) }
#define FLAG_OPTION(name, variable, help)                                                          \
    { (name), 0, 0, G_OPTION_ARG_NONE, &(variable), (help), NULL }

/* Sets a usage error, and returns false. */
G_GNUC_PRINTF(2, 3) bool refuse_usage(GError **error, const char *format, ...);

/* An option that was not given, whose text is NULL, leaves the value as it is. */
bool read_number_option(const char *name, const char *text, uint64_t least, uint64_t most,
                        uint64_t *value, GError **error);
bool read_duration_option(const char *name, const char *text, uint64_t *us, GError **error);
bool read_baud_option(const char *text, uint32_t *baud, GError **error);
bool check_screenshot_option(const char *path, GError **error);
bool check_device_name(const char *option, const char *name, const world_t *world, GError **error);
