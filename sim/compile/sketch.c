#include "sketch.h"

#include "base/files.h"
#include "base/status.h"

#define MOST_ENTRIES 10000U

bool is_platformio(const char *path) {
    g_autofree char *ini = g_build_filename(path, PLATFORMIO_INI, NULL);
    return g_file_test(ini, G_FILE_TEST_IS_REGULAR);
}

bool is_sketch(const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return files_has_suffix(path, ".ino");
    }
    g_autoptr(GPtrArray) tabs = files_in(path, ".ino");
    return tabs->len > 0 || is_platformio(path);
}

char *sketch_find_inside(const char *folder) {
    g_autoptr(GPtrArray) sources = files_in(folder, ".c");
    g_autoptr(GPtrArray) entries = files_in(folder, "");
    for (guint i = 0; sources->len == 0 && i < entries->len; i++) {
        if (is_sketch(entries->pdata[i])) {
            return g_strdup(entries->pdata[i]);
        }
    }
    return NULL;
}

char *sketch_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strdup(path) : g_path_get_dirname(path);
}

char *sketch_without_prose(const char *text) {
    g_autoptr(GRegex) comments =
        g_regex_new("#[ \\t]*include[ "
                    "\\t]*\"[^\"\\n]*\"(*SKIP)(*FAIL)|\"(?:\\\\.|[^\"\\\\\\n]++)*+\"?|'\\\\?.'|"
                    "//[^\\n\\r]*|/\\*.*?(\\*/|\\z)",
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    char *code = g_regex_replace_literal(comments, text, -1, 0, " ", 0, NULL);
    return code != NULL ? code : g_strdup(text);
}

static bool defines_loop(const char *path) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        return false;
    }
    g_autofree char *code = sketch_without_prose(text);
    return g_regex_match_simple("(^|[\\r\\n;}\\xbf] ?)void\\s+loop\\s*\\(\\s*(void)?\\s*\\)\\s*\\{",
                                code, G_REGEX_RAW, 0);
}

static bool is_named_after_its_folder(const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(whole);
    g_autofree char *name = g_path_get_basename(folder);
    g_autofree char *stem = files_stem(path);
    return g_ascii_strcasecmp(name, stem) == 0;
}

/* NULL if the folder holds several sketches, none of them under its name. */
static const char *find_main_tab(const GPtrArray *tabs) {
    const char *with_loop = tabs->pdata[0];
    guint loops = 0;
    for (guint i = 0; i < tabs->len; i++) {
        if (is_named_after_its_folder(tabs->pdata[i])) {
            return tabs->pdata[i];
        }
        if (defines_loop(tabs->pdata[i])) {
            with_loop = tabs->pdata[i];
            loops++;
        }
    }
    return loops <= 1 ? with_loop : NULL;
}

static int compare_without_case(const void *a, const void *b) {
    return g_ascii_strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

static bool is_code(const char *path) {
    return files_has_suffix(path, ".c") || files_has_suffix(path, ".cpp");
}

bool sketch_add_code(const char *folder, bool is_deep, GPtrArray *files) {
    g_autoptr(GPtrArray) entries = files_in(folder, "");
    for (guint i = 0; i < entries->len && entries->len <= MOST_ENTRIES; i++) {
        if (!g_file_test(entries->pdata[i], G_FILE_TEST_IS_DIR)) {
            if (is_code(entries->pdata[i])) {
                g_ptr_array_add(files, g_strdup(entries->pdata[i]));
            }
        } else if (is_deep) {
            g_ptr_array_extend_and_steal(entries, files_in(entries->pdata[i], ""));
        }
    }
    return entries->len <= MOST_ENTRIES;
}

static bool add_under_src(const char *folder, GPtrArray *files, GError **error) {
    g_autofree char *src = g_build_filename(folder, "src", NULL);
    if (!sketch_add_code(src, true, files)) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "%s holds more than %u files", src,
                    MOST_ENTRIES);
        return false;
    }
    return true;
}

bool sketch_add_files(const char *path, GPtrArray *tabs, GPtrArray *files, GError **error) {
    g_autofree char *folder = sketch_folder(path);
    g_autoptr(GPtrArray) all = files_in(folder, ".ino");
    g_ptr_array_sort(all, compare_without_case);
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    const char *first =
        is_folder || (all->len > 0 && !defines_loop(path) && g_file_test(path, G_FILE_TEST_EXISTS))
            ? find_main_tab(all)
            : path;
    if (first == NULL) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s holds several sketches; name the .ino file that has loop()", folder);
        return false;
    }
    g_ptr_array_add(tabs, g_strdup(first));
    /* The IDE would move a sketch that lies among others into a folder of its own. */
    bool has_loop = defines_loop(first);
    g_autoptr(GPtrArray) beside = files_in(folder, "");
    for (guint i = 0; has_loop && !is_named_after_its_folder(first) && i < beside->len; i++) {
        const char *other = beside->pdata[i];
        if ((is_code(other) || files_has_suffix(other, ".ino")) && !files_are_same(other, first) &&
            defines_loop(other)) {
            return true;
        }
    }
    for (guint i = 0; i < all->len; i++) {
        if (!files_are_same(all->pdata[i], first)) {
            g_ptr_array_add(tabs, g_strdup(all->pdata[i]));
        }
    }
    for (guint i = 0; i < beside->len; i++) {
        if (is_code(beside->pdata[i])) {
            g_ptr_array_add(files, g_strdup(beside->pdata[i]));
        }
    }
    return add_under_src(folder, files, error);
}
