#include "shelf.h"

struct shelf {
    GHashTable *programs;
    GHashTable *instrumented; /* of GBytes */
    GString *key;
    char *sanitizer_library;
};

shelf_t *shelf_new(void) {
    shelf_t *shelf = g_new0(shelf_t, 1);
    shelf->instrumented =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    shelf->programs =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)program_free);
    shelf->key = g_string_new(NULL);
    return shelf;
}

void shelf_free(shelf_t *shelf) {
    g_hash_table_unref(shelf->programs);
    g_hash_table_unref(shelf->instrumented);
    g_free(shelf->sanitizer_library);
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
        firmware_source_t plain = *source;
        plain.instruments = (instruments_t){0};
        g_autoptr(GBytes) file = compile_firmware(&plain, error);
        program = file != NULL ? program_load(file, error) : NULL;
        if (program != NULL) {
            g_hash_table_insert(shelf->programs, g_strdup(shelf->key->str), program);
        }
    }
    return program;
}

bool shelf_process(shelf_t *shelf, const firmware_source_t *source, process_desc_t *desc,
                   GError **error) {
    const instruments_t *instruments = &source->instruments;
    desc->program = shelf_program(shelf, source, error);
    if (desc->program == NULL) {
        return false;
    }
    desc->image = program_file(desc->program);
    if (instruments_any(instruments)) {
        g_string_append_printf(shelf->key, "%d%d%d", instruments->unoptimised,
                               instruments->sanitize, instruments->coverage_folder != NULL);
        desc->image = g_hash_table_lookup(shelf->instrumented, shelf->key->str);
    }
    if (desc->image == NULL) {
        if ((desc->image = compile_firmware(source, error)) == NULL) {
            return false;
        }
        g_hash_table_insert(shelf->instrumented, g_strdup(shelf->key->str), desc->image);
    }
    if (instruments->sanitize && shelf->sanitizer_library == NULL) {
        shelf->sanitizer_library = compile_sanitizer_library(error);
    }
    desc->preload = instruments->sanitize ? shelf->sanitizer_library : NULL;
    return !instruments->sanitize || desc->preload != NULL;
}
