#include "session.h"

#include "recordings.h"
#include "terminal.h"

#include "base/duration.h"
#include "base/files.h"
#include "base/text.h"

#define NOTICE_US (5 * (gint64)G_USEC_PER_SEC)
#define PATIENCE_US 2000000  /* for catching up; a run that has cost more is made again natively */
#define CATCHING_UP_US 30000 /* between two frames */

static void set_notice(session_t *session, const char *text, gint64 end_us) {
    g_free(session->notice);
    session->notice = text_printable(text);
    session->notice_end_us = end_us;
}

void session_tell(session_t *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    set_notice(session, text, g_get_monotonic_time() + NOTICE_US);
}

static void show(session_t *session, history_t *history) {
    session->host.history = history;
    session->host.takes++;
    if (history != NULL) {
        session->host.view = history_present(history);
        session->host.decoder = journal_narrator(history_journal(history)).decoder;
    }
}

static void drop_earlier(session_t *session) {
    if (session->earlier != NULL) {
        journal_t *journal = history_journal(session->earlier);
        g_clear_pointer(&session->earlier, history_free);
        journal_free(journal);
    }
}

bool session_is_playing(const session_t *session) {
    return session->take != NULL && session->earlier == NULL;
}

/* ---- Recording */

static bool begin_recording(session_t *session, GError **error) {
    journal_t *journal = session->take->journal;
    g_clear_pointer(&session->written_path, g_free);
    if (session->record_path != NULL) {
        return journal_write_to(journal, session->record_path, UINT64_MAX, error);
    }
    if (session->records) {
        session->written_path = recording_keep(journal, session->plan.options.path);
    }
    return true;
}

void session_end(session_t *session, bool is_finished, GError **error) {
    take_end(session->take, is_finished);
    g_autoptr(GError) cause = NULL;
    if (session->take->journal == NULL || journal_close_file(session->take->journal, &cause)) {
        return;
    }
    /* Nobody asked for one in the folder, so it fails no run. */
    if (session->record_path == NULL || error == NULL) {
        complain("%s", cause->message);
    } else {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
}

uint64_t session_digest(const session_t *session) {
    return session_is_playing(session) ? session->take->digest.value : session->earlier_digest;
}

void session_name_recording(const session_t *session) {
    if (session->written_path != NULL) {
        g_autoptr(GString) word = g_string_new(NULL);
        text_append_shell_word(word, session->written_path);
        complain("see it again with: hexbench replay %s", word->str);
    }
}

/* ---- Another take */

/* What it has shown stays on show, and on disk. */
static void retire(session_t *session) {
    take_t *take = session->take;
    session_end(session, false, NULL);
    if (session->earlier == NULL) {
        if (session->record_path != NULL) {
            g_free(recording_keep(take->journal, session->plan.options.path));
            journal_close_file(take->journal, NULL);
        }
        session->earlier = g_steal_pointer(&take->history);
        session->earlier_digest = take->digest.value;
        take->journal = NULL;
    }
    g_clear_pointer(&session->take, take_free);
}

static void hand_on_inputs(const session_t *session, const resumption_t *resumption, feed_t *feed) {
    uint64_t last_us = resumption->keeps_later_inputs ? FEED_END_US : resumption->time_us;
    journal_t *shown = history_journal(session->host.history);
    if (resumption->spares) {
        feed_add(feed, shown, 0, &resumption->spared);
    }
    feed_add_recorded(feed, session->take != NULL ? session->take->journal : shown, last_us);
    if (session->take != NULL) {
        feed_add_rest(feed, session->take->feed, last_us);
    }
}

static bool load(session_t *session, take_t *take) {
    gint64 since_us = g_get_real_time();
    g_autoptr(GError) error = NULL;
    bool has_started = scenario_load(take->scenario) && take_start(take, &error);
    if (has_started) {
        watch_free(session->watch);
        session->watch = watch_new();
    } else {
        const char *cause =
            error != NULL ? error->message : scenario_outcome(take->scenario)->message;
        set_notice(session, cause, 0);
        if (session->plan.options.has_windows) {
            complain("%s", cause);
        }
    }
    watch_add(session->watch, take->scenario, since_us);
    return has_started;
}

static bool run_again(session_t *session, const resumption_t *resumption, shelf_t *shelf) {
    session->plan.options.prefers_processes &=
        session->take == NULL || session->take->worked_us < PATIENCE_US;
    take_plan_t plan = session->plan;
    plan.options.shelf = shelf;
    plan.options.defers_sockets = true;
    take_t *take = take_new(&plan);
    take->known_until_us = resumption->time_us;
    hand_on_inputs(session, resumption, take->feed);
    if (!load(session, take)) {
        take_free(take);
        return false;
    }
    if (session->take != NULL) {
        retire(session);
    }
    session->take = take;
    g_clear_pointer(&session->notice, g_free);
    return true;
}

bool session_resume(session_t *session, const resumption_t *resumption) {
    if (session->fixed != NULL) {
        session_tell(session, "It cannot be run again: %s.", session->fixed);
        return false;
    }
    return run_again(session, resumption, session->plan.options.shelf);
}

/* The sockets of the earlier take are gone. */
static void close_old_sockets(take_t *take) {
    const GArray *inputs = journal_inputs(take->journal);
    for (guint i = 0, count = inputs->len; i < count; i++) {
        input_t input = g_array_index(inputs, stamped_input_t, i).input;
        if (input.kind == INPUT_TCP_CONNECT || input.kind == INPUT_TCP_ANSWER) {
            scenario_input(
                take->scenario,
                &(input_t){.kind = INPUT_TCP_CLOSE, .device = NO_DEVICE, .number = input.number});
        }
    }
}

static void tell_of_reload(session_t *session) {
    const take_t *take = session->take;
    const char *failure = scenario_outcome(take->scenario)->message;
    g_autoptr(GString) news = g_string_new(NULL);
    g_string_printf(news, "reloaded at %.3f s", (double)take->world->now_us / US_PER_S);
    if (feed_misfits(take->feed) > 0) {
        g_string_append_printf(news,
                               "; %u inputs were left out, since their device, part or key is gone",
                               feed_misfits(take->feed));
    }
    if (failure != NULL) {
        g_string_append_printf(news, ", where it now fails:\n%s", failure);
    }
    session_tell(session, "%s", news->str);
    complain("%s", news->str);
}

static void catch_up_until(session_t *session, gint64 deadline_us) {
    take_t *take = session->take;
    while (take_step(take, take->known_until_us)) {
        if (g_get_monotonic_time() > deadline_us) {
            session_tell(session, "Running it again: %.0f %%",
                         100.0 * (double)take->world->now_us / (double)take->known_until_us);
            return;
        }
    }
    if (session->plan.options.bridge->gateway != NULL) {
        close_old_sockets(take);
        scenario_open_sockets(take->scenario);
    }
    /* Only now, so that a recording is never replaced by a part of itself. */
    g_autoptr(GError) error = NULL;
    if (!begin_recording(session, &error)) {
        complain("%s", error->message);
    }
    g_clear_pointer(&session->notice, g_free);
    show(session, take->history);
    drop_earlier(session);
    if (session->is_reloading) {
        session->is_reloading = false;
        tell_of_reload(session);
    }
}

void session_catch_up(session_t *session) {
    catch_up_until(session, G_MAXINT64);
}

static void reload(session_t *session) {
    if (session->fixed != NULL) {
        session_tell(session, "A file has changed, but it cannot be run again: %s.",
                     session->fixed);
        complain("%s", session->notice);
        return;
    }
    const take_t *take = session->take;
    resumption_t same = {.time_us = MAX(take->world->now_us, take->known_until_us),
                         .keeps_later_inputs = true};
    shelf_t *shelf = shelf_new();
    if (run_again(session, &same, shelf)) {
        session->is_reloading = true;
        shelf_free(session->plan.options.shelf);
        session->plan.options.shelf = shelf;
    } else {
        shelf_free(shelf);
    }
}

bool session_attend(session_t *session) {
    bool has_news = session->take != NULL && watch_has_news(session->watch);
    if (has_news) {
        reload(session);
    }
    if (session->take != NULL && session->earlier != NULL) {
        catch_up_until(session, g_get_monotonic_time() + CATCHING_UP_US);
        return true;
    }
    if (session->notice != NULL && session->notice_end_us != 0 &&
        g_get_monotonic_time() > session->notice_end_us) {
        g_clear_pointer(&session->notice, g_free);
        return true;
    }
    return has_news;
}

/* ---- Opening and closing */

bool session_open(session_t *session, take_t *take, journal_t *recording, gint64 since_us,
                  GError **error) {
    g_autofree char *stem = files_stem(session->plan.options.path);
    session->take = take;
    session->earlier = recording != NULL ? history_new(recording) : NULL;
    session->watch = watch_new();
    session->host = (ui_host_t){.title = g_utf8_make_valid(stem, -1),
                                .is_live = take != NULL && scenario_is_live(take->scenario)};
    show(session, take != NULL ? take->history : session->earlier);
    if (take != NULL && session->plan.options.has_windows) {
        watch_add(session->watch, take->scenario, since_us);
    }
    return take == NULL || begin_recording(session, error);
}

void session_close(session_t *session) {
    g_clear_pointer(&session->take, take_free);
    drop_earlier(session);
    g_clear_pointer(&session->watch, watch_free);
    g_free((char *)session->host.title);
    g_free(session->notice);
    g_free(session->written_path);
}
