#include "trial.h"

#include "recordings.h"
#include "take.h"
#include "terminal.h"
#include "world_options.h"

#include "base/duration.h"
#include "base/text.h"
#include "record/folder.h"

#include <inttypes.h>
#include <string.h>

#define TRACE_STEP_US (10 * US_PER_S)
#define ENDLESS_TEST_US 2000000 /* of real time, for which one that never ends is recorded */

enum {
    MOST_PRINTED_BYTES = 1024 * 1024,
    MOST_TRACE_BYTES = 256 * 1024 * 1024,
};

static void keep_printed(listener_t *listener, const event_t *event) {
    trial_t *trial = OWNER_OF(listener, trial_t, printer);
    if (event->kind == EVENT_BOARD) {
        g_string_append_printf(trial->boards, "%s is the %.*s\n",
                               world_device(scenario_world(trial->scenario), event->device)->name,
                               (int)event->size, (const char *)event->data);
    } else if (trial->printed->len < MOST_PRINTED_BYTES) {
        narrator_t narrator = scenario_narrator(trial->scenario);
        narrate_event(&narrator, event, g_string_append(trial->printed, "      "));
        g_string_append(trial->printed,
                        trial->printed->len < MOST_PRINTED_BYTES ? "\n" : "\n      (and more)\n");
    }
}

static void write_event(listener_t *listener, const event_t *event) {
    trial_t *trial = OWNER_OF(listener, trial_t, writer);
    if (ftell(trial->wishes.trace_file) < MOST_TRACE_BYTES) {
        narrator_t narrator = scenario_narrator(trial->scenario);
        narrate_event(&narrator, event, g_string_truncate(trial->line, 0));
        (void)fprintf(trial->wishes.trace_file, "%s\n", trial->line->str);
    }
}

/* A second run would take long, debug, report or count everything twice, or not be the same. */
static bool runs_once(const scenario_options_t *options) {
    return options->debugged != NULL || instruments_any(&options->instruments) ||
           options_reach_outside(options);
}

bool trial_load(trial_t *trial, const scenario_options_t *options, const trial_wishes_t *wishes,
                uint32_t number) {
    *trial = (trial_t){
        .options = options,
        .wishes = *wishes,
        .number = number,
        .started_us = g_get_monotonic_time(),
        .scenario = scenario_new(options),
        .printer = {.mask = EVENT_BIT(EVENT_NOTE) | EVENT_BIT(EVENT_BOARD), .hear = keep_printed},
        .writer = {.mask = NARRATED_EVENTS, .hear = write_event},
        .printed = g_string_new(NULL),
        .boards = g_string_new(NULL),
        .line = g_string_new(NULL),
    };
    world_t *world = scenario_world(trial->scenario);
    trace_attach(&world->trace, &trial->printer);
    if (wishes->digest) {
        digest_attach(&trial->digest, &world->trace);
    }
    if (wishes->compare && number != NO_TEST) {
        comparison_begin(&trial->comparison, options, number, &world->trace);
    }
    if (wishes->trace_file != NULL) {
        trial->order = trace_order_new(world, &trial->writer);
    }
    if (runs_once(options)) {
        last_events_listen(&trial->last_events, &world->trace, 0);
        trial->journal = journal_begin(world, scenario_narrator(trial->scenario).decoder,
                                       FOLDER_LARGEST_FILE_BYTES);
    }
    return scenario_load(trial->scenario);
}

void trial_close(trial_t *trial) {
    g_clear_pointer(&trial->journal, journal_free);
    scenario_free(trial->scenario);
    g_clear_pointer(&trial->order, trace_order_free);
    comparison_end(&trial->comparison);
    last_events_forget(&trial->last_events);
    g_string_free(trial->printed, TRUE);
    g_string_free(trial->boards, TRUE);
    g_string_free(trial->line, TRUE);
}

static void append_command(const trial_t *trial, const char *command, const char *option,
                           GString *out) {
    const scenario_options_t *options = trial->options;
    g_string_append_printf(out, "hexbench %s %s", command, options->path[0] == '-' ? "./" : "");
    text_append_shell_word(out, options->path);
    g_string_append_printf(out, " --seed %" PRIu64 " %s ", options->seed, option);
    text_append_shell_word(out, scenario_test_name(trial->scenario, trial->number));
    if (options->fault_list != NULL) {
        text_append_shell_word(g_string_append(out, " --with-faults "), options->fault_list);
    }
    append_places(out, options);
    for (char *const *real = trial->wishes.real; real != NULL && *real != NULL; real++) {
        text_append_shell_word(g_string_append(out, " --real "), *real);
    }
    g_string_append(out, options->live_processes ? " --clock live" : "");
    g_string_append(out, options->instruments.sanitize ? " --sanitize" : "");
    if (options->timeout_us > 0) {
        g_string_append_printf(out, " --timeout %s", duration_format(options->timeout_us).text);
    }
}

static cue_t cue_of(const trial_t *trial) {
    return (cue_t){.test = scenario_test_name(trial->scenario, trial->number)};
}

static void advance_to_the_end(const trial_t *trial) {
    scenario_t *scenario = trial->scenario;
    const world_t *world = scenario_world(scenario);
    bool is_heard = trial->order != NULL || trial->journal != NULL;
    scenario_start_test(scenario, trial->number);
    do {
        scenario_advance(scenario, is_heard ? world->now_us + TRACE_STEP_US : DURATION_MAX_US);
        if (trial->order != NULL) {
            trace_order_release(trial->order, world->now_us);
        }
        if (trial->journal != NULL) {
            journal_tick(trial->journal);
        }
    } while (!scenario_is_over(scenario) && world->now_us < DURATION_MAX_US);
    scenario_finish(scenario);
    scenario_sum_up(scenario);
    if (trial->order != NULL) {
        trace_order_release(trial->order, UINT64_MAX);
    }
}

/* Beside the file of events, if there is one. Returns the path, or NULL. */
static char *begin_recording(const trial_t *trial, journal_t *journal) {
    const char *events = trial->wishes.trace_path;
    if (events == NULL) {
        return recording_keep(journal, trial->options->path);
    }
    return recording_keep_at(
        journal,
        g_strdup_printf("%.*s" JOURNAL_SUFFIX, (int)(strrchr(events, '.') - events), events));
}

static void close_recording(journal_t *journal) {
    g_autoptr(GError) error = NULL;
    if (!journal_close_file(journal, &error)) {
        complain("%s", error->message);
    }
}

/* It fails in the same way, now with listeners. Returns the recording's path, or NULL. */
static char *run_a_second_time(const trial_t *trial, bool tells_events, GString *text) {
    const outcome_t *first = scenario_outcome(trial->scenario);
    uint64_t failed_us = scenario_world(trial->scenario)->now_us;
    take_t *take = take_new(
        &(take_plan_t){.options = *trial->options, .cue = cue_of(trial), .keeping = KEEPS_LITTLE});
    char *path = begin_recording(trial, take->journal);
    last_events_t memory;
    last_events_listen(&memory, &take->world->trace, failed_us);
    gint64 deadline_us = first->timed_out ? g_get_monotonic_time() + ENDLESS_TEST_US : G_MAXINT64;
    bool has_started = scenario_load(take->scenario) && take_start(take, NULL);
    while (has_started && take_step(take, failed_us + 1) && g_get_monotonic_time() < deadline_us) {
    }
    take_end(take, !first->timed_out);
    close_recording(take->journal);
    if (tells_events) {
        last_events_append(&memory, take->scenario, text);
    }
    if (tells_events && g_strcmp0(scenario_outcome(take->scenario)->message, first->message) != 0) {
        g_string_append(text, "\nThese are from a second run, which ended differently. Does the "
                              "firmware use an address, or memory that is not its own?");
    }
    last_events_forget(&memory);
    take_free(take);
    return path;
}

static char *keep_only_run(const trial_t *trial, bool tells_events, GString *text) {
    if (tells_events) {
        last_events_append(&trial->last_events, trial->scenario, text);
    }
    const cue_t cue = cue_of(trial);
    facts_write_end(trial->journal, trial->scenario, &cue, true);
    char *path = begin_recording(trial, trial->journal);
    close_recording(trial->journal);
    return path;
}

static status_t judge(trial_t *trial, GString *text) {
    scenario_t *scenario = trial->scenario;
    const outcome_t *outcome = scenario_outcome(scenario);
    bool differs = trial->wishes.compare && outcome->status <= STATUS_FAILED &&
                   !outcome->timed_out && !comparison_agrees(&trial->comparison, scenario, text);
    if (outcome->message != NULL) {
        g_string_append_printf(text, "%s%s", differs ? "\n" : "", outcome->message);
    }
    status_t status = differs ? STATUS_FAILED : outcome->status;
    if (status == STATUS_FINE) {
        return status;
    }
    bool tells_events = status != STATUS_BAD_INPUT && !differs;
    g_autofree char *recording =
        trial->journal != NULL
            ? keep_only_run(trial, tells_events, text)
            : run_a_second_time(
                  trial, tells_events && status == STATUS_FAILED && !outcome->timed_out, text);
    append_command(trial, "test", "--filter", g_string_append(text, "\nreplay: "));
    g_string_append(text, trial->wishes.compare ? " --compare" : "");
    if (status == STATUS_FAILED) {
        append_command(trial, "run", "--test", g_string_append(text, "\nwatch:  "));
    }
    if (recording != NULL) {
        text_append_shell_word(g_string_append(text, "\nrewind: hexbench replay "), recording);
    }
    return status;
}

result_t trial_run(trial_t *trial, const char *name) {
    const outcome_t *outcome = scenario_outcome(trial->scenario);

    GString *text = g_string_new(outcome->message);
    status_t status = outcome->status;
    if (status == STATUS_FINE) {
        advance_to_the_end(trial);
        status = judge(trial, text);
    }
    if (status != STATUS_FINE && trial->wishes.trace_file != NULL) {
        g_string_append_printf(text, "\nevents: %s", trial->wishes.trace_path);
    }
    return (result_t){
        .file = g_strdup(trial->options->path),
        .name = g_strdup(name),
        .status = status,
        .is_skipped = outcome->is_skipped,
        .report = g_string_free(text, text->len == 0),
        .boards = g_strdup(trial->boards->str),
        .seconds = (double)(g_get_monotonic_time() - trial->started_us) / G_USEC_PER_SEC,
    };
}
