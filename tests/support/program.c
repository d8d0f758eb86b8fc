#include "program.h"

#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>

static char *scratch;
static char *output;

int enter_scratch_folder(void **state) {
    (void)state;
    scratch = g_dir_make_tmp("hexbench-test-XXXXXX", NULL);
    g_autofree char *cache = g_build_filename(scratch, "cache", NULL);
    g_autofree char *folder = g_path_get_dirname(HEXBENCH);
    g_autofree char *path = g_strconcat(folder, ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, TRUE);
    g_setenv("HEXBENCH_CACHE", cache, TRUE);
    g_autofree char *recordings = g_build_filename(scratch, "recordings", NULL);
    g_setenv("HEXBENCH_RECORDINGS", recordings, TRUE);
    g_setenv("LC_ALL", "C", TRUE);
    /* A sanitizer's finding must not pass for a failed test's status 1. */
    g_setenv("ASAN_OPTIONS", "exitcode=99", TRUE);
    g_setenv("UBSAN_OPTIONS", "exitcode=99", TRUE);
    g_unsetenv("DISPLAY");
    g_unsetenv("WAYLAND_DISPLAY");
    g_unsetenv("SDL_VIDEODRIVER");
    return g_chdir(scratch);
}

int leave_scratch_folder(void **state) {
    (void)state;
    g_autofree char *quoted = g_shell_quote(scratch);
    shell(0, "cd / && rm -r %s", quoted);
    g_clear_pointer(&scratch, g_free);
    g_clear_pointer(&output, g_free);
    return 0;
}

void put_file(const char *path, const char *content) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    assert_true(g_file_set_contents(path, content, -1, NULL));
}

const char *shell(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_strconcat("exec 2>&1; ", command, NULL);
    g_clear_pointer(&output, g_free);
    int result = 0;
    assert_true(g_spawn_sync(NULL, (char *[]){"/bin/sh", "-c", line, NULL}, NULL, G_SPAWN_DEFAULT,
                             NULL, NULL, &output, NULL, &result, NULL));
    if (!WIFEXITED(result) || WEXITSTATUS(result) != status) {
        fail_msg("'%s' ended with %d, not %d:\n%s", command, WEXITSTATUS(result), status, output);
    }
    return output;
}

char *digest_of(const char *text) {
    assert_true(g_regex_match_simple("(^|\n)digest [0-9a-f]{16}\n$", text, 0, 0));
    return g_strndup(text + strlen(text) - 17, 16);
}

void check_holds(const char *text, const char *part, bool wanted, const char *file, int line) {
    if ((strstr(text, part) != NULL) != wanted) {
        print_error("'%s' is %s:\n%s\n", part, wanted ? "missing from" : "in", text);
        _fail(file, line);
    }
}
