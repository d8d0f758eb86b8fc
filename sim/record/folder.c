#include "folder.h"

#include "base/files.h"
#include "journal.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define MOST_BYTES (UINT64_C(512) * 1024 * 1024) /* beside the one that is being written */
#define MOST_FILES 200U
/* A name begins with its time, so that they sort by age, and so that no other file is removed. */
#define OWN_NAME "/\\d{8}-\\d{6}\\.\\d{6}-[^/]*$"

static char *find_folder(void) {
    const char *chosen = g_getenv("HEXBENCH_RECORDINGS");
    return chosen != NULL && *chosen != '\0'
               ? g_strdup(chosen)
               : g_build_filename(g_get_user_state_dir(), "hexbench", "recordings", NULL);
}

static GPtrArray *find_own_files(const char *folder) {
    GPtrArray *files = files_in(folder, JOURNAL_SUFFIX);
    g_autoptr(GRegex) own = g_regex_new(OWN_NAME, G_REGEX_RAW, 0, NULL);
    for (guint i = files->len; i-- > 0;) {
        if (!g_regex_match(own, files->pdata[i], 0, NULL)) {
            g_ptr_array_remove_index(files, i);
        }
    }
    return files;
}

char *folder_new_path(const char *title) {
    g_autofree char *folder = find_folder();
    g_autoptr(GPtrArray) files = find_own_files(folder);
    uint64_t bytes = 0;
    for (guint i = files->len; i-- > 0;) {
        GStatBuf status = {0};
        g_stat(files->pdata[i], &status);
        bytes += (uint64_t)status.st_size;
        if (bytes > MOST_BYTES || files->len - i >= MOST_FILES) {
            g_unlink(files->pdata[i]);
        }
    }
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%Y%m%d-%H%M%S.%f");
    g_autofree char *word =
        g_strcanon(g_strndup(title, 60), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-');
    g_mkdir_with_parents(folder, 0700);
    return g_strdup_printf("%s/%s-%s" JOURNAL_SUFFIX, folder, time, word);
}

char *folder_latest_path(void) {
    g_autofree char *folder = find_folder();
    g_autoptr(GPtrArray) files = find_own_files(folder);
    return files->len > 0 ? g_strdup(files->pdata[files->len - 1]) : NULL;
}
