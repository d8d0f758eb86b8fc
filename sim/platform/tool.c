#include "tool.h"

#include "base/memory.h"
#include "base/status.h"
#include "child.h"

#include <unistd.h>

enum {
    SHOWN_BYTES = 2000
};

bool tool_run(const tool_t *tool, GError **error) {
    int output = memory_file_new("", 0);
    child_t child = {0};
    const child_setting_t setting = {
        .environment = tool->environment, .folder = tool->folder, .output = output};
    bool has_started = child_start(&child, tool->command, &setting, error);
    child_await(&child, (int)tool->limit_s * 1000);
    bool is_late = child_is_running(&child);
    child_kill(&child);
    char printed[SHOWN_BYTES + 1] = {0};
    ssize_t size = pread(output, printed, SHOWN_BYTES,
                         MAX(lseek(output, 0, SEEK_END), SHOWN_BYTES) - SHOWN_BYTES);
    close(output);
    if (has_started && !child.has_succeeded) {
        g_autofree char *late = g_strdup_printf("it was stopped after %u s", tool->limit_s);
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "%s failed: %s%s%s", tool->name,
                    is_late ? late : child.ending, size > 0 ? ":\n" : "", g_strstrip(printed));
    }
    return child.has_succeeded;
}

char *tool_find(const char *program, const char *packages, GError **error) {
    char *path = g_find_program_in_path(program);
    if (path == NULL) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH,
                    "cannot find the program '%s'; on Debian, install %s", program, packages);
    }
    return path;
}
