#include "hints.h"

#include "longs.h"
#include "sketch_board.h"

#include <string.h>

#define MOST_NAMES 12U
#define MOST_KEPT_BYTES 6000U

#define NEEDS_CPP "A sketch needs a C++ compiler; on Debian, install g++."
#define USES_REGISTERS "It uses the chip's registers, which are not simulated."
#define TYPE_COMES_LATE                                                                            \
    "As in the Arduino IDE, functions are declared before the first of them, so a type in "        \
    "their heads must come before that too."

typedef struct {
    const char *pattern, *hint;
} hint_t;

static const hint_t ARDUINO_HINTS[] = {
    {"cc1plus\\W+(: No such|: execvp)|cannot find -l:libstdc", NEEDS_CPP},
    {"error: \\W+((PORT|DDR|PIN)[B-D]|ADMUX|TCCR\\w+|OCR\\d\\w*)\\W", USES_REGISTERS},
    {"undefined reference to "
     "\\W+(std::(ios|basic_[io]|locale|thread|chrono)|__cxa|__gxx|_Unwind|pthread)|exception "
     "handling disabled",
     "Of the C++ library, a sketch has the containers, strings and algorithms; not streams, "
     "threads, clocks or exceptions."},
    {"variable or field \\W+\\w+\\W+declared void", TYPE_COMES_LATE},
};

/* The first is not for a sketch that has the fork already. */
static const hint_t BLINKS_HINTS[] = {
    {"isDatagramPending|resetPendingDatagram|millis_t|[Cc]ustom blinklib|void value not "
     "ignored|"
     "convert \\W+sendDatagramOnFace",
     "If it was written for BGA's fork of blinklib, say --blinklib fork, or in a scenario "
     "blinklib = \"fork\"."},
    {"blinkbios_\\w+_block|shared/blinkbios_",
     "It reaches into the memory of a tile's BIOS, which is not simulated. blinklib and the "
     "BLINKBIOS_ calls are."},
    {"variable or field \\W+\\w+\\W+declared void|does not name a type", TYPE_COMES_LATE},
    {"cc1plus\\W+(: No such|: execvp)", NEEDS_CPP},
    {"(avr|util)/\\w+\\.h: No such|error: \\W+(PORT|DDR|PIN)[A-E]\\W|_SFR_|error: "
     "\\W+(ADC|ADMUX|TCCR)",
     USES_REGISTERS},
    {"error: \\W+(delay|micros|pinMode|digital\\w+|analog\\w+|Serial|String|randomSeed)\\W+was "
     "not",
     "Blinks' library has no such name. If this is no Blinks game, name its board: uno, "
     "esp8266 or esp32."},
};

static void append_hints(GString *out, const char *messages, const hint_t *hints, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (g_regex_match_simple(hints[i].pattern, messages, G_REGEX_RAW, 0)) {
            g_string_append_printf(out, "%s\n", hints[i].hint);
        }
    }
}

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

void hints_for_arduino(const build_t *build) {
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
    append_hints(out, messages, ARDUINO_HINTS, G_N_ELEMENTS(ARDUINO_HINTS));
}

void hints_for_blinks(const build_t *build) {
    g_autofree char *messages = g_strdup(build->messages->str);
    size_t first = build->source->library == LIBRARY_BLINKLIB_FORK;
    append_hints(build->messages, messages, BLINKS_HINTS + first,
                 G_N_ELEMENTS(BLINKS_HINTS) - first);
}

void hints_for_link(const build_t *build) {
    const cross_t *cross = build->source->cross;
    if (cross != NULL && strstr(build->messages->str, "region") != NULL) {
        g_string_append_printf(build->messages,
                               "It does not fit the %s's %u bytes of flash and %u of RAM%s.\n",
                               cross->title, cross->flash_bytes, cross->ram_bytes,
                               cross->is_hex ? " that are free for globals, the agent's too" : "");
    } else if (g_regex_match_simple("undefined reference to \\W(setup|loop)\\b",
                                    build->messages->str, G_REGEX_RAW, 0)) {
        g_string_assign(build->messages, "It must define both 'void setup()' and 'void loop()'.\n");
    } else if (strstr(build->messages->str, "undefined reference") != NULL &&
               !library_is_arduino(build->source->library)) {
        g_string_append(build->messages,
                        "Firmware may call the HAL, its own files, and those parts of the C "
                        "library that read no clock, file or environment.\n");
    }
}
