#include "unit_command.h"

#include "arduino_flags.h"
#include "base/files.h"
#include "sketch.h"
#include "words.h"

static const char *const COMPILE_FLAGS[] = {
    "-O2", "-g", "-fPIC", "-fno-plt", "-fno-semantic-interposition", "-fno-common",
    "-ffunction-sections", "-fdata-sections", "-pipe", "-Wall", "-fdiagnostics-color=never",
    "-U_FORTIFY_SOURCE",
    /* The same run each time. */
    "-ftrivial-auto-var-init=zero", "-ffp-contract=off", "-fwrapv", "-fno-strict-aliasing",
    /* A mistake stops the device at its line, instead of being optimised into something else. */
    "-fno-delete-null-pointer-checks", "-fno-optimize-sibling-calls", "-fstack-clash-protection",
    "-fstack-protector-strong", "-fsanitize=integer-divide-by-zero", "-fno-sanitize-recover=all",
    NULL};

static const char *const CROSS_FLAGS[] = {"-Os",
                                          "-fno-common",
                                          "-ffunction-sections",
                                          "-fdata-sections",
                                          "-pipe",
                                          "-Wall",
                                          "-fdiagnostics-color=never",

                                          "-ffp-contract=off",
                                          "-fwrapv",
                                          "-fno-strict-aliasing",
                                          "-fno-delete-null-pointer-checks",
                                          NULL};

/* As the Blinks platform builds a sketch. */
static const char *const SKETCH_FLAGS[] = {"-w",
                                           "-fsigned-char",
                                           "-DHEXBENCH_SKETCH",
                                           "-DF_CPU=8000000L",
                                           "-DARDUINO=10819",
                                           "-DARDUINO_AVR_BLINK_168",
                                           "-DARDUINO_ARCH_AVR",
                                           NULL};
static const char *const CPP_FLAGS[] = {"-fpermissive", "-fno-exceptions", "-fno-rtti",
                                        "-fno-threadsafe-statics", "-Wno-narrowing",
                                        /* Published games run past their arrays, and off the end of
                                           functions that should return a value. */
                                        "-fno-aggressive-loop-optimizations", NULL};
/* This sanitizer is what keeps GCC from taking the end of such a function for unreachable. */
static const char *const NEWER_CPP_FLAGS[] = {"-fsanitize=unreachable", "-fno-gnu-unique",
                                              "-fno-finite-loops", NULL};
/* So that a test can read any global, and name any value of an enum. */
static const char *const VISIBLE_FLAGS[] = {"-fno-eliminate-unused-debug-types",
                                            "-fno-ipa-reference-addressable", NULL};

static void add_shipped_include(GPtrArray *command, const char *relative) {
    g_autofree char *folder = files_shipped(relative);
    words_add_each(command, "-I", WORDS(folder));
}

static void add_language(GPtrArray *command, const firmware_source_t *source, const unit_t *unit) {
    if (!unit_is_cpp(unit)) {
        words_add(command, WORDS("-std=gnu11", "-Werror=implicit-function-declaration",
                                 "-Werror=incompatible-pointer-types", "-Werror=int-conversion"));
        return;
    }
    bool is_old = source->library == LIBRARY_BLINKLIB || source->library == LIBRARY_UNO;
    g_ptr_array_add(command, g_strdup(is_old ? "-std=gnu++11" : "-std=gnu++1z"));
    words_add(command, CPP_FLAGS);
    if (!cross_is_avr(source->cross)) {
        words_add(command, NEWER_CPP_FLAGS);
    }
}

static void add_blinklib(GPtrArray *command, const firmware_source_t *source, const unit_t *unit) {
    add_shipped_include(command, "hal/sketch/blinks/include");
    if (source->library == LIBRARY_BLINKLIB_FORK) {
        g_autofree char *folder = sketch_folder(source->sources[0]);
        g_ptr_array_add(command, g_strconcat("-I", folder, "/config", NULL));
        g_ptr_array_add(command, g_strdup("-DBGA_CUSTOM_BLINKLIB"));
    }
    if (unit->role == UNIT_OWN) {
        words_add(command, SKETCH_FLAGS);
    }
    if (unit->role == UNIT_OWN && !cross_is_avr(source->cross)) {
        add_shipped_include(command, "hal/sketch/libc/include");
    }
}

static void add_greeting(GPtrArray *command, const firmware_source_t *source) {
    if (source->greeting != NULL) {
        g_ptr_array_add(command, g_strdup_printf("-DHEXBENCH_GREETING=\"%s\"", source->greeting));
        g_ptr_array_add(command, g_strdup_printf("-DHEXBENCH_BAUD=%uUL", source->baud));
    }
}

static void add_instruments(GPtrArray *command, const firmware_source_t *source) {
    const instruments_t *instruments = &source->instruments;
    if (instruments->unoptimised || instruments->coverage_folder != NULL) {
        words_add(command, WORDS("-O0"));
    }
    if (instruments->sanitize) {
        words_add(command, WORDS(SANITIZER_FLAG, "-fno-wrapv", "-fno-omit-frame-pointer"));
    }
    if (instruments->coverage_folder != NULL) {
        /* With a fixed seed, GCC removes the counts of an older build. */
        words_add(command, WORDS("--coverage", "-fprofile-abs-path", "-frandom-seed=1"));
    }
}

/* Sketches print these, and a run must not depend on when or where they were built. */
static void add_fixed_macros(GPtrArray *command, const plan_t *plan, const unit_t *unit) {
    words_add(command, WORDS("-Wno-builtin-macro-redefined", "-D__DATE__=\"Jan  1 2000\"",
                             "-D__TIME__=\"00:00:00\""));
    if (plan->tabs->len > 0 && unit_is_cpp(unit)) {
        g_autofree char *name = g_path_get_basename(plan->tabs->pdata[0]);
        g_autofree char *escaped = g_strescape(name, NULL);
        g_ptr_array_add(command, g_strdup_printf("-D__FILE__=\"%s\"", escaped));
    }
}

char *unit_sketch_header(const firmware_source_t *source) {
    return files_shipped(library_is_blinks(source->library)
                             ? "hal/sketch/blinks/include/Arduino.h"
                             : "hal/sketch/arduino/include/Arduino.h");
}

GPtrArray *unit_command(const firmware_source_t *source, const plan_t *plan, const char *compiler,
                        const unit_t *unit) {
    GPtrArray *command = words_new(compiler, source->cross != NULL ? CROSS_FLAGS : COMPILE_FLAGS);
    if (source->cross != NULL) {
        words_add(command, source->cross->flags);
    }
    add_language(command, source, unit);
    if (unit_is_users(unit)) {
        words_add_each(command, "-I", source->include_folders);
        words_add(command, cross_is_avr(source->cross)
                               ? WORDS(VISIBLE_FLAGS[0], "-fno-toplevel-reorder")
                               : VISIBLE_FLAGS);
    } else {
        /* No debug lines, so that a crash names the user's own. */
        g_ptr_array_add(command, g_strdup("-g0"));
    }
    add_shipped_include(command, "hal/include");
    if (unit_is_users(unit)) {
        add_fixed_macros(command, plan, unit);
    }
    if (unit->role == UNIT_PORT) {
        add_greeting(command, source);
        return command;
    }
    bool is_arduino = library_is_arduino(source->library);
    if (is_arduino) {
        arduino_add_compile_flags(command, source, plan, unit);
    } else if (source->library != LIBRARY_NONE) {
        add_blinklib(command, source, unit);
    }
    /* Those that set the fork up must reach it too. */
    for (const char *const *define = source->defines; *define != NULL; define++) {
        if (unit->role == UNIT_OWN || (is_arduino && unit->role != UNIT_CORE) ||
            g_str_has_prefix(*define, "BGA_CUSTOM_BLINKLIB_")) {
            g_ptr_array_add(command, g_strconcat("-D", *define, NULL));
        }
    }
    add_instruments(command, source);
    return command;
}
