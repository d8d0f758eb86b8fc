#include "arduino_hints.h"

#include "longs.h"
#include "sketch_board.h"

#include <string.h>

#define MOST_NAMES 12U
#define MOST_KEPT_BYTES 6000U

static void append_list(GString *out, const GPtrArray *names) {
    for (guint i = 0; i < MIN(names->len, MOST_NAMES); i++) {
        g_string_append_printf(out, "%s%s",
                               i == 0                ? ""
                               : i + 1 == names->len ? " or "
                                                     : ", ",
                               (char *)names->pdata[i]);
    }
    g_string_append(out, names->len > MOST_NAMES ? " and more" : "");
}

static void name_missing_headers(const build_t *build, const GPtrArray *missing) {
    GString *out = build->messages;
    g_string_assign(out, "There is no ");
    append_list(out, missing);
    g_string_append_printf(
        out,
        " for the %s, neither of hexbench's nor of yours.\n"
        "Letter case counts here, as it does not on Windows.\n"
        "A library that is plain C++ is used as it is. Put it in Arduino/libraries, or in\n"
        "'libraries' in the sketch's folder; or name its folder with --libraries, or in a\n"
        "scenario with libraries = \"DIR\". One that drives hardware needs a look-alike,\n"
        "and docs/sketches.md lists those.\n",
        board_of_library(build->source->library));
}

/* The pattern has a group for a class, which may be empty, and one for a name. */
static void collect(GPtrArray *names, const char *messages, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, messages, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *owner = g_match_info_fetch(match, 1);
        g_autofree char *member = g_match_info_fetch(match, 2);
        g_autofree char *name = g_strconcat(owner, *owner != '\0' ? "::" : "", member, NULL);
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
            g_ptr_array_add(names, g_steal_pointer(&name));
        }
    }
}

static void append_lacks(GString *out, const char *messages, library_t core) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    collect(names, messages,
            "error: \\W+(?:class |struct )?(\\w+).* has no member named \\W+(\\w+)");
    collect(
        names, messages,
        "error: ()\\W+(\\w+)\\W+(?:was not declared|has not been declared|does not name a type)");
    collect(names, messages, "undefined reference to ()\\W+([\\w:]+)");
    if (names->len > 0) {
        g_string_append_printf(out, "Neither the sketch nor what hexbench has for the %s has ",
                               board_of_library(core));
        append_list(out, names);
        g_string_append(out, ".\ndocs/sketches.md lists what each board has; --board, or in a "
                             "scenario 'board', chooses one.\n");
    }
}

static void append_hints(GString *out, const char *messages) {
    static const struct {
        const char *pattern, *hint;
    } HINTS[] = {
        {"cc1plus\\W+(: No such|: execvp)|cannot find -l:libstdc",
         "A sketch needs a C++ compiler; on Debian, install g++."},
        {"error: \\W+((PORT|DDR|PIN)[B-D]|ADMUX|TCCR\\w+|OCR\\d\\w*)\\W",
         "It uses the chip's registers, which are not simulated."},
        {"undefined reference to "
         "\\W+(std::(ios|basic_[io]|locale|thread|chrono)|__cxa|__gxx|_Unwind|pthread)|exception "
         "handling disabled",
         "Of the C++ library, a sketch has the containers, strings and algorithms; not streams, "
         "threads, clocks or exceptions."},
        {"variable or field \\W+\\w+\\W+declared void",
         "As in the Arduino IDE, functions are declared before the first of them, so a type in "
         "their heads must come before that too."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(HINTS); i++) {
        if (g_regex_match_simple(HINTS[i].pattern, messages, G_REGEX_RAW, 0)) {
            g_string_append_printf(out, "%s\n", HINTS[i].hint);
        }
    }
}

void arduino_explain(const build_t *build) {
    GString *out = build->messages;
    g_autoptr(GPtrArray) missing =
        strstr(out->str, ": No such file") != NULL ? build_missing_headers(build) : NULL;
    if (missing != NULL && missing->len > 0) {
        name_missing_headers(build, missing);
        return;
    }
    longs_restore(out);
    g_autofree char *messages = g_strdup(out->str);
    if (out->len > MOST_KEPT_BYTES) {
        g_string_append(
            g_string_truncate(out, MOST_KEPT_BYTES + strcspn(out->str + MOST_KEPT_BYTES, "\n")),
            "\n(and more)\n");
    }
    append_lacks(out, messages, build->source->library);
    append_hints(out, messages);
}
