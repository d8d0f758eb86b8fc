/* hexbench run */
#include "command.h"
#include "fault_file.h"
#include "output_file.h"
#include "targets.h"

#include "base/duration.h"
#include "base/files.h"
#include "base/nearest.h"
#include "compile/sketch.h"
#include "ui/ui.h"
#include "world/digest.h"
#include "world/trace_order.h"

#include <inttypes.h>
#include <string.h>

#define USUAL_TILES 6U
#define LIVE_STEP_US (50 * US_PER_MS)
#define DEFAULT_HEADLESS_US (60 * US_PER_S)
#define LONGEST_DEMO_US (3600 * US_PER_S)

static struct {
    world_options_t world;
    char *count, *tiles, *blinklib, *relay, *board, *length, *screenshot, *test, *saved_faults;
    gboolean headless, demo, trace, frame_rate;
} given;

static const GOptionEntry OPTIONS[] = {
    FLAG_OPTION("headless", given.headless, "no windows, and as fast as it can"),
    VALUE_OPTION("for", given.length, "stop at this virtual time (headless: 60s)", "TIME"),
    VALUE_OPTION("count", given.count, "copies of a firmware, linked by radio (default 1)", "N"),
    VALUE_OPTION("board", given.board, "the board of a firmware (default esp32)", "BOARD"),
    VALUE_OPTION("tiles", given.tiles, "a cluster of tiles that run a sketch (default 6)", "N"),
    VALUE_OPTION("blinklib", given.blinklib, "the library of a sketch", "official|fork"),
    VALUE_OPTION("relay", given.relay, "join a real tile to them, through a relay tile", "PORT"),
    FLAG_OPTION("demo", given.demo, "let the scenario's demo play, and end with it"),
    VALUE_OPTION("test", given.test, "watch this one of the scenario's tests", "NAME"),
    FLAG_OPTION("trace", given.trace, "print every event, not only the logs"),
    VALUE_OPTION("screenshot", given.screenshot, "draw the windows at the end; needs no display",
                 "FILE.png"),
    VALUE_OPTION("save-faults", given.saved_faults, "write every loss, delay and other fault",
                 "FILE"),
    FLAG_OPTION("frame-rate", given.frame_rate, "print the windows' frame rate at the end"),
    WORLD_OPTIONS(given.world),
    {0},
};

typedef struct {
    scenario_t *scenario;
    world_t *world;
    narrator_t narrator;
    listener_t printer;
    GString *line;
    digest_t digest;
    view_t *view; /* NULL unless something is drawn */
    trace_order_t *print_order, *view_order;
    bool windowed;
} run_t;

static void print_event(listener_t *listener, const event_t *event) {
    run_t *run = OWNER_OF(listener, run_t, printer);
    narrate_event(&run->narrator, event, g_string_truncate(run->line, 0));
    (void)puts(run->line->str);
}

static void release_events(const run_t *run, uint64_t time_us) {
    trace_order_release(run->print_order, time_us);
    if (run->view != NULL) {
        trace_order_release(run->view_order, time_us);
    }
}

static uint64_t advance(void *context, uint64_t until_us) {
    const run_t *run = context;
    scenario_advance(run->scenario, until_us);
    release_events(run, scenario_is_over(run->scenario) ? UINT64_MAX : run->world->now_us);
    (void)fflush(stdout);
    return run->world->now_us;
}

static void take_input(void *context, const input_t *input) {
    scenario_input(((run_t *)context)->scenario, input);
}

static void inspect(void *context, uint32_t device) {
    scenario_show_variables(((run_t *)context)->scenario, device);
}

static const char *ending(void *context) {
    const scenario_t *scenario = ((const run_t *)context)->scenario;
    if (!scenario_is_over(scenario)) {
        return NULL;
    }
    const char *failure = scenario_outcome(scenario)->message;
    const char *success = given.test != NULL ? "The test has passed." : "The demo has ended.";
    return failure != NULL ? failure : success;
}

static const char *invitation(void *context) {
    return scenario_invitation(((const run_t *)context)->scenario);
}

static bool start_test(scenario_t *scenario, GError **error) {
    nearest_t nearest = nearest_to(given.test);
    for (uint32_t i = 0; i < scenario_test_count(scenario); i++) {
        if (strcmp(scenario_test_name(scenario, i), given.test) == 0) {
            scenario_start_test(scenario, i);
            return true;
        }
        nearest_offer(&nearest, scenario_test_name(scenario, i));
    }
    return nearest.best == NULL ? refuse_usage(error, "--test: the scenario has no tests")
                                : refuse_usage(error, "unknown test '%s'; did you mean '%s'?",
                                               given.test, nearest.best);
}

static bool start(run_t *run, GError **error) {
    scenario_t *scenario = run->scenario;
    if (!scenario_load(scenario) || !world_options_check_devices(&given.world, run->world, error) ||
        !world_options_check_bench(&given.world, error)) {
        return false;
    }
    if (given.test != NULL) {
        return start_test(scenario, error);
    }
    if (given.demo && !scenario_has_demo(scenario)) {
        return refuse_usage(error, "--demo: the scenario has no demo()");
    }
    if (!given.headless && !run->windowed && given.length == NULL) {
        given.demo = scenario_has_demo(scenario);
    }
    scenario_start_play(scenario, given.demo);
    return true;
}

static uint64_t default_length_us(const run_t *run) {
    if (run->windowed) {
        return UI_UNTIL_CLOSED;
    }
    if (given.test != NULL) {
        return DURATION_MAX_US;
    }
    return given.demo ? LONGEST_DEMO_US : DEFAULT_HEADLESS_US;
}

static bool take_screenshot(const ui_host_t *host, uint64_t now_us, GError **error) {
    FILE *file = output_file_open(given.screenshot, NULL, error);
    if (file == NULL) {
        return false;
    }
    bool drawn = ui_screenshot(host, now_us, file, error);
    return output_file_close(file, given.screenshot, drawn ? error : NULL) && drawn;
}

static bool play(run_t *run, const char *title, uint64_t length_us, GError **error) {
    const ui_host_t host = {.title = title,
                            .view = run->view,
                            .decoder = run->narrator.decoder,
                            .context = run,
                            .advance = advance,
                            .input = take_input,
                            .ending = ending,
                            .notice = invitation,
                            .inspect = inspect,
                            .tells_frame_rate = given.frame_rate,
                            .is_live = scenario_is_live(run->scenario)};
    length_us = given.length != NULL ? length_us : default_length_us(run);
    if (!run->windowed) {
        /* Live or on a board, in steps, so that lines are printed as they happen. */
        bool is_slow = host.is_live || scenario_has_boards(run->scenario);
        while (advance(run, is_slow ? MIN(length_us, run->world->now_us + LIVE_STEP_US)
                                    : length_us) < MIN(length_us, DURATION_MAX_US) &&
               !scenario_is_over(run->scenario)) {
        }
    } else if (!ui_play(&host, length_us, error)) {
        return false;
    }
    scenario_sum_up(run->scenario);
    release_events(run, UINT64_MAX);
    bool drawn = given.screenshot == NULL || take_screenshot(&host, run->world->now_us, error);
    /* Closing the windows early is no failure of the scenario. */
    if (scenario_is_over(run->scenario) || run->world->now_us >= MIN(length_us, DURATION_MAX_US)) {
        scenario_finish(run->scenario);
    }
    return drawn;
}

static void attach_listeners(run_t *run) {
    const event_mask_t spoken = EVENT_BIT(EVENT_LOG) | EVENT_BIT(EVENT_NOTE) |
                                EVENT_BIT(EVENT_CRASH) | EVENT_BIT(EVENT_TROUBLE) |
                                EVENT_BIT(EVENT_BOARD);
    run->printer =
        (listener_t){.mask = given.trace ? NARRATED_EVENTS : spoken, .hear = print_event};
    run->print_order = trace_order_new(run->world, &run->printer);
    digest_attach(&run->digest, &run->world->trace);
    if (run->windowed || given.screenshot != NULL) {
        run->view = view_new();
        run->view_order = trace_order_new(run->world, &run->view->listener);
    }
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

static status_t run_scenario(scenario_options_t *options, uint64_t length_us, FILE *faults,
                             GError **error) {
    bool windowed = !given.headless && ui_has_display();
    /* So that no firmware can take the windows down. On the chip engine none can. */
    options->prefers_processes |= windowed && !is_sketch(options->path) && has_few_devices(options);
    options->has_windows = windowed;
    if (windowed && options->bridge->gateway == NULL && given.world.accepted == NULL &&
        given.test == NULL) {
        options->bridge->gateway = gateway_new(tell_user);
        gateway_accept_on_loopback(options->bridge->gateway);
    }
    run_t run = {
        .scenario = scenario_new(options), .line = g_string_new(NULL), .windowed = windowed};
    run.world = scenario_world(run.scenario);
    run.narrator = scenario_narrator(run.scenario);
    attach_listeners(&run);
    fault_file_t fault_writer;
    if (faults != NULL) {
        fault_file_begin(&fault_writer, run.world, faults);
    }
    g_autofree char *title = files_stem(options->path);
    bool played = start(&run, error) && play(&run, title, length_us, error);
    if (faults != NULL) {
        fault_file_end(&fault_writer);
    }
    const outcome_t *outcome = scenario_outcome(run.scenario);
    if (outcome->message != NULL) {
        complain("%s", outcome->message);
    }
    if (played && outcome->status != STATUS_BAD_INPUT && !given.headless && !run.windowed &&
        given.screenshot == NULL) {
        complain(
            "there is no display, so this ran in the terminal. For the windows, run the same\n"
            "command on a desktop or through 'ssh -X'; for a picture, add --screenshot FILE.png.");
    }
    if (played && outcome->status != STATUS_BAD_INPUT) {
        shelf_append_usage(options->shelf, g_string_truncate(run.line, 0));
        say("%sdigest %016" PRIx64 "\n", run.line->str, run.digest.value);
    }
    status_t status = status_worst(outcome->is_skipped ? STATUS_BAD_INPUT : outcome->status,
                                   scenario_device_status(run.scenario));
    scenario_free(run.scenario);
    trace_order_free(run.print_order);
    g_clear_pointer(&run.view_order, trace_order_free);
    g_clear_pointer(&run.view, view_free);
    g_string_free(run.line, TRUE);
    return status;
}

static bool read_options(scenario_options_t *options, uint64_t *length_us, GError **error) {
    bool is_firmware = !files_has_suffix(options->path, ".lua");
    bool is_tiles = is_firmware && is_sketch(options->path);
    uint64_t count = is_tiles ? USUAL_TILES : is_firmware;
    g_autofree char *inner = is_firmware && !is_tiles ? sketch_find_inside(options->path) : NULL;
    if (inner != NULL) {
        return refuse_usage(error, "%s has no .ino or .c file; did you mean '%s'?", options->path,
                            inner);
    }
    if (given.tiles != NULL && given.count != NULL) {
        return refuse_usage(error, "choose one of --count and --tiles");
    }
    if (!is_tiles && (given.tiles != NULL || given.blinklib != NULL || given.relay != NULL)) {
        return refuse_usage(
            error,
            "--tiles, --blinklib and --relay are for a Blinks sketch: an .ino file, or its folder");
    }
    if (is_tiles && given.board != NULL && g_ascii_strcasecmp(given.board, "blink") != 0) {
        return refuse_usage(error, "a sketch runs on the board blink, as a tile; other Arduino "
                                   "sketches are not supported");
    }
    options->blinklib = given.blinklib;
    options->has_relay = given.relay != NULL;
    given.world.relay = given.relay;
    if (!is_firmware && (given.count != NULL || given.board != NULL)) {
        return refuse_usage(
            error, "--count and --board are for firmware; a scenario names its own devices");
    }
    if (given.screenshot != NULL && !files_has_suffix(given.screenshot, ".png")) {
        return refuse_usage(error, "--screenshot takes a file that ends in .png, not '%s'",
                            given.screenshot);
    }
    if (given.demo && given.test != NULL) {
        return refuse_usage(error, "choose one of --demo and --test");
    }
    bool read = read_number_option("count", given.count, 1, WORLD_MAX_DEVICES, &count, error) &&
                read_number_option("tiles", given.tiles, 1, MOST_TILES, &count, error) &&
                read_duration_option("for", given.length, length_us, error) &&
                world_options_read(&given.world, options, error);
    options->count = (uint32_t)count;
    options->board = given.board;
    return read;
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
    options.shelf = shelf_new();
    status_t status = run_scenario(&options, length_us, faults, error);
    bridge_close(&given.world.bridge);
    shelf_free(options.shelf);
    if (faults != NULL) {
        output_file_close(faults, given.saved_faults, *error == NULL ? error : NULL);
    }
    return status;
}

const command_t RUN_COMMAND = {
    .name = "run",
    .arguments = "NAME | FILE.lua | SKETCH | FIRMWARE [OPTIONS]",
    .summary = "play a scenario, a Blinks sketch, or a .c file or folder of firmware",
    .options = OPTIONS,
    .examples = "  hexbench run duel\n"
                "  hexbench run duel --headless --demo --seed 7\n"
                "  hexbench run duel --headless --for 20s --screenshot duel.png\n"
                "  hexbench run Game.ino --tiles 12\n"
                "  hexbench run game.c --count 3 --board esp8266\n",
    .run = run,
};
