#include "shipped.h"

#include "files.h"

GPtrArray *shipped_in(const char *folder) {
    g_autofree char *path = files_shipped(folder);
    return files_in(path, ".lua");
}

GPtrArray *shipped_scenarios(void) {
    GPtrArray *paths = shipped_in(SHIPPED_GAMES);
    g_ptr_array_extend_and_steal(paths, shipped_in(SHIPPED_GALLERY));
    return paths;
}

char *shipped_scenario(const char *name) {
    g_autoptr(GPtrArray) paths = shipped_scenarios();
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *own = files_stem(paths->pdata[i]);
        if (g_ascii_strcasecmp(name, own) == 0) {
            return g_strdup(paths->pdata[i]);
        }
    }
    return NULL;
}
