#include "link_steps.h"

#include "arduino_flags.h"
#include "base/files.h"
#include "wire/calls.h"
#include "words.h"

#define RUNTIME_LIBRARY "native/runtime.a"
#define HEAP_LIBRARY "native/heap.a"
#define LINKER_SCRIPT "native/firmware.ld"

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

static void add_linker_script(GPtrArray *command) {
    g_ptr_array_add(command, g_strdup("-T"));
    g_ptr_array_add(command, files_shipped(LINKER_SCRIPT));
}

static GPtrArray *add_step(GPtrArray *steps, const char *program, const char *const *words) {
    GPtrArray *command = words_new(program, words);
    g_ptr_array_add(steps, command);
    return command;
}

static void add_objects(GPtrArray *command, const firmware_source_t *source,
                        const char *const *objects) {
    words_add(command, objects);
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
    GPtrArray *join = add_step(steps, compiler, WORDS("-r", "-nostdlib", "-o", joined));
    add_objects(join, source, objects);
    g_ptr_array_add(join, files_shipped(RUNTIME_LIBRARY));
    if (!instruments->sanitize) {
        g_ptr_array_add(join, files_shipped(HEAP_LIBRARY));
    }
    add_step(steps, "objcopy", WORDS("-G", "setup", "-G", "loop", joined));
    GPtrArray *link = add_step(
        steps, compiler,
        WORDS("-shared", "-fuse-ld=bfd", "-Wl,-z,now,-z,relro", joined, "-lm", "-o", image));
    add_linker_script(link);
    words_add(link, WORDS(instruments->sanitize ? SANITIZER_FLAG : NULL));
    words_add(link, WORDS(instruments->coverage_folder != NULL ? "--coverage" : NULL));
}

static void add_cross_steps(GPtrArray *steps, const cross_t *cross, const char *compiler,
                            const char *const *objects, const char *image) {
    GPtrArray *link = add_step(steps, compiler, cross->flags);
    words_add(link, objects);
    words_add(link, WORDS("-Wl,--gc-sections", "-lm", "-o", image));
    if (cross->is_hex) {
        g_autofree char *objcopy = g_strconcat(cross->tools, "objcopy", NULL);
        add_step(steps, objcopy, WORDS("-O", "ihex", "-R", ".eeprom", image));
    }
}

GPtrArray *link_steps(const firmware_source_t *source, const char *compiler,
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
    words_add_each(link, "-Wl,--ignore-unresolved-symbol=", IMPORTS);
    add_linker_script(link);
    add_objects(link, source, objects);
    g_ptr_array_add(link, files_shipped(RUNTIME_LIBRARY));
    g_ptr_array_add(link, files_shipped(HEAP_LIBRARY));
    words_add(link, WORDS("-lm", "-lgcc", "-o", image));
    return steps;
}

GPtrArray *link_inputs(void) {
    GPtrArray *inputs = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(inputs, files_shipped(RUNTIME_LIBRARY));
    g_ptr_array_add(inputs, files_shipped(HEAP_LIBRARY));
    g_ptr_array_add(inputs, files_shipped(LINKER_SCRIPT));
    return inputs;
}
