#include "output_file.h"

#include "base/files.h"
#include "usage.h"

static bool is_users_source(const char *path, const char *own_start) {
    g_autofree char *text = NULL;
    return (files_has_suffix(path, ".lua") || files_has_suffix(path, ".c") ||
            files_has_suffix(path, ".h")) &&
           g_file_get_contents(path, &text, NULL, NULL) && *text != '\0' &&
           (own_start == NULL || !g_str_has_prefix(text, own_start));
}

FILE *output_file_open(const char *path, const char *own_start, GError **error) {
    if (is_users_source(path, own_start)) {
        refuse_usage(error, "%s is a source file; name another file for the output", path);
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    FILE *file = fopen(path, "we");
    if (file == NULL) {
        refuse_usage(error, "cannot write %s: %s", path, g_strerror(errno));
    }
    return file;
}

bool output_file_close(FILE *file, const char *path, GError **error) {
    bool failed = ferror(file) != 0;
    if (fclose(file) != 0 || failed) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot write %s: %s", path,
                    g_strerror(errno));
        return false;
    }
    return true;
}
