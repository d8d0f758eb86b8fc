#include "fuzz.h"

#include <glob.h>

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    return 0;
}

void seeds_add_text(GPtrArray *seeds, const char *text) {
    g_ptr_array_add(seeds, g_bytes_new(text, strlen(text)));
}

void seeds_add_files(GPtrArray *seeds, const char *pattern, const char *before) {
    g_autofree char *whole = g_build_filename(SOURCE_FOLDER, pattern, NULL);
    glob_t found;
    if (glob(whole, 0, NULL, &found) != 0) {
        g_error("no seed matches %s", whole);
    }
    for (size_t i = 0; i < found.gl_pathc; i++) {
        g_autofree char *bytes = NULL;
        gsize size = 0;
        g_assert_true(g_file_get_contents(found.gl_pathv[i], &bytes, &size, NULL));
        g_ptr_array_add(seeds, g_string_free_to_bytes(
                                   g_string_append_len(g_string_new(before), bytes, (gssize)size)));
    }
    globfree(&found);
}
