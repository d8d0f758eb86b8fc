#include "targets.h"

#include "base/files.h"
#include "base/nearest.h"
#include "base/shipped.h"
#include "usage.h"

#include <string.h>

char *targets_shipped_name(const char *path) {
    g_autofree char *name = files_stem(path);
    g_autofree char *shipped = shipped_scenario(name);
    return shipped != NULL && files_are_same(shipped, path) ? g_steal_pointer(&name) : NULL;
}

/* The gallery's names are everyday words, which a sketch's folder may well have. */
static bool is_in_gallery(const char *path) {
    g_autofree char *gallery = files_shipped(SHIPPED_GALLERY);
    return g_str_has_prefix(path, gallery);
}

char *targets_find(const char *word, GError **error) {
    g_autofree char *path = shipped_scenario(word);
    if (g_file_test(word, G_FILE_TEST_EXISTS) && (path == NULL || is_in_gallery(path))) {
        return g_strdup(word);
    }
    if (path != NULL) {
        return g_steal_pointer(&path);
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) shipped = shipped_scenarios();
    for (guint i = 0; i < shipped->len; i++) {
        g_ptr_array_add(names, files_stem(shipped->pdata[i]));
    }
    g_ptr_array_add(names, files_nearest(word, ".lua"));
    g_ptr_array_add(names, files_nearest(word, ".c"));
    g_ptr_array_add(names, files_nearest(word, ".ino"));
    nearest_t nearest = nearest_to(word);
    for (guint i = 0; i < names->len; i++) {
        if (names->pdata[i] != NULL) {
            nearest_offer(&nearest, names->pdata[i]);
        }
    }
    refuse_usage(error, "'%s' is neither a file nor a shipped scenario; did you mean '%s'?", word,
                 nearest.best != NULL ? nearest.best : "hexbench list");
    return NULL;
}

/* A saved list of faults, for one, does not stand alone. */
static bool may_hold_tests(const char *path) {
    g_autofree char *text = NULL;
    gsize size = 0;
    return !g_file_get_contents(path, &text, &size, NULL) || strlen(text) != size ||
           g_regex_match_simple("\\b(test|require)\\s*[(\"']", text, G_REGEX_RAW, 0);
}

static void add_folder(GPtrArray *files, const char *top) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(top));
    for (guint next = 0; next < folders->len; next++) {
        g_autoptr(GPtrArray) entries = files_in(folders->pdata[next], "");
        for (guint i = 0; i < entries->len; i++) {
            const char *path = entries->pdata[i];
            path += g_str_has_prefix(path, "./") ? 2 : 0;
            if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
                if (files_has_suffix(path, ".lua") && may_hold_tests(path)) {
                    g_ptr_array_add(files, g_strdup(path));
                }
            } else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
                g_ptr_array_add(folders, g_strdup(path));
            }
        }
    }
}

bool targets_add(GPtrArray *files, const char *word, GError **error) {
    g_autofree char *path = targets_find(word, error);
    if (path == NULL) {
        return false;
    }
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        add_folder(files, path);
    } else if (files_has_suffix(path, ".c") || files_has_suffix(path, ".ino")) {
        return refuse_usage(error, "%s is firmware; tests are in a .lua scenario that names it",
                            path);
    } else {
        g_ptr_array_add(files, g_steal_pointer(&path));
    }
    return true;
}
