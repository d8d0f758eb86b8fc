#include "toolchain.h"

#include "base/files.h"
#include "wire/calls.h"

#define SANITIZERS "-fsanitize=address,undefined"
#define RUNTIME_LIBRARY "native/runtime.a"
#define HEAP_LIBRARY "native/heap.a"
#define LINKER_SCRIPT "native/firmware.ld"

static const char *const COMPILE_FLAGS[] = {
    "-std=gnu11", "-O2", "-g", "-fPIC", "-fno-plt", "-fno-semantic-interposition", "-fno-common",
    "-ffunction-sections", "-fdata-sections", "-pipe", "-Wall", "-fdiagnostics-color=never",
    "-Werror=implicit-function-declaration", "-U_FORTIFY_SOURCE",
    /* The same run each time. */
    "-ftrivial-auto-var-init=zero", "-ffp-contract=off", "-fwrapv", "-fno-strict-aliasing",
    /* A mistake stops the device at its line, instead of being optimised into something else. */
    "-fno-delete-null-pointer-checks", "-fno-optimize-sibling-calls", "-fstack-clash-protection",
    "-fstack-protector-strong", "-fsanitize=integer-divide-by-zero", "-fno-sanitize-recover=all",
    NULL};

static const char *const CROSS_FLAGS[] = {"-std=gnu11",
                                          "-Os",
                                          "-fno-common",
                                          "-ffunction-sections",
                                          "-fdata-sections",
                                          "-pipe",
                                          "-Wall",
                                          "-fdiagnostics-color=never",
                                          "-Werror=implicit-function-declaration",
                                          "-ffp-contract=off",
                                          "-fwrapv",
                                          "-fno-strict-aliasing",
                                          "-fno-delete-null-pointer-checks",
                                          NULL};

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

static GPtrArray *start_cross_command(const cross_t *cross, const char *compiler) {
    GPtrArray *command = start_command(compiler, CROSS_FLAGS);
    add_words(command, "", cross->flags);
    return command;
}

GPtrArray *toolchain_port_command(const firmware_source_t *source, const char *compiler) {
    GPtrArray *command = start_cross_command(source->cross, compiler);
    g_autofree char *hal = files_shipped("hal/include");
    /* No debug lines, so that a crash names the user's own. */
    add_words(command, "", (const char *[]){"-g0", "-I", hal, NULL});
    if (source->greeting != NULL) {
        g_ptr_array_add(command, g_strdup_printf("-DHEXBENCH_GREETING=\"%s\"", source->greeting));
        g_ptr_array_add(command, g_strdup_printf("-DHEXBENCH_BAUD=%uUL", source->baud));
    }
    return command;
}

GPtrArray *toolchain_compile_command(const firmware_source_t *source, const char *compiler) {
    GPtrArray *command = source->cross != NULL ? start_cross_command(source->cross, compiler)
                                               : start_command(compiler, COMPILE_FLAGS);
    g_autofree char *hal = files_shipped("hal/include");
    add_words(command, "-I", source->include_folders);
    add_words(command, "-I", (const char *[]){hal, NULL});
    add_words(command, "-D", source->defines);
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

/* The instruments need the real C library, so the runtime's stand-ins for it are first joined to
 * the firmware and hidden. The sanitizer keeps malloc() for itself. */
static void add_instrumented_steps(GPtrArray *steps, const instruments_t *instruments,
                                   const char *compiler, const char *const *objects,
                                   const char *image) {
    g_autofree char *joined = g_strconcat(image, ".o", NULL);
    GPtrArray *join =
        add_step(steps, compiler, (const char *[]){"-r", "-nostdlib", "-o", joined, NULL});
    add_words(join, "", objects);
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
        add_instrumented_steps(steps, instruments, compiler, objects, image);
        return steps;
    }
    GPtrArray *link = add_step(steps, compiler, LINK_FLAGS);
    add_words(link, "-Wl,--ignore-unresolved-symbol=", IMPORTS);
    add_linker_script(link);
    add_words(link, "", objects);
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
