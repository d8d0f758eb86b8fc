#include "recordings.h"

#include "terminal.h"
#include "usage.h"

#include "base/duration.h"
#include "base/files.h"
#include "record/folder.h"

journal_t *recording_open(const char *path, status_t *status, GError **error) {
    g_autofree char *latest = path == NULL ? folder_latest_path() : NULL;
    if (path == NULL && latest == NULL) {
        refuse_usage(error,
                     "there is no recording yet; play in windows, or run with --record FILE");
        return NULL;
    }
    if (latest != NULL) {
        complain("the latest recording is %s", latest);
        path = latest;
    }
    journal_health_t health = JOURNAL_WHOLE;
    journal_t *journal = journal_open(path, &health, error);
    if (journal != NULL && health != JOURNAL_WHOLE) {
        complain("%s is %s after %s; what came before can be read", path,
                 health == JOURNAL_DAMAGED ? "damaged" : "cut short",
                 duration_format(journal_end_us(journal)).text);
        *status = health == JOURNAL_DAMAGED ? STATUS_BAD_INPUT : *status;
    }
    return journal;
}

char *recording_keep_at(journal_t *journal, char *path) {
    g_autoptr(GError) error = NULL;
    if (!journal_write_to(journal, path, FOLDER_LARGEST_FILE_BYTES, &error)) {
        complain("there is no recording: %s", error->message);
        g_clear_pointer(&path, g_free);
    }
    return path;
}

char *recording_keep(journal_t *journal, const char *scenario_path) {
    g_autofree char *title = files_stem(scenario_path);
    return recording_keep_at(journal, folder_new_path(title));
}
