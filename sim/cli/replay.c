/* hexbench replay */
#include "command.h"
#include "recordings.h"
#include "rerun.h"
#include "session_windows.h"
#include "targets.h"
#include "world_options.h"

#include "base/duration.h"
#include "base/files.h"
#include "base/nearest.h"
#include "base/shipped.h"
#include "record/export.h"

#include <inttypes.h>
#include <string.h>

static struct {
    world_options_t world;
    char *at, *screenshot, *resume, *deliver, *record;
    gboolean headless, only_show, trace, same_inputs, frame_rate;
} given;

static const GOptionEntry OPTIONS[] = {
    FLAG_OPTION("headless", given.headless, "no windows: print the logs"),
    FLAG_OPTION("trace", given.trace, "print every event, not only the logs"),
    FLAG_OPTION("only-show", given.only_show, "do not run the scenario again"),
    VALUE_OPTION("at", given.at, "show this instant", "TIME"),
    VALUE_OPTION("screenshot", given.screenshot, "draw the windows; needs no display", "FILE.png"),
    VALUE_OPTION("resume", given.resume, "play on from there, without the later inputs", "TIME"),
    FLAG_OPTION("same-inputs", given.same_inputs, "resume with the later inputs too"),
    VALUE_OPTION("deliver", given.deliver, "run it again with that packet not lost",
                 "FROM,NUMBER,TO"),
    VALUE_OPTION("record", given.record, "write the recording of what is resumed here", "FILE"),
    VALUE_OPTION("with-faults", given.world.fault_list, "the list that the run had", "FILE"),
    VALUE_OPTION("debug", given.world.debugged, "run that device under gdb", "DEVICE"),
    FLAG_OPTION("sanitize", given.world.sanitize, "build firmware with ASan and UBSan"),
    {"on", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.world.places,
     "run its firmware there, even if it was on a board", "[DEVICE=]ENGINE"},
    FLAG_OPTION("frame-rate", given.frame_rate, "print the windows' frame rate at the end"),
    {0},
};

typedef struct {
    journal_t *recording;
    facts_t facts;
    char *path;            /* of the scenario */
    const char *why_fixed; /* NULL if that is at hand */
    uint64_t at_us;
    resumption_t resumption;
} replay_t;

static bool resumes(void) {
    return given.resume != NULL || given.deliver != NULL;
}

static bool find_scenario(replay_t *replay, const char *word, GError **error) {
    const facts_t *facts = &replay->facts;
    if (word != NULL) {
        replay->path = targets_find(word, error);
    } else if (facts->shipped != NULL) {
        replay->path = shipped_scenario(facts->shipped);
    } else if (facts->is_from_here && g_file_test(facts->options.path, G_FILE_TEST_EXISTS)) {
        replay->path = g_strdup(facts->options.path);
    }
    if (given.world.fault_list == NULL && facts->is_from_here &&
        facts->options.fault_list != NULL &&
        g_file_test(facts->options.fault_list, G_FILE_TEST_EXISTS)) {
        given.world.fault_list = (char *)facts->options.fault_list;
    }
    if (given.only_show) {
        replay->why_fixed = "--only-show was given";
    } else if (replay->path == NULL) {
        replay->why_fixed = "its scenario is not at hand; name it after the recording";
    } else if (facts->options.fault_list != NULL && given.world.fault_list == NULL) {
        replay->why_fixed = "it had a list of faults; name that with --with-faults";
    } else if (files_has_suffix(replay->path, ".lua") != (facts->options.count == 0)) {
        return refuse_usage(error, "the recording is of %s, and %s is not",
                            facts->options.count == 0 ? "a scenario" : "bare firmware",
                            replay->path);
    }
    bool must_run = resumes() || given.world.debugged != NULL || given.world.places != NULL ||
                    given.world.sanitize;
    return *error == NULL && (replay->why_fixed == NULL || !must_run ||
                              refuse_usage(error, "it cannot be run again: %s", replay->why_fixed));
}

static bool find_loss(replay_t *replay, GError **error) {
    g_auto(GStrv) words = g_strsplit(given.deliver, ",", -1);
    uint64_t number = 0;
    if (g_strv_length(words) != 3) {
        return refuse_usage(
            error, "--deliver takes a sender, its packet's number and a receiver, as in ada,12,bo");
    }
    if (!read_number_option("deliver", words[1] + (*words[1] == '#'), 1, UINT32_MAX, &number,
                            error)) {
        return false;
    }
    narrator_t names = journal_narrator(replay->recording);
    bookmark_t bookmark = {0};
    for (event_t event; journal_next(replay->recording, &bookmark, &event);) {
        if (event.kind == EVENT_LOST && event.number == number && event.origin != NO_DEVICE &&
            event.peer != NO_DEVICE &&
            strcmp(names.name_of(replay->recording, event.origin), words[0]) == 0 &&
            strcmp(names.name_of(replay->recording, event.peer), words[2]) == 0) {
            replay->resumption.spares = input_sparing(&event, &replay->resumption.spared);
            return replay->resumption.spares ||
                   refuse_usage(error, "--deliver: " ONLY_CHANCE_IS_SPARED ", and this was: %s",
                                event.name);
        }
    }
    return refuse_usage(error, "--deliver: %s has not lost %s's #%" PRIu64, words[2], words[0],
                        number);
}

static bool read_time(const replay_t *replay, const char *name, const char *text, uint64_t *time_us,
                      GError **error) {
    uint64_t end_us = journal_end_us(replay->recording);
    return read_duration_option(name, text, time_us, error) &&
           (*time_us <= end_us || refuse_usage(error, "--%s: the recording ends at %s", name,
                                               duration_format(end_us).text));
}

static bool check_device(journal_t *recording, const char *option, const char *name,
                         GError **error) {
    nearest_t nearest = nearest_to(name != NULL ? name : "");
    for (uint32_t i = 0; name != NULL && i < journal_device_count(recording); i++) {
        nearest_offer(&nearest, journal_narrator(recording).name_of(recording, i));
    }
    return nearest.best == NULL || strcmp(nearest.best, name) == 0 ||
           refuse_usage(error, "--%s: unknown device: '%s'; did you mean '%s'?", option, name,
                        nearest.best);
}

static bool check_devices(journal_t *recording, const scenario_options_t *asked, GError **error) {
    for (uint32_t i = 0; i < asked->choice_count; i++) {
        if (asked->choices[i].engine > ENGINE_PROCESS) {
            return refuse_usage(error, "--on: a replay runs on native, chip or process");
        }
        if (!check_device(recording, "on", asked->choices[i].device, error)) {
            return false;
        }
    }
    return check_device(recording, "debug", asked->debugged, error);
}

static bool read_options(replay_t *replay, const char *scenario, scenario_options_t *asked,
                         GError **error) {
    if (!resumes() && (given.same_inputs || given.record != NULL)) {
        return refuse_usage(error, "--same-inputs and --record are for --resume and --deliver");
    }
    replay->resumption.keeps_later_inputs = given.same_inputs || given.resume == NULL;
    return check_screenshot_option(given.screenshot, error) &&
           read_time(replay, "at", given.at, &replay->at_us, error) &&
           read_time(replay, "resume", given.resume, &replay->resumption.time_us, error) &&
           (given.deliver == NULL || find_loss(replay, error)) &&
           find_scenario(replay, scenario, error) &&
           world_options_read(&given.world, asked, error) &&
           check_devices(replay->recording, asked, error);
}

/* ---- Showing it */

typedef struct {
    listener_t listener;
    narrator_t narrator;
    GString *line;
} printer_t;

static void print_event(listener_t *listener, const event_t *event) {
    printer_t *printer = OWNER_OF(listener, printer_t, listener);
    narrate_event(&printer->narrator, event, g_string_truncate(printer->line, 0));
    (void)puts(printer->line->str);
}

static void print_recording(journal_t *recording) {
    g_autoptr(GString) line = g_string_new(NULL);
    printer_t printer = {
        .listener = {.mask = given.trace ? NARRATED_EVENTS : SPOKEN_EVENTS, .hear = print_event},
        .narrator = journal_narrator(recording),
        .line = line};
    excerpt_read(&(excerpt_t){.journal = recording, .to_us = UINT64_MAX}, &printer.listener, 0);
}

static uint64_t digest_of(journal_t *recording) {
    uint64_t digest = 0;
    bookmark_t bookmark = {0};
    for (event_t event; journal_next(recording, &bookmark, &event);) {
        digest += (EVENT_BIT(event.kind) & DIGEST_EVENTS) != 0 ? digest_of_event(&event) : 0;
    }
    return digest;
}

static status_t check(replay_t *replay, rerun_t *rerun, session_t *session, GError **error) {
    bool runs_aloud = rerun->plan.options.fed != NULL || given.world.debugged != NULL;
    if (!session->plan.options.has_windows && !runs_aloud) {
        print_recording(replay->recording);
    }
    g_autoptr(GString) verdict = g_string_new(NULL);
    status_t status = STATUS_FINE;
    if (replay->why_fixed == NULL) {
        status = rerun_compare(rerun, verdict, error);
    } else {
        g_string_printf(verdict, "It was not run again: %s.", replay->why_fixed);
        if (replay->facts.failure != NULL) {
            g_string_append_printf(verdict, "\nIt failed: %s", replay->facts.failure);
        }
    }
    if (*error != NULL) {
        g_prefix_error(error, "it cannot be run again; --only-show shows it as it was.\n");
        return status;
    }
    if (session->plan.options.has_windows) {
        session_tell(session, "%s", verdict->str);
    }
    say("%s\n", verdict->str);
    if (status == STATUS_FINE && rerun->plan.options.fed == NULL) {
        say("digest %016" PRIx64 "\n", digest_of(replay->recording));
    }
    (void)fflush(stdout);
    session->host.starts_paused = given.at != NULL || rerun->parted_us > 0;
    session->host.start_us = given.at != NULL ? replay->at_us : rerun->parted_us;
    return status;
}

static bool resume(const replay_t *replay, session_t *session, GError **error) {
    uint64_t end_us = journal_end_us(replay->recording) + replay->facts.was_over;
    if (!session_resume(session, &replay->resumption)) {
        return refuse_usage(error, "%s", session->notice);
    }
    session_catch_up(session);
    if (!session->plan.options.has_windows) {
        take_advance(session->take, session->plan.cue.test != NULL ? DURATION_MAX_US : end_us);
    }
    session->host.start_us = given.at != NULL ? replay->at_us : UINT64_MAX;
    return true;
}

static status_t sum_up_resumed(session_t *session, GError **error) {
    const take_t *take = session->take;
    session_end(session, scenario_is_over(take->scenario), *error == NULL ? error : NULL);
    const outcome_t *outcome = scenario_outcome(take->scenario);
    if (outcome->message != NULL) {
        complain("%s", outcome->message);
    }
    session_name_recording(session);
    say("digest %016" PRIx64 "\n", session_digest(session));
    return status_worst(outcome->status, scenario_device_status(take->scenario));
}

/* Takes over the recording. */
static status_t show(replay_t *replay, rerun_t *rerun, GError **error) {
    session_t session = {
        .plan = rerun->plan, .record_path = given.record, .fixed = replay->why_fixed};
    session.records = session.plan.options.has_windows = !given.headless && ui_has_display();
    session.plan.keeping = KEEPS_HISTORY;
    session.plan.printed = given.trace ? NARRATED_EVENTS : SPOKEN_EVENTS;
    if (session.fixed == NULL && replay->facts.outsiders->len > 0) {
        session.fixed = "a device was on a board, a port or another machine";
    }
    session_open(&session, NULL, replay->recording, 0, error);
    session.host.opens_timeline = session.host.starts_in_past = true;
    session.host.tells_frame_rate = given.frame_rate;
    status_t status = STATUS_FINE;
    if (resumes()) {
        resume(replay, &session, error);
    } else {
        status = check(replay, rerun, &session, error);
    }
    if (*error == NULL && given.screenshot != NULL) {
        session_take_screenshot(&session, given.at != NULL ? replay->at_us : UINT64_MAX,
                                given.screenshot, error);
    } else if (*error == NULL && session.plan.options.has_windows) {
        session_play(&session, UI_UNTIL_CLOSED, error);
    }
    if (session.take != NULL) {
        status = sum_up_resumed(&session, error);
    }
    session_close(&session);
    shelf_free(session.plan.options.shelf);
    return status;
}

static status_t replay(char **words, GError **error) {
    status_t status = STATUS_FINE;
    if (g_strv_length(words) > 2) {
        refuse_usage(error, "replay takes a recording, and perhaps its scenario");
        return STATUS_BAD_INPUT;
    }
    replay_t replay = {.recording = recording_open(words[0], &status, error)};
    if (replay.recording == NULL) {
        return STATUS_BAD_INPUT;
    }
    facts_read(replay.recording, &replay.facts);
    given.headless |= given.screenshot != NULL;
    scenario_options_t asked = {0};
    if (read_options(&replay, words[0] != NULL ? words[1] : NULL, &asked, error)) {
        asked.path = replay.path != NULL ? replay.path : replay.facts.options.path;
        asked.shelf = shelf_new();
        rerun_t rerun;
        rerun_open(&rerun, replay.recording, &replay.facts, &asked);
        status = status_worst(status, show(&replay, &rerun, error));
        rerun_close(&rerun);
    } else {
        journal_free(replay.recording);
    }
    bridge_close(&given.world.bridge);
    facts_clear(&replay.facts);
    g_free(replay.path);
    return status;
}

const command_t REPLAY_COMMAND = {
    .name = "replay",
    .arguments = "[FILE [SCENARIO]] [OPTIONS]",
    .summary = "show a recording, or the latest, and check it against a new run",
    .options = OPTIONS,
    .examples = "  hexbench replay\n"
                "  hexbench replay bug.hexrec game.lua --headless\n"
                "  hexbench replay bug.hexrec --at 12.5s --screenshot bug.png\n"
                "  hexbench replay bug.hexrec --deliver ada,12,bo\n"
                "  hexbench replay bug.hexrec --debug bo\n",
    .run = replay,
};
