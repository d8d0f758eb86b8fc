#include "watch.h"

#include "base/files.h"

#define LOOK_EVERY_US 100000

struct watch {
    GHashTable *changes; /* from a path to the real time of its last change; 0 if it is gone */
    gint64 looked_us;
    bool is_stirring;
};

watch_t *watch_new(void) {
    watch_t *watch = g_new0(watch_t, 1);
    watch->changes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return watch;
}

void watch_free(watch_t *watch) {
    g_hash_table_unref(watch->changes);
    g_free(watch);
}

/* One that was saved again meanwhile is news already. */
static void add_path(watch_t *watch, const char *path, gint64 since_us) {
    gint64 change_us = files_change_us(path);
    watch->is_stirring |= change_us > since_us && change_us <= g_get_real_time();
    g_hash_table_insert(watch->changes, g_strdup(path), g_memdup2(&change_us, sizeof change_us));
}

static void add_copy(void *path, void *paths) {
    g_ptr_array_add(paths, g_strdup(path));
}

void watch_add(watch_t *watch, const scenario_t *scenario, gint64 since_us) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    scenario_list_files(scenario, paths);
    const GPtrArray *firmwares = shelf_firmwares(scenario_given_options(scenario)->shelf);
    bool has_failed = scenario_outcome(scenario)->status == STATUS_BAD_INPUT;
    for (guint i = 0; i < firmwares->len; i++) {
        const firmware_source_t *source = &((const firmware_t *)firmwares->pdata[i])->source;
        g_ptr_array_foreach(source->inputs, add_copy, paths);
        for (const char *const *path = source->sources; has_failed && *path != NULL; path++) {
            add_copy((char *)*path, paths);
            g_ptr_array_add(paths, g_file_test(*path, G_FILE_TEST_IS_DIR)
                                       ? g_strdup(*path)
                                       : g_path_get_dirname(*path));
        }
    }
    for (guint i = 0; i < paths->len; i++) {
        add_path(watch, paths->pdata[i], since_us);
    }
}

bool watch_has_news(watch_t *watch) {
    if (g_get_monotonic_time() < watch->looked_us + LOOK_EVERY_US) {
        return false;
    }
    watch->looked_us = g_get_monotonic_time();
    bool was_stirring = watch->is_stirring;
    watch->is_stirring = false;
    GHashTableIter files;
    g_hash_table_iter_init(&files, watch->changes);
    for (void *path = NULL, *known_us = NULL; g_hash_table_iter_next(&files, &path, &known_us);) {
        gint64 change_us = files_change_us(path);
        watch->is_stirring |= change_us != *(gint64 *)known_us;
        *(gint64 *)known_us = change_us;
    }
    return was_stirring && !watch->is_stirring;
}
