#include "duration.h"

#include "nearest.h"
#include "status.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define UNIT_LIST "us, ms, s, min or m, h, d"

static const struct {
    const char *name;
    uint64_t us;
} UNITS[] = {
    {"ms", US_PER_MS},      {"s", US_PER_S},         {"us", 1},
    {"\u00b5s", 1},         {"min", 60 * US_PER_S},  {"m", 60 * US_PER_S},
    {"h", 3600 * US_PER_S}, {"d", 86400 * US_PER_S},
};

static bool find_unit(const char *text, const char *unit, uint64_t *us, GError **error) {
    nearest_t nearest = nearest_to(unit);
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++) {
        if (g_ascii_strcasecmp(unit, UNITS[i].name) == 0) {
            *us = UNITS[i].us;
            return true;
        }
        nearest_offer(&nearest, UNITS[i].name);
    }
    if (*unit == '\0') {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "the time \"%s\" needs a unit: " UNIT_LIST, text);
    } else if (*unit == ',') {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "the time \"%s\" has a comma; write decimals with a point, as in 1.5s", text);
    } else {
        /* "sec" and "hours" are far from their units by edits, but begin like them. */
        const char initial[] = {g_ascii_tolower(*unit), '\0'};
        bool spelt_out = strchr("shd", *initial) != NULL;
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "unknown unit '%s' in \"%s\"; did you mean '%s'? (" UNIT_LIST ")", unit, text,
                    spelt_out ? initial : nearest.best);
    }
    return false;
}

bool duration_parse(const char *text, uint64_t *us, GError **error) {
    double total_us = 0;
    const char *at = text + strspn(text, " \t");
    do {
        char *end = NULL;
        double amount = g_ascii_strtod(at, &end);
        if (end == at || !(g_ascii_isdigit(*at) || *at == '.')) {
            g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                        "\"%s\" is not a length of time, such as 100ms or 1.5s", text);
            return false;
        }
        at = end + strspn(end, " \t");
        size_t length = strcspn(at, "0123456789. \t");
        g_autofree char *unit = g_strndup(at, length);
        uint64_t unit_us = 0;
        if (!find_unit(text, unit, &unit_us, error)) {
            return false;
        }
        total_us += amount * (double)unit_us;
        at += length + strspn(at + length, " \t");
    } while (*at != '\0');
    if (total_us > (double)DURATION_MAX_US) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "the time \"%s\" is over the limit of 1000 days", text);
        return false;
    }
    *us = (uint64_t)llround(total_us);
    return true;
}

duration_text_t duration_format(uint64_t us) {
    duration_text_t result;
    if (us > 0 && us < US_PER_MS) {
        g_snprintf(result.text, sizeof result.text, "%" PRIu64 "us", us);
        return result;
    }
    bool seconds = us >= US_PER_S || us == 0;
    uint64_t unit_us = seconds ? US_PER_S : US_PER_MS;
    size_t length = (size_t)g_snprintf(result.text, sizeof result.text, "%" PRIu64 ".%0*" PRIu64,
                                       us / unit_us, seconds ? 6 : 3, us % unit_us);
    while (result.text[length - 1] == '0') {
        length--;
    }
    length -= result.text[length - 1] == '.';
    g_strlcpy(result.text + length, seconds ? "s" : "ms", sizeof result.text - length);
    return result;
}
