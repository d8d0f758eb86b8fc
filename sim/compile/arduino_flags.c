#include "arduino_flags.h"

#include "base/files.h"
#include "libraries.h"
#include "words.h"

static const char *const *const BOARD_FLAGS[] = {
    [LIBRARY_UNO] =
        WORDS("-fsigned-char", "-DF_CPU=16000000L", "-DARDUINO_AVR_UNO", "-DARDUINO_ARCH_AVR"),
    [LIBRARY_ESP8266] = WORDS("-funsigned-char", "-DF_CPU=80000000L", "-DESP8266",
                              "-DARDUINO_ARCH_ESP8266", "-DARDUINO_ESP8266_NODEMCU_ESP12E"),
    [LIBRARY_ESP32] = WORDS("-funsigned-char", "-DF_CPU=240000000L", "-DESP32",
                            "-DARDUINO_ARCH_ESP32", "-DARDUINO_ESP32_DEV"),
};

static void add_each(GPtrArray *command, const char *option, const GPtrArray *values) {
    for (guint i = 0; i < values->len; i++) {
        g_ptr_array_add(command, g_strconcat(option, values->pdata[i], NULL));
    }
}

static void add_shipped(GPtrArray *command, const char *option, const char *relative) {
    g_ptr_array_add(command, g_strdup(option));
    g_ptr_array_add(command, files_shipped(relative));
}

void arduino_add_compile_flags(GPtrArray *command, const firmware_source_t *source,
                               const plan_t *plan, const unit_t *unit) {
    words_add(command, WORDS("-DARDUINO=10819", "-DHEXBENCH_SKETCH"));
    words_add(command, BOARD_FLAGS[source->library]);
    if (unit_is_users(unit)) {
        words_add(command, WORDS("-w"));
        add_each(command, "-I", plan->include_folders);
    }
    add_shipped(command, "-I", "hal/sketch/arduino/include");
    if (source->library != LIBRARY_UNO) {
        add_shipped(command, "-I", "hal/sketch/arduino/esp/include");
    }
    if (source->library == LIBRARY_ESP32) {
        add_shipped(command, "-I", "hal/sketch/arduino/esp32/include");
    }
    for (guint i = 0; unit->role != UNIT_CORE && i < plan->libraries->len; i++) {
        const arduino_library_t *library = plan->libraries->pdata[i];
        if (library->is_ours || unit_is_users(unit)) {
            g_ptr_array_add(command, g_strconcat("-I", library->folder, NULL));
        }
    }
    if (unit->role != UNIT_CORE) {
        add_each(command, "-D", plan->defines);
    }
    if (source->cross == NULL) {
        /* The core has a printf() of its own, in which %ld takes 32 bits. */
        words_add(command, WORDS("-fno-printf-return-value", "-Wno-format"));
        /* avr-libc leaves free many names that this machine's C library takes. */
        bool is_bare = source->library == LIBRARY_UNO && unit_is_users(unit);
        add_shipped(command, is_bare ? "-isystem" : "-idirafter", "hal/sketch/libc/include");
    }
    add_shipped(command, "-include", "hal/sketch/arduino/include/sketch_prelude.h");
}

void arduino_add_link_flags(GPtrArray *command, library_t core, const char *const *imports) {
    for (; core == LIBRARY_ESP32 && *imports != NULL; imports++) {
        /* See hal/sketch/arduino/esp32/stacks.c. */
        if (g_str_has_prefix(*imports, "hal_")) {
            g_ptr_array_add(command, g_strconcat("-Wl,--wrap=", *imports, NULL));
        }
    }
    if (core != LIBRARY_UNO) {
        words_add(command, WORDS("-l:libstdc++.a"));
    }
}
