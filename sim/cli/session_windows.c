#include "session_windows.h"

#include "output_file.h"
#include "played.h"
#include "terminal.h"

static uint64_t advance(void *context, uint64_t until_us) {
    const session_t *session = context;
    if (session_is_playing(session)) {
        take_advance(session->take, until_us);
    }
    return journal_end_us(history_journal(session->host.history));
}

static bool attend(void *session) {
    return session_attend(session);
}

static void take_input(void *context, const input_t *input) {
    const session_t *session = context;
    if (session_is_playing(session)) {
        scenario_input(session->take->scenario, input);
    } else if (session->take != NULL) {
        feed_add(session->take->feed, history_journal(session->earlier),
                 session->take->known_until_us, input);
    }
}

static void inspect(void *context, uint32_t device) {
    const session_t *session = context;
    if (session_is_playing(session)) {
        scenario_show_variables(session->take->scenario, device);
        history_present(session->take->history);
    }
}

static const char *ending(void *context) {
    const session_t *session = context;
    if (session->take == NULL) {
        return "The recording ends here.";
    }
    if (!session_is_playing(session) || !scenario_is_over(session->take->scenario)) {
        return NULL;
    }
    const char *failure = scenario_outcome(session->take->scenario)->message;
    const char *success =
        session->plan.cue.test != NULL ? "The test has passed." : "The demo has ended.";
    return failure != NULL ? failure : success;
}

static const char *notice(void *context) {
    const session_t *session = context;
    return session->notice != NULL || session->take == NULL
               ? session->notice
               : scenario_invitation(session->take->scenario);
}

static bool resume(void *session, const resumption_t *resumption) {
    return session_resume(session, resumption);
}

static void tell(void *session, const char *text) {
    session_tell(session, "%s", text);
}

static void save_test(void *context, uint64_t end_us) {
    session_t *session = context;
    g_autofree char *path = NULL;
    for (unsigned number = 1; path == NULL || g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_free(path);
        path = g_strdup_printf("played-%u.lua", number);
    }
    g_autoptr(GError) error = NULL;
    if (played_write_test(session->host.history, end_us, path, &error)) {
        session_tell(session, "Saved; run it with: hexbench test %s", path);
    } else {
        session_tell(session, "%s", error->message);
    }
    complain("%s", session->notice);
}

static const ui_host_t *host_of(session_t *session) {
    ui_host_t *host = &session->host;
    host->context = session;
    host->advance = advance;
    host->input = take_input;
    host->ending = ending;
    host->notice = notice;
    host->inspect = inspect;
    host->attend = attend;
    host->resume = resume;
    host->save_test = save_test;
    host->tell = tell;
    return host;
}

bool session_play(session_t *session, uint64_t length_us, GError **error) {
    return ui_play(host_of(session), length_us, error);
}

bool session_take_screenshot(session_t *session, uint64_t time_us, const char *path,
                             GError **error) {
    FILE *file = output_file_open(path, NULL, error);
    if (file == NULL) {
        return false;
    }
    bool drawn = ui_screenshot(host_of(session), time_us, file, error);
    return output_file_close(file, path, drawn ? error : NULL) && drawn;
}
