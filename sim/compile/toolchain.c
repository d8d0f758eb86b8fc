#include "toolchain.h"

#include "arduino_flags.h"
#include "base/files.h"
#include "sketch.h"
#include "wire/calls.h"

#define SANITIZERS "-fsanitize=address,undefined"
#define RUNTIME_LIBRARY "native/runtime.a"
#define HEAP_LIBRARY "native/heap.a"
#define LINKER_SCRIPT "native/firmware.ld"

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

static const char *const LINK_FLAGS[] = {
    "-shared",           "-nostdlib", "-fuse-ld=bfd", "-Wl,-z,now,-z,relro,-z,defs,-z,noexecstack",
    "-Wl,--gc-sections", NULL};

#define NAME_VALUE_CALL(type, name, ...) G_STRINGIFY(hal_##name),
#define NAME_VOID_CALL(name, ...) G_STRINGIFY(hal_##name),

/* All that an image may take from the simulator's process. Of the C library that is what has no
 * state and reads nothing from outside, so the linker refuses time() or fopen() at their line. */
static const char *const IMPORTS[] = {
    HAL_CALLS(NAME_VOID_CALL, NAME_VALUE_CALL, NAME_VALUE_CALL, NAME_VOID_CALL) "hal_delay_ms",
    "hal_delay_us",
    "hal_sleep_ms",
    "hal_reboot",
    "hal_native_heap",
    "hal_native_stop",
    "memchr",
    "memcmp",
    "memcpy",
    "memmove",
    "memset",
    "memmem",
    "memccpy",
    "mempcpy",
    "bcmp",
    "bzero",
    "stpcpy",
    "stpncpy",
    "strcasecmp",
    "strcasestr",
    "strcat",
    "strchr",
    "strcmp",
    "strcpy",
    "strcspn",
    "strerror",
    "strlcat",
    "strlcpy",
    "strlen",
    "strncasecmp",
    "strncat",
    "strncmp",
    "strncpy",
    "strnlen",
    "strpbrk",
    "strrchr",
    "strsep",
    "strspn",
    "strstr",
    "strtok_r",
    "atof",
    "atoi",
    "atol",
    "atoll",
    "strtod",
    "strtof",
    "strtol",
    "strtoll",
    "strtoul",
    "strtoull",
    "__isoc23_strtol",
    "__isoc23_strtoll",
    "__isoc23_strtoul",
    "__isoc23_strtoull",
    "abs",
    "labs",
    "llabs",
    "div",
    "ldiv",
    "lldiv",
    "bsearch",
    "qsort",
    "rand_r",
    "snprintf",
    "sprintf",
    "vsnprintf",
    "vsprintf",
    "__vsnprintf_chk",
    "__isoc99_sscanf",
    "__isoc99_vsscanf",
    "__isoc23_sscanf",
    "__isoc23_vsscanf",
    "isalnum",
    "isalpha",
    "isblank",
    "iscntrl",
    "isdigit",
    "isgraph",
    "islower",
    "isprint",
    "ispunct",
    "isspace",
    "isupper",
    "isxdigit",
    "tolower",
    "toupper",
    "__ctype_b_loc",
    "__ctype_tolower_loc",
    "__ctype_toupper_loc",
    "__errno_location",
    "_setjmp",
    "longjmp",
    NULL};

static void add_words(GPtrArray *command, const char *prefix, const char *const *words) {
    for (; *words != NULL; words++) {
        g_ptr_array_add(command, g_strconcat(prefix, *words, NULL));
    }
}

static GPtrArray *start_command(const char *compiler, const char *const *flags) {
    GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(command, g_strdup(compiler));
    add_words(command, "", flags);
    return command;
}

static void add_shipped_include(GPtrArray *command, const char *relative) {
    g_autofree char *folder = files_shipped(relative);
    add_words(command, "-I", (const char *[]){folder, NULL});
}

bool toolchain_is_cpp(const unit_t *unit) {
    return !files_has_suffix(unit->path, ".c");
}

static bool is_for_avr(const firmware_source_t *source) {
    return source->cross != NULL && g_str_has_prefix(source->cross->tools, "avr");
}

static void add_language(GPtrArray *command, const firmware_source_t *source, const unit_t *unit) {
    if (!toolchain_is_cpp(unit)) {
        add_words(command, "",
                  (const char *[]){"-std=gnu11", "-Werror=implicit-function-declaration",
                                   "-Werror=incompatible-pointer-types", "-Werror=int-conversion",
                                   NULL});
        return;
    }
    bool is_old = source->library == LIBRARY_BLINKLIB || source->library == LIBRARY_UNO;
    g_ptr_array_add(command, g_strdup(is_old ? "-std=gnu++11" : "-std=gnu++1z"));
    add_words(command, "", CPP_FLAGS);
    if (!is_for_avr(source)) {
        add_words(command, "", NEWER_CPP_FLAGS);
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
        add_words(command, "", SKETCH_FLAGS);
    }
    if (unit->role == UNIT_OWN && !is_for_avr(source)) {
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
        add_words(command, "", (const char *[]){"-O0", NULL});
    }
    if (instruments->sanitize) {
        add_words(command, "",
                  (const char *[]){SANITIZERS, "-fno-wrapv", "-fno-omit-frame-pointer", NULL});
    }
    if (instruments->coverage_folder != NULL) {
        /* With a fixed seed, GCC removes the counts of an older build. */
        add_words(command, "",
                  (const char *[]){"--coverage", "-fprofile-abs-path", "-frandom-seed=1", NULL});
    }
}

/* Sketches print these, and a run must not depend on when or where they were built. */
static void add_fixed_macros(GPtrArray *command, const plan_t *plan, const unit_t *unit) {
    add_words(command, "",
              (const char *[]){"-Wno-builtin-macro-redefined", "-D__DATE__=\"Jan  1 2000\"",
                               "-D__TIME__=\"00:00:00\"", NULL});
    if (plan->tabs->len > 0 && toolchain_is_cpp(unit)) {
        g_autofree char *name = g_path_get_basename(plan->tabs->pdata[0]);
        g_autofree char *escaped = g_strescape(name, NULL);
        g_ptr_array_add(command, g_strdup_printf("-D__FILE__=\"%s\"", escaped));
    }
}

char *toolchain_sketch_header(const firmware_source_t *source) {
    return files_shipped(library_is_blinks(source->library)
                             ? "hal/sketch/blinks/include/Arduino.h"
                             : "hal/sketch/arduino/include/Arduino.h");
}

GPtrArray *toolchain_compile_command(const firmware_source_t *source, const plan_t *plan,
                                     const char *compiler, const unit_t *unit) {
    GPtrArray *command =
        start_command(compiler, source->cross != NULL ? CROSS_FLAGS : COMPILE_FLAGS);
    if (source->cross != NULL) {
        add_words(command, "", source->cross->flags);
    }
    add_language(command, source, unit);
    if (unit_is_users(unit)) {
        add_words(command, "-I", source->include_folders);
        add_words(command, "",
                  is_for_avr(source)
                      ? (const char *[]){VISIBLE_FLAGS[0], "-fno-toplevel-reorder", NULL}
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

static void add_linker_script(GPtrArray *command) {
    g_ptr_array_add(command, g_strdup("-T"));
    g_ptr_array_add(command, files_shipped(LINKER_SCRIPT));
}

static GPtrArray *add_step(GPtrArray *steps, const char *program, const char *const *words) {
    GPtrArray *command = start_command(program, words);
    g_ptr_array_add(steps, command);
    return command;
}

static void add_objects(GPtrArray *command, const firmware_source_t *source,
                        const char *const *objects) {
    add_words(command, "", objects);
    if (library_is_arduino(source->library)) {
        arduino_add_link_flags(command, source->library, IMPORTS);
    }
}

/* The instruments need the real C library, so the runtime's stand-ins for it are first joined to
 * the firmware and hidden. The sanitizer keeps malloc() for itself. */
static void add_instrumented_steps(GPtrArray *steps, const firmware_source_t *source,
                                   const char *compiler, const char *const *objects,
                                   const char *image) {
    const instruments_t *instruments = &source->instruments;
    g_autofree char *joined = g_strconcat(image, ".o", NULL);
    GPtrArray *join =
        add_step(steps, compiler, (const char *[]){"-r", "-nostdlib", "-o", joined, NULL});
    add_objects(join, source, objects);
    g_ptr_array_add(join, files_shipped(RUNTIME_LIBRARY));
    if (!instruments->sanitize) {
        g_ptr_array_add(join, files_shipped(HEAP_LIBRARY));
    }
    add_step(steps, "objcopy", (const char *[]){"-G", "setup", "-G", "loop", joined, NULL});
    GPtrArray *link = add_step(steps, compiler,
                               (const char *[]){"-shared", "-fuse-ld=bfd", "-Wl,-z,now,-z,relro",
                                                joined, "-lm", "-o", image, NULL});
    add_linker_script(link);
    add_words(link, "", (const char *[]){instruments->sanitize ? SANITIZERS : NULL, NULL});
    add_words(link, "",
              (const char *[]){instruments->coverage_folder != NULL ? "--coverage" : NULL, NULL});
}

static void add_cross_steps(GPtrArray *steps, const cross_t *cross, const char *compiler,
                            const char *const *objects, const char *image) {
    GPtrArray *link = add_step(steps, compiler, cross->flags);
    add_words(link, "", objects);
    add_words(link, "", (const char *[]){"-Wl,--gc-sections", "-lm", "-o", image, NULL});
    if (cross->is_hex) {
        g_autofree char *objcopy = g_strconcat(cross->tools, "objcopy", NULL);
        add_step(steps, objcopy, (const char *[]){"-O", "ihex", "-R", ".eeprom", image, NULL});
    }
}

GPtrArray *toolchain_link_steps(const firmware_source_t *source, const char *compiler,
                                const char *const *objects, const char *image) {
    const instruments_t *instruments = &source->instruments;
    GPtrArray *steps = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    if (source->cross != NULL) {
        add_cross_steps(steps, source->cross, compiler, objects, image);
        return steps;
    }
    if (instruments->sanitize || instruments->coverage_folder != NULL) {
        add_instrumented_steps(steps, source, compiler, objects, image);
        return steps;
    }
    GPtrArray *link = add_step(steps, compiler, LINK_FLAGS);
    add_words(link, "-Wl,--ignore-unresolved-symbol=", IMPORTS);
    add_linker_script(link);
    add_objects(link, source, objects);
    g_ptr_array_add(link, files_shipped(RUNTIME_LIBRARY));
    g_ptr_array_add(link, files_shipped(HEAP_LIBRARY));
    add_words(link, "", (const char *[]){"-lm", "-lgcc", "-o", image, NULL});
    return steps;
}

GPtrArray *toolchain_link_inputs(void) {
    GPtrArray *inputs = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(inputs, files_shipped(RUNTIME_LIBRARY));
    g_ptr_array_add(inputs, files_shipped(HEAP_LIBRARY));
    g_ptr_array_add(inputs, files_shipped(LINKER_SCRIPT));
    return inputs;
}
