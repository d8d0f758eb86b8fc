/* hexbench run */
#include "bare_options.h"
#include "command.h"
#include "fault_file.h"
#include "output_file.h"
#include "recordings.h"
#include "session_windows.h"
#include "targets.h"
#include "world_options.h"

#include "base/duration.h"
#include "base/files.h"
#include "compile/sketch.h"

#include <inttypes.h>

#define DEFAULT_HEADLESS_US (60 * US_PER_S)
#define LONGEST_DEMO_US (3600 * US_PER_S)

static struct {
    world_options_t world;
    bare_options_t bare;
    char *length, *screenshot, *test, *saved_faults, *record;
    gboolean headless, demo, trace, frame_rate, timeline, random_inputs;
} given;

static const GOptionEntry OPTIONS[] = {
    FLAG_OPTION("headless", given.headless, "no windows, and as fast as it can"),
    VALUE_OPTION("for", given.length, "stop at this virtual time (headless: 60s)", "TIME"),
    BARE_OPTIONS(given.bare),
    VALUE_OPTION("relay", given.bare.relay, "join a real tile to them, through a relay tile",
                 "PORT"),
    FLAG_OPTION("demo", given.demo, "let the scenario's demo play, and end with it"),
    VALUE_OPTION("test", given.test, "watch this one of the scenario's tests", "NAME"),
    FLAG_OPTION("trace", given.trace, "print every event, not only the logs"),
    VALUE_OPTION("screenshot", given.screenshot, "draw the windows at the end; needs no display",
                 "FILE.png"),
    VALUE_OPTION("save-faults", given.saved_faults, "write every loss, delay and other fault",
                 "FILE"),
    VALUE_OPTION("record", given.record, "write the recording here", "FILE"),
    FLAG_OPTION("timeline", given.timeline, "open the timeline too"),
    FLAG_OPTION("random-inputs", given.random_inputs,
                "press keys, cut links and switch power at random"),
    FLAG_OPTION("frame-rate", given.frame_rate, "print the windows' frame rate at the end"),
    WORLD_OPTIONS(given.world),
    {0},
};

static bool start(take_t *take, GError **error) {
    scenario_t *scenario = take->scenario;
    if (!scenario_load(scenario) ||
        !world_options_check_devices(&given.world, take->world, error) ||
        !world_options_check_bench(&given.world, error)) {
        return false;
    }
    if (!given.headless && !take->plan.options.has_windows && given.length == NULL &&
        given.test == NULL) {
        take->plan.cue.demo |= scenario_has_demo(scenario);
    }
    return take_start(take, error);
}

static uint64_t default_length_us(const take_plan_t *plan) {
    if (plan->options.has_windows) {
        return UI_UNTIL_CLOSED;
    }
    if (plan->cue.test != NULL) {
        return DURATION_MAX_US;
    }
    return plan->cue.demo ? LONGEST_DEMO_US : DEFAULT_HEADLESS_US;
}

static const char *why_fixed(const scenario_t *scenario) {
    if (scenario_is_live(scenario)) {
        return "a live device cannot go back in time";
    }
    return scenario_outsiders(scenario)->len > 0 ? "a device is on a board or another machine"
                                                 : NULL;
}

static bool play(session_t *session, uint64_t length_us, GError **error) {
    length_us = given.length != NULL ? length_us : default_length_us(&session->plan);
    session->host.tells_frame_rate = given.frame_rate;
    session->host.opens_timeline = given.timeline;
    if (!session->plan.options.has_windows) {
        take_advance(session->take, length_us);
    } else if (!session_play(session, length_us, error)) {
        return false;
    }
    const take_t *take = session->take;
    bool drawn = given.screenshot == NULL ||
                 session_take_screenshot(session, take->world->now_us, given.screenshot, error);
    /* Closing the windows early is no failure of the scenario. */
    bool is_finished =
        scenario_is_over(take->scenario) || take->world->now_us >= MIN(length_us, DURATION_MAX_US);
    session_end(session, is_finished, drawn ? error : NULL);
    return drawn;
}

static bool has_few_devices(const scenario_options_t *options) {
    scenario_t *trial = scenario_new(&(scenario_options_t){.path = options->path,
                                                           .choices = &ALL_NATIVE,
                                                           .choice_count = 1,
                                                           .seed = options->seed,
                                                           .shelf = options->shelf,
                                                           .count = options->count,
                                                           .board = options->board});
    bool few = scenario_load(trial) && scenario_world(trial)->devices->len <= FEW_DEVICES;
    scenario_free(trial);
    return few;
}

static take_plan_t make_plan(const scenario_options_t *given_options) {
    bridge_t *bridge = &given.world.bridge;
    take_plan_t plan = {.options = *given_options,
                        .cue = {given.test, given.demo},
                        .printed = given.trace ? NARRATED_EVENTS : SPOKEN_EVENTS,
                        .has_digest = true,
                        .has_random_inputs = given.random_inputs};
    scenario_options_t *options = &plan.options;
    options->shelf = shelf_new();
    options->has_windows = !given.headless && ui_has_display();
    /* So that no firmware can take the windows down. On the chip engine none can. */
    options->prefers_processes |=
        options->has_windows && !is_sketch(options->path) && has_few_devices(options);
    if (options->has_windows && bridge->gateway == NULL && given.world.accepted == NULL &&
        given.test == NULL) {
        bridge->gateway = gateway_new(tell_user);
        gateway_accept_on_loopback(bridge->gateway);
    }
    if (options->has_windows || given.screenshot != NULL) {
        plan.keeping = KEEPS_HISTORY;
    } else if (given.record != NULL || options_reach_outside(options)) {
        plan.keeping = KEEPS_LITTLE;
    } else if (given.test != NULL) {
        plan.keeping = KEEPS_JOURNAL;
    }
    return plan;
}

static status_t report(session_t *session, bool played) {
    const take_t *take = session->take;
    const outcome_t *outcome = scenario_outcome(take->scenario);
    if (outcome->message != NULL) {
        complain("%s", outcome->message);
    }
    if (played && given.test != NULL && outcome->status != STATUS_FINE && !session->records &&
        given.record == NULL) {
        session->written_path = recording_keep(take->journal, session->plan.options.path);
    }
    session_name_recording(session);
    played &= outcome->status != STATUS_BAD_INPUT;
    if (played && !given.headless && !session->plan.options.has_windows &&
        given.screenshot == NULL) {
        complain(
            "there is no display, so this ran in the terminal. For the windows, run the same\n"
            "command on a desktop or through 'ssh -X'; for a picture, add --screenshot FILE.png.");
    }
    if (played) {
        g_autoptr(GString) usage = g_string_new(NULL);
        shelf_append_usage(session->plan.options.shelf, usage);
        say("%sdigest %016" PRIx64 "\n", usage->str, session_digest(session));
    }
    return status_worst(outcome->is_skipped ? STATUS_BAD_INPUT : outcome->status,
                        scenario_device_status(take->scenario));
}

static status_t run_scenario(const scenario_options_t *options, uint64_t length_us, FILE *faults,
                             GError **error) {
    gint64 since_us = g_get_real_time();
    session_t session = {.plan = make_plan(options), .record_path = given.record};
    session.records =
        session.plan.options.has_windows || options_reach_outside(&session.plan.options);
    session.take = take_new(&session.plan);
    fault_file_t fault_writer;
    if (faults != NULL) {
        fault_file_begin(&fault_writer, session.take->scenario, faults);
    }
    bool played = start(session.take, error);
    session.plan.cue = session.take->plan.cue;
    session.fixed =
        faults != NULL ? "--save-faults writes one run" : why_fixed(session.take->scenario);
    played = played && session_open(&session, session.take, NULL, since_us, error) &&
             play(&session, length_us, error);
    if (faults != NULL) {
        fault_file_end(&fault_writer);
    }
    status_t status = report(&session, played);
    session_close(&session);
    bridge_close(&given.world.bridge);
    shelf_free(session.plan.options.shelf);
    return status;
}

static bool read_options(scenario_options_t *options, uint64_t *length_us, GError **error) {
    given.world.relay = given.bare.relay;
    if (!check_screenshot_option(given.screenshot, error)) {
        return false;
    }
    if (given.demo && given.test != NULL) {
        return refuse_usage(error, "choose one of --demo and --test");
    }
    return bare_options_read(&given.bare, options, error) &&
           read_duration_option("for", given.length, length_us, error) &&
           world_options_read(&given.world, options, error);
}

static status_t run(char **words, GError **error) {
    if (g_strv_length(words) != 1) {
        refuse_usage(error, "run takes one scenario or firmware, as in 'hexbench run duel'");
        return STATUS_BAD_INPUT;
    }
    g_autofree char *path = targets_find(words[0], error);
    scenario_options_t options = {.path = path,
                                  .shown_path = words[0],
                                  .wants_devices = true,
                                  .live_remotes = given.test == NULL};
    given.world.bridge.scenario = words[0];
    uint64_t length_us = 0;
    if (path == NULL || !read_options(&options, &length_us, error)) {
        return status_of_error(*error);
    }
    FILE *faults = NULL;
    if (given.saved_faults != NULL) {
        if (given.world.fault_list != NULL &&
            files_are_same(given.saved_faults, given.world.fault_list)) {
            refuse_usage(error, "--save-faults would replace the file that --with-faults reads");
            return STATUS_BAD_INPUT;
        }
        if ((faults = output_file_open(given.saved_faults, FAULT_FILE_START, error)) == NULL) {
            return STATUS_BAD_INPUT;
        }
    }
    status_t status = run_scenario(&options, length_us, faults, error);
    if (faults != NULL) {
        output_file_close(faults, given.saved_faults, *error == NULL ? error : NULL);
    }
    return status;
}

const command_t RUN_COMMAND = {
    .name = "run",
    .arguments = "NAME | FILE.lua | SKETCH | FIRMWARE [OPTIONS]",
    .summary = "play a scenario, an Arduino or Blinks sketch, or a .c file or folder of firmware",
    .options = OPTIONS,
    .examples = "  hexbench run duel\n"
                "  hexbench run duel --headless --demo --seed 7\n"
                "  hexbench run duel --headless --for 20s --screenshot duel.png\n"
                "  hexbench run Game.ino --tiles 12\n"
                "  hexbench run wand.ino --board esp32 --count 2\n"
                "  hexbench run game.c --count 3 --board esp8266\n",
    .run = run,
};
