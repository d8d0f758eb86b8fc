/* hexbench hunt */
#include "bare_options.h"
#include "command.h"
#include "coverage_note.h"
#include "findings.h"
#include "targets.h"
#include "world_options.h"

#include "base/duration.h"
#include "base/nearest.h"
#include "hunt/search.h"
#include "platform/workers.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define USUAL_SEEDS 1000U
#define USUAL_PLAY_US (30 * US_PER_S)
#define USUAL_FOLDER "hexbench-hunt"
#define SAVE_EVERY_US 500000
#define REDRAW_EVERY_US 200000
#define LINE_EVERY_US 10000000 /* where it is no terminal */

enum {
    MOST_JOBS = 1024,
    MOST_SHARDS = 100000,
};

static struct {
    world_options_t world;
    bare_options_t bare;
    char *seeds, *faults, *vary, *filter, *jobs, *folder, *exhaustive, *shard, *length;
    gboolean merge, random_inputs;
} given;

static const GOptionEntry OPTIONS[] = {
    VALUE_OPTION("seeds", given.seeds, "which to try (default 1..1000)", "A..B"),
    VALUE_OPTION("faults", given.faults,
                 "drop, delay, duplicate, reorder, corrupt, partition, reboot, stall, outage",
                 "LIST"),
    VALUE_OPTION("vary", given.vary, "boot, drift, wrap, timing, version (default all)", "LIST"),
    VALUE_OPTION("filter", given.filter, "only the tests with TEXT in their name", "TEXT"),
    VALUE_OPTION("exhaustive", given.exhaustive, "try every placement of up to K faults instead",
                 "K"),
    FLAG_OPTION("random-inputs", given.random_inputs,
                "play at random instead of running the tests"),
    VALUE_OPTION("for", given.length, "how long random play lasts (default 30s)", "TIME"),
    VALUE_OPTION("jobs", given.jobs, "workers (default: one a core)", "N"),
    VALUE_OPTION("out", given.folder, "for what is found (default " USUAL_FOLDER ")", "DIR"),
    VALUE_OPTION("shard", given.shard, "do only the Ith of N parts, and go on where it stopped",
                 "I/N"),
    FLAG_OPTION("merge", given.merge, "report on all the shards in DIR"),
    {"on", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.world.places,
     "search on chip instead of native", "[DEVICE=]ENGINE"},
    BARE_OPTIONS(given.bare),
    {0},
};

typedef struct {
    hunt_t hunt;
    ledger_t ledger;
    uint64_t jobs, shard, shards;
    const volatile sig_atomic_t *interruptions;
    gint64 started_us, saved_us, shown_us;
    tally_t before; /* that a shard had done already */
    GError *save_error;
} chase_t;

/* ---- Options */

static bool read_set(const char *option, const char *text, const char *const *names, int64_t *set,
                     GError **error) {
    g_auto(GStrv) words = g_strsplit_set(text != NULL ? text : "", ", ", -1);
    *set = text != NULL ? 0 : -1;
    for (char **word = words; *word != NULL; word++) {
        unsigned chosen = nearest_among(*word, names);
        if (g_ascii_strcasecmp(*word, names[chosen]) == 0) {
            *set |= INT64_C(1) << chosen;
        } else if (**word != '\0' && g_ascii_strcasecmp(*word, "none") != 0) {
            return refuse_usage(error, "--%s has no '%s'; did you mean '%s'?", option, *word,
                                names[chosen]);
        }
    }
    return true;
}

static bool read_pair(const char *text, const char *between, uint64_t *first, uint64_t *second) {
    g_auto(GStrv) halves = g_strsplit(text, between, 2);
    return g_strv_length(halves) == 2 &&
           g_ascii_string_to_unsigned(halves[0], 10, 0, UINT64_MAX, first, NULL) &&
           g_ascii_string_to_unsigned(halves[1], 10, *first, UINT64_MAX, second, NULL);
}

static bool read_work(chase_t *chase, GError **error) {
    hunt_t *hunt = &chase->hunt;
    uint64_t exhaustive = 0;
    if (given.seeds != NULL && !read_pair(given.seeds, "..", &hunt->first_seed, &hunt->last_seed)) {
        return refuse_usage(error, "--seeds takes a first and a last, as in 1..5000, not '%s'",
                            given.seeds);
    }
    if (given.shard != NULL && (!read_pair(given.shard, "/", &chase->shard, &chase->shards) ||
                                chase->shard == 0 || chase->shards > MOST_SHARDS)) {
        return refuse_usage(
            error, "--shard takes I/N, as in 1/4: I is from 1 to N, and N at most %d", MOST_SHARDS);
    }
    if (given.shard != NULL && given.merge) {
        return refuse_usage(error, "choose one of --shard and --merge");
    }
    if (given.random_inputs && (given.filter != NULL || given.exhaustive != NULL)) {
        return refuse_usage(error, "--random-inputs runs no test, so not --filter or --exhaustive");
    }
    bool is_read =
        read_number_option("exhaustive", given.exhaustive, 1, MOST_PLACED, &exhaustive, error) &&
        read_number_option("jobs", given.jobs, 1, MOST_JOBS, &chase->jobs, error) &&
        read_duration_option("for", given.length, &hunt->play_us, error);
    hunt->exhaustive = (uint32_t)exhaustive;
    return is_read;
}

static bool read_engines(hunt_t *hunt, GError **error) {
    for (char **place = given.world.places; place != NULL && *place != NULL; place++) {
        if (board_word_is_port(*place)) {
            return refuse_usage(
                error,
                "a hunt runs on native or chip; run what it finds on a board with 'hexbench test'");
        }
    }
    if (!world_options_read(&given.world, &hunt->options, error)) {
        return false;
    }
    GArray *choices = g_array_prepend_vals(given.world.choices, &ALL_NATIVE, 1);
    hunt->options.choices = (const engine_choice_t *)(void *)choices->data;
    hunt->options.choice_count = choices->len;
    for (guint i = 0; i < choices->len; i++) {
        if (hunt->options.choices[i].engine > ENGINE_CHIP) {
            return refuse_usage(error, "a hunt runs on native or chip");
        }
    }
    return true;
}

static bool check_devices(const hunt_t *hunt, GError **error) {
    scenario_t *scenario = scenario_new(&hunt->options);
    bool is_known = !scenario_load(scenario) ||
                    world_options_check_devices(&given.world, scenario_world(scenario), error);
    scenario_free(scenario);
    return is_known;
}

/* Before a long search, and without making a folder that may stay empty. */
static bool can_write_in(const char *folder) {
    g_autofree char *path = g_canonicalize_filename(folder, NULL);
    while (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *inner = path;
        path = g_path_get_dirname(inner);
    }
    return *folder != '\0' && g_file_test(path, G_FILE_TEST_IS_DIR) && access(path, W_OK) == 0;
}

static guint count_failing_as_they_are(const hunt_t *hunt) {
    guint count = 0;
    for (guint i = 0; i < hunt->quarries->len; i++) {
        count += hunt_quarry(hunt, i)->failure != NULL;
    }
    return count;
}

static bool prepare(chase_t *chase, GError **error) {
    hunt_t *hunt = &chase->hunt;
    if (!read_work(chase, error) ||
        !read_set("faults", given.faults, FAULT_NAMES, &hunt->faults, error) ||
        !read_set("vary", given.vary, VARIATION_NAMES, &hunt->variations, error) ||
        !bare_options_read(&given.bare, &hunt->options, error) || !read_engines(hunt, error) ||
        (given.world.places != NULL && !check_devices(hunt, error)) ||
        !hunt_prepare(hunt, given.filter, given.random_inputs, error)) {
        return false;
    }
    if (given.length != NULL && hunt_quarry(hunt, 0)->number != RANDOM_PLAY) {
        return refuse_usage(error, "--for is for random play; a test has its own length");
    }
    errands_prepare(hunt);
    ledger_identify(hunt);
    if (hunt->exhaustive > 0 && errand_count(hunt) == 0 && count_failing_as_they_are(hunt) == 0) {
        return refuse_usage(error, "there is nothing to place: no packet passes before the calm on "
                                   "a link that has a packet fault in use");
    }
    if (!can_write_in(given.folder)) {
        return refuse_usage(error, "cannot write in %s; choose another folder with --out",
                            given.folder);
    }
    return errand_count(hunt) != UINT64_MAX ||
           refuse_usage(error, hunt->exhaustive > 0
                                   ? "that is over ten thousand million placements; choose fewer "
                                     "faults or a shorter test"
                                   : "those are more seeds than can be counted");
}

/* ---- Searching */

static void show_progress(chase_t *chase, bool is_last) {
    bool is_terminal = isatty(STDERR_FILENO) != 0;
    gint64 now_us = g_get_monotonic_time();
    if (!is_last && now_us - chase->shown_us < (is_terminal ? REDRAW_EVERY_US : LINE_EVERY_US)) {
        return;
    }
    chase->shown_us = now_us;
    tally_t total = ledger_total(&chase->ledger);
    uint64_t seconds = total.simulated_us / US_PER_S;
    (void)fprintf(stderr,
                  "%s%" PRIu64 " runs, %.0f a second; %" PRIu64 ":%02u:%02u simulated; %" PRIu64
                  " failed%s",
                  is_terminal ? "\r\033[K" : "", total.runs,
                  (double)(total.runs - chase->before.runs) * G_USEC_PER_SEC /
                      (double)MAX(now_us - chase->started_us, 1),
                  seconds / 3600, (unsigned)(seconds / 60 % 60), (unsigned)(seconds % 60),
                  total.failures, is_terminal && !is_last ? "" : "\n");
}

static bool save_shard(chase_t *chase) {
    chase->saved_us = g_get_monotonic_time();
    return given.shard == NULL ||
           (chase->save_error == NULL &&
            ledger_save(&chase->ledger, &chase->hunt, given.folder, &chase->save_error));
}

static bool goes_on(void *context) {
    chase_t *chase = context;
    show_progress(chase, false);
    return *chase->interruptions == 0 &&
           (g_get_monotonic_time() - chase->saved_us < SAVE_EVERY_US || save_shard(chase));
}

static bool search(chase_t *chase, GError **error) {
    const char *trouble =
        given.shard != NULL ? ledger_resume(&chase->ledger, &chase->hunt, given.folder) : NULL;
    if (trouble != NULL) {
        complain("shard %s starts anew, since its file %s", given.shard, trouble);
    }
    chase->before = ledger_total(&chase->ledger);
    if (chase->before.runs > 0) {
        complain("shard %s goes on after %" PRIu64 " runs", given.shard, chase->before.runs);
    }
    chase->started_us = chase->shown_us = g_get_monotonic_time();
    if (save_shard(chase) &&
        hunt_search(&chase->hunt, &chase->ledger, (uint32_t)chase->jobs, goes_on, chase, error)) {
        show_progress(chase, true);
    }
    if (*error == NULL && !save_shard(chase)) {
        g_propagate_error(error, g_steal_pointer(&chase->save_error));
    }
    return *error == NULL;
}

static status_t report_shard(const chase_t *chase) {
    uint64_t failures =
        ledger_total(&chase->ledger).failures + count_failing_as_they_are(&chase->hunt);
    if (!chase->ledger.is_complete) {
        say("Shard %s was stopped; the same command goes on from here.\n", given.shard);
        return STATUS_BENCH;
    }
    say("Shard %s is done, and %" PRIu64
        " runs failed. When all are, give --merge in the place of --shard.\n",
        given.shard, failures);
    return failures > 0 ? STATUS_FAILED : STATUS_FINE;
}

static status_t chase_down(chase_t *chase, GError **error) {
    const hunt_t *hunt = &chase->hunt;
    chase->interruptions = count_interruptions();
    if (given.merge ? !ledger_merge(&chase->ledger, hunt, given.folder, error)
                    : !search(chase, error)) {
        return status_of_error(*error);
    }
    if (given.shard != NULL) {
        return report_shard(chase);
    }
    guint found = findings_report(hunt, &chase->ledger, given.folder, chase->interruptions, error);
    g_autoptr(GString) note = g_string_new(NULL);
    coverage_note_append(hunt, &chase->ledger, found, note);
    say("%s", note->str);
    return found > 0 ? STATUS_FAILED : STATUS_FINE;
}

static status_t hunt(char **words, GError **error) {
    if (g_strv_length(words) != 1) {
        refuse_usage(error, "hunt takes one scenario or firmware, as in 'hexbench hunt duel'");
        return STATUS_BAD_INPUT;
    }
    g_autofree char *path = targets_find(words[0], error);
    if (path == NULL) {
        return STATUS_BAD_INPUT;
    }
    given.folder = given.folder != NULL ? given.folder : (char *)USUAL_FOLDER;
    chase_t chase = {
        .hunt = {.options = {.path = path, .wants_devices = true, .shelf = shelf_new()},
                 .first_seed = 1,
                 .last_seed = USUAL_SEEDS,
                 .play_us = USUAL_PLAY_US},
        .jobs = g_get_num_processors(),
        .shard = 1,
        .shards = 1};
    shelf_keep_scripts(chase.hunt.options.shelf);
    status_t status = STATUS_FINE;
    if (prepare(&chase, error)) {
        ledger_begin(&chase.ledger, &chase.hunt, (uint32_t)chase.shard - 1, (uint32_t)chase.shards);
        status = chase_down(&chase, error);
        ledger_clear(&chase.ledger);
    }
    hunt_clear(&chase.hunt);
    bridge_close(&given.world.bridge);
    shelf_free(chase.hunt.options.shelf);
    return status;
}

const command_t HUNT_COMMAND = {
    .name = "hunt",
    .arguments = "NAME | FILE.lua | SKETCH | FIRMWARE [OPTIONS]",
    .summary = "search for the faults that break a scenario, and shrink them to the fewest",
    .options = OPTIONS,
    .examples = "  hexbench hunt shield\n"
                "  hexbench hunt game.lua --seeds 1..100000 --faults drop,duplicate,reboot\n"
                "  hexbench hunt game.lua --exhaustive 2 --filter pairing\n"
                "  hexbench hunt Game.ino --tiles 7\n",
    .run = hunt,
};
