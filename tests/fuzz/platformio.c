/* A platformio.ini, alone in its folder. */
#include "support/fuzz.h"

#include "base/files.h"
#include "base/memory.h"
#include "compile/platformio.h"

#include <stdlib.h>
#include <unistd.h>

static char *folder;
static int descriptor;

static void remove_folder(void) {
    files_remove_tree(folder);
}

/* The file is a link to one in memory, so that no round waits for the disk. */
static void make_folder(void) {
    folder = g_dir_make_tmp("hexbench-fuzz-XXXXXX", NULL);
    descriptor = memory_file_new("", 0);
    g_autofree char *target = memory_file_path(descriptor);
    g_autofree char *path = g_build_filename(folder, "platformio.ini", NULL);
    g_assert_true(atexit(remove_folder) == 0 && symlink(target, path) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* With this, src_dir would lead out of the folder and through the whole disk. */
    if (memmem(data, size, "..", 2) != NULL) {
        return 0;
    }
    if (folder == NULL) {
        make_folder();
    }
    g_assert_true(ftruncate(descriptor, 0) == 0 &&
                  pwrite(descriptor, data, size, 0) == (ssize_t)size);
    g_auto(plan_t) plan = {.tabs = g_ptr_array_new_with_free_func(g_free),
                           .include_folders = g_ptr_array_new_with_free_func(g_free),
                           .defines = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_assert_false(platformio_add_files(folder, platformio_core(folder), &plan, files, &error));
    g_assert_nonnull(error);
    return 0;
}

void fuzz_add_seeds(GPtrArray *seeds) {
    seeds_add_text(seeds,
                   "[platformio]\ndefault_envs = b, a ; note\nsrc_dir = s\ninclude_dir = i\n"
                   "[common]\nflags = -D A=1 -Iinc\n# note\n[env:a]\nplatform = espressif32\n"
                   "[env:b]\nextends = env:a\nbuild_flags =\n  ${common.flags}\n  '-DB=2'\n");
    seeds_add_text(seeds, "[env]\r\nplatform = atmelavr\r\n[env:a]\r\nbuild_src_filter = +<*>\r\n");
}
