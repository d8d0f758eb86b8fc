/* What the windows show and play: a take or a recording, and the takes that rewinding and reloading
 * put in its place. */
#pragma once

#include "take.h"
#include "ui/ui.h"
#include "watch.h"

typedef struct {
    take_plan_t plan;        /* for further takes; the session owns its shelf */
    const char *record_path; /* or NULL */
    bool records;            /* into the folder of recordings, if there is no path */
    const char *fixed;       /* why it cannot be run again, or NULL */
    take_t *take;            /* NULL while it only shows a recording */
    history_t *earlier; /* that recording, or the last take while the next catches up; or NULL */
    uint64_t earlier_digest;
    char *written_path;
    watch_t *watch;
    bool is_reloading;
    char *notice;
    gint64 notice_end_us; /* 0 if it stays */
    ui_host_t host;
} session_t;

/* Takes over one of `take`, which has started, and `recording`. `session` has its first four
 * fields filled in. `since_us` is as for watch_add(). */
bool session_open(session_t *session, take_t *take, journal_t *recording, gint64 since_us,
                  GError **error);
/* Ends its take, which stays to be looked at, and closes the recording. */
void session_end(session_t *session, bool is_finished, GError **error);
/* Of what was last recorded. */
uint64_t session_digest(const session_t *session);
/* Says how to replay it, unless the user has named it. */
void session_name_recording(const session_t *session);
void session_close(session_t *session);
/* False while it shows a recording, or an earlier take. */
bool session_is_playing(const session_t *session);
/* Between frames: reloads, catches up and ends a notice. Whether there is anything new to draw. */
bool session_attend(session_t *session);
/* False, with a notice, if it cannot. */
bool session_resume(session_t *session, const resumption_t *resumption);
/* Until the new take has caught up. */
void session_catch_up(session_t *session);
G_GNUC_PRINTF(2, 3) void session_tell(session_t *session, const char *format, ...);
