#include "plan.h"

#include "base/files.h"
#include "base/status.h"
#include "libraries.h"
#include "platformio.h"
#include "sketch.h"
#include "sketch_board.h"

#include <string.h>

static bool check_file(const char *path, bool is_of_sketch, GError **error) {
    g_autofree char *content = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &content, &size, NULL)) {
        const char *cause = g_strerror(errno);
        g_autofree char *nearest = files_nearest(path, is_of_sketch ? ".ino" : ".c");
        bool is_other = nearest != NULL && strcmp(nearest, path) != 0;
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "cannot read %s: %s%s%s%s", path,
                    cause, is_other ? "; did you mean '" : "", is_other ? nearest : "",
                    is_other ? "'?" : "");
    } else if (!files_has_suffix(path, ".c") &&
               !(is_of_sketch &&
                 (files_has_suffix(path, ".cpp") || files_has_suffix(path, ".ino")))) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s is not a .c file; firmware is C against <hal/hal.h>, or a sketch whose "
                    ".ino file or folder is named first",
                    path);
    } else if (strlen(content) != size) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s holds zero bytes, as UTF-16 does; save it as UTF-8", path);
    } else {
        return true;
    }
    return false;
}

/* So that the compiler takes none of them for an option. */
static bool check_files(GPtrArray *files, bool is_of_sketch, GError **error) {
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *path = files->pdata[i];
        files->pdata[i] = g_strconcat(path[0] == '-' || path[0] == '@' ? "./" : "", path, NULL);
        if (!check_file(path, is_of_sketch, error)) {
            return false;
        }
    }
    return true;
}

static bool add_source(GPtrArray *files, const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(files, g_strdup(path));
        return true;
    }
    guint count = files->len;
    g_ptr_array_extend_and_steal(files, files_in(path, ".c"));
    if (files->len == count) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "the folder %s has no .c or .ino file",
                    path);
    }
    return files->len > count;
}

static void add_unit(plan_t *plan, char *path, unit_role_t role) {
    g_array_append_val(plan->units, ((unit_t){path, role}));
}

static void add_shipped(plan_t *plan, const char *folder, const char *const *names,
                        unit_role_t role) {
    for (; *names != NULL; names++) {
        g_autofree char *relative = g_strconcat(folder, *names, NULL);
        add_unit(plan, files_shipped(relative), role);
    }
}

static void clear_unit(void *unit) {
    g_free(((unit_t *)unit)->path);
}

static void add_blinklib(plan_t *plan, library_t library) {
    const char *talk = library == LIBRARY_BLINKLIB_FORK ? "talk_fork.c" : "talk_official.c";
    add_shipped(plan, "hal/sketch/blinks/src/",
                (const char *[]){"pass.c", "faces.c", talk, "sleep.c", "color.c", "numbers.c",
                                 "port.c", "sketch.cpp", NULL},
                UNIT_LIBRARY);
    add_shipped(plan, "hal/sketch/libc/", (const char *[]){"runtime.c", "digits.c", NULL},
                UNIT_LIBRARY);
}

static void add_core_folder(plan_t *plan, const char *name) {
    g_autofree char *relative = g_strconcat("hal/sketch/arduino/", name, NULL);
    g_autofree char *folder = files_shipped(relative);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    sketch_add_code(folder, false, files);
    for (guint i = 0; i < files->len; i++) {
        add_unit(plan, g_strdup(files->pdata[i]), UNIT_CORE);
    }
}

static void add_core(plan_t *plan, const firmware_source_t *source) {
    add_core_folder(plan, "core");
    add_shipped(plan, "hal/sketch/libc/", (const char *[]){"runtime.c", "digits.c", NULL},
                UNIT_CORE);
    if (source->cross == NULL) {
        add_core_folder(plan, "host");
    }
    if (source->library != LIBRARY_UNO) {
        add_core_folder(plan, "esp");
    }
    if (source->library == LIBRARY_ESP32) {
        add_core_folder(plan, "esp32");
    }
}

static bool check_folders(const char *key, const char *const *folders, GError **error) {
    for (; folders != NULL && *folders != NULL; folders++) {
        if (!g_file_test(*folders, G_FILE_TEST_IS_DIR)) {
            g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "%s: there is no folder %s", key,
                        *folders);
            return false;
        }
    }
    return true;
}

static bool add_sketch(plan_t *plan, const firmware_source_t *source, GPtrArray *files,
                       GError **error) {
    const char *path = source->sources[0];
    if (library_is_arduino(source->library) && source->cross != NULL &&
        (source->library != LIBRARY_UNO || !cross_is_avr(source->cross))) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s is a sketch for the %s, and does not build for an %s", path,
                    board_of_library(source->library), source->cross->title);
        return false;
    }
    return is_platformio(path) ? platformio_add_files(path, source->library, plan, files, error)
                               : sketch_add_files(path, plan->tabs, files, error);
}

bool plan_make(plan_t *plan, const firmware_source_t *source, GError **error) {
    *plan =
        (plan_t){g_array_new(FALSE, FALSE, sizeof(unit_t)), g_ptr_array_new_with_free_func(g_free),
                 g_ptr_array_new_with_free_func(arduino_library_free),
                 g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(plan->units, clear_unit);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    bool is_of_sketch = source->library != LIBRARY_NONE;
    for (const char *const *path = source->sources; *path != NULL; path++) {
        if (is_of_sketch && path == source->sources ? !add_sketch(plan, source, files, error)
                                                    : !add_source(files, *path, error)) {
            return false;
        }
    }
    if (!check_files(plan->tabs, true, error) || !check_files(files, is_of_sketch, error) ||
        !check_folders("include", source->include_folders, error) ||
        !check_folders("libraries", source->library_folders, error)) {
        return false;
    }
    if (plan->tabs->len > 0) {
        add_unit(plan, g_strdup(plan->tabs->pdata[plan->tabs->len - 1]), UNIT_OWN);
    }
    for (guint i = 0; i < files->len; i++) {
        add_unit(plan, g_strdup(files->pdata[i]), UNIT_OWN);
    }
    if (library_is_blinks(source->library)) {
        add_blinklib(plan, source->library);
    } else if (is_of_sketch) {
        g_ptr_array_add(plan->include_folders, sketch_folder(source->sources[0]));
        libraries_find(plan, source);
        add_core(plan, source);
    }
    if (source->cross != NULL) {
        add_shipped(plan, "hal/", source->cross->port, UNIT_PORT);
    }
    return true;
}

void plan_add_libraries(plan_t *plan, const GPtrArray *included) {
    for (guint i = 0; i < plan->libraries->len; i++) {
        arduino_library_t *library = plan->libraries->pdata[i];
        if (library->is_used || !arduino_library_has_any(library, included)) {
            continue;
        }
        library->is_used = true;
        for (guint k = 0; k < library->sources->len; k++) {
            add_unit(plan, g_strdup(library->sources->pdata[k]),
                     library->is_ours ? UNIT_LIBRARY : UNIT_BORROWED);
        }
    }
}

void plan_clear(plan_t *plan) {
    g_clear_pointer(&plan->units, g_array_unref);
    g_clear_pointer(&plan->tabs, g_ptr_array_unref);
    g_clear_pointer(&plan->libraries, g_ptr_array_unref);
    g_clear_pointer(&plan->include_folders, g_ptr_array_unref);
    g_clear_pointer(&plan->defines, g_ptr_array_unref);
}

bool unit_is_cpp(const unit_t *unit) {
    return !files_has_suffix(unit->path, ".c");
}
