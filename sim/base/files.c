#include "files.h"

#include "nearest.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

static const char *share_folder;

void files_set_share(const char *folder) {
    share_folder = g_intern_string(folder);
}

static char *find_share(void) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program != NULL ? program : ".");
    g_autofree char *beside = g_build_filename(folder, "share", "hexbench", NULL);
    return g_file_test(beside, G_FILE_TEST_IS_DIR)
               ? g_steal_pointer(&beside)
               : g_build_filename(folder, "..", "share", "hexbench", NULL);
}

char *files_shipped(const char *relative) {
    if (share_folder == NULL) {
        g_autofree char *found = find_share();
        files_set_share(found);
    }
    g_autofree char *path = g_build_filename(share_folder, relative, NULL);
    /* A build folder links to the sources; messages should name the file that people edit. */
    char *resolved = realpath(path, NULL);
    return resolved != NULL ? resolved : g_steal_pointer(&path);
}

gboolean files_has_suffix(const char *path, const char *suffix) {
    size_t length = strlen(path);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length &&
           g_ascii_strcasecmp(path + length - suffix_length, suffix) == 0;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *files_in(const char *folder, const char *suffix) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *path = name[0] != '.' && files_has_suffix(name, suffix)
                                    ? g_build_filename(folder, name, NULL)
                                    : NULL;
        if (path != NULL && (*suffix == '\0' || !g_file_test(path, G_FILE_TEST_IS_DIR))) {
            g_ptr_array_add(paths, g_steal_pointer(&path));
        }
    }
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

char *files_nearest(const char *path, const char *suffix) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) files = files_in(folder, suffix);
    const char *slash = strrchr(path, '/');
    const char *name = slash != NULL ? slash + 1 : path;
    nearest_t nearest = nearest_to(name);
    for (guint i = 0; i < files->len; i++) {
        nearest_offer(&nearest, strrchr(files->pdata[i], '/') + 1);
    }
    return nearest.best != NULL ? g_strdup_printf("%.*s%s", (int)(name - path), path, nearest.best)
                                : NULL;
}

char *files_stem(const char *path) {
    char *stem = g_path_get_basename(path);
    char *dot = strrchr(stem, '.');
    if (dot != NULL && dot != stem) {
        *dot = '\0';
    }
    return stem;
}

gboolean files_are_same(const char *a, const char *b) {
    GStatBuf first;
    GStatBuf second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

gint64 files_change_us(const char *path) {
    GStatBuf status;
    return g_stat(path, &status) == 0
               ? status.st_ctim.tv_sec * G_USEC_PER_SEC + status.st_ctim.tv_nsec / 1000
               : 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

void files_remove_tree(const char *folder) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

char *files_relative(const char *path, const char *folder) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *start = g_canonicalize_filename(folder, NULL);
    g_auto(GStrv) to = g_strsplit(whole + 1, "/", -1);
    g_auto(GStrv) from = g_strsplit(start + 1, "/", -1);
    size_t shared = 0;
    while (from[shared] != NULL && g_strcmp0(from[shared], to[shared]) == 0) {
        shared++;
    }
    if (shared == 0) {
        return g_steal_pointer(&whole);
    }
    GString *relative = g_string_new(NULL);
    for (size_t i = shared; from[i] != NULL; i++) {
        g_string_append(relative, "../");
    }
    g_autofree char *rest = g_strjoinv("/", to + shared);
    return g_string_free(g_string_append(relative, *rest != '\0' ? rest : "."), FALSE);
}
