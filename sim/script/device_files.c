/* A device's `files`, which its firmware can read. */
#include "device_table.h"

#include "base/files.h"

#include <glib/gstdio.h>

#define MOST_FILE_BYTES ((size_t)64 * 1024 * 1024)

static const char *add_file(GHashTable *files, const char *path, size_t *room) {
    GStatBuf status;
    char *bytes = NULL;
    gsize size = 0;
    if (g_stat(path, &status) == 0 && S_ISREG(status.st_mode) && (size_t)status.st_size > *room) {
        return "a device's files take at most 64 MB";
    }
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &bytes, &size, NULL)) {
        return "it is no file or folder that can be read";
    }
    *room -= MIN(size, *room);
    g_hash_table_insert(files, g_path_get_basename(path), g_bytes_new_take(bytes, size));
    return NULL;
}

static void note_paths(const scenario_t *scenario, const char *path, const GPtrArray *inside) {
    for (guint i = 0; i <= inside->len; i++) {
        g_ptr_array_add(
            scenario->file_paths,
            (char *)world_intern(scenario->world, i < inside->len ? inside->pdata[i] : path));
    }
}

static void add_files(lua_State *lua, GHashTable *files, const char *const *paths, size_t *room) {
    for (; *paths != NULL; paths++) {
        bool is_folder = g_file_test(*paths, G_FILE_TEST_IS_DIR);
        const char *trouble = is_folder ? NULL : add_file(files, *paths, room);
        GPtrArray *inside = files_in(*paths, "");
        note_paths(scenario_of(lua), *paths, inside);
        for (guint i = 0; i < inside->len && trouble == NULL; i++) {
            trouble = g_file_test(inside->pdata[i], G_FILE_TEST_IS_DIR)
                          ? NULL
                          : add_file(files, inside->pdata[i], room);
        }
        g_ptr_array_unref(inside);
        if (trouble != NULL) {
            raise_mistake(lua, "files: %s: %s", *paths, trouble);
        }
    }
}

GHashTable *device_read_files(lua_State *lua, const kind_t *kind) {
    const char *const *of_kind = device_table_paths(lua, KIND, "files", kind);
    const char *const *own = device_table_paths(lua, OPTIONS, "files", kind);
    if (*of_kind == NULL && *own == NULL) {
        return NULL;
    }
    GHashTable *files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_ptr_array_add(scenario_of(lua)->file_sets, files);
    size_t room = MOST_FILE_BYTES;
    add_files(lua, files, of_kind, &room);
    add_files(lua, files, own, &room);
    return files;
}
