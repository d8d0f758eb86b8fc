#include "shelf.h"

struct shelf {
    GHashTable *programs;
    GString *key;
};

shelf_t *shelf_new(void) {
    shelf_t *shelf = g_new(shelf_t, 1);
    shelf->programs =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)program_free);
    shelf->key = g_string_new(NULL);
    return shelf;
}

void shelf_free(shelf_t *shelf) {
    g_hash_table_unref(shelf->programs);
    g_string_free(shelf->key, TRUE);
    g_free(shelf);
}

static void append_list(GString *key, const char *const *words) {
    for (; *words != NULL; words++) {
        g_string_append_c(g_string_append(key, *words), '\x1f');
    }
    g_string_append_c(key, '\x1e');
}

program_t *shelf_program(shelf_t *shelf, const firmware_source_t *source, GError **error) {
    g_string_truncate(shelf->key, 0);
    append_list(shelf->key, source->sources);
    append_list(shelf->key, source->include_folders);
    append_list(shelf->key, source->defines);
    program_t *program = g_hash_table_lookup(shelf->programs, shelf->key->str);
    if (program == NULL) {
        g_autoptr(GBytes) file = compile_firmware(source, error);
        program = file != NULL ? program_load(file, error) : NULL;
        if (program != NULL) {
            g_hash_table_insert(shelf->programs, g_strdup(shelf->key->str), program);
        }
    }
    return program;
}
