/* hexbench test */
#include "command.h"
#include "output_file.h"
#include "targets.h"
#include "trial.h"
#include "world_options.h"

#include "base/files.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

#define MOST_REPEATS 1000000U

static struct {
    world_options_t world;
    char *filter, *junit, *repeat, *folder;
    gboolean digest, compare;
} given;

static const GOptionEntry OPTIONS[] = {
    VALUE_OPTION("filter", given.filter, "only the tests with TEXT in their name", "TEXT"),
    VALUE_OPTION("repeat", given.repeat, "run all N times, each time with the next seed", "N"),
    VALUE_OPTION("junit", given.junit, "write the results as JUnit XML", "FILE"),
    VALUE_OPTION("out", given.folder, "write the report, and all events of each failed test",
                 "DIR"),
    FLAG_OPTION("digest", given.digest, "print each test's digest"),
    FLAG_OPTION("compare", given.compare, "fail at the first event that differs from a native run"),
    WORLD_OPTIONS(given.world),
    {0},
};

typedef struct {
    scenario_options_t options;
    uint64_t first_seed, repeats;
    GArray *results;
    junit_t junit;
    FILE *report;  /* or NULL */
    char *boards;  /* as last reported */
    bool compared; /* anything but native firmware */
} suite_t;

G_GNUC_PRINTF(2, 3) static void publish(const suite_t *suite, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown = text_printable(text);
    FILE *const files[] = {stdout, suite->report};
    for (size_t i = 0; i < G_N_ELEMENTS(files) && files[i] != NULL; i++) {
        (void)fputs(shown, files[i]);
        (void)fflush(files[i]);
    }
}

static void report(suite_t *suite, const trial_t *trial, result_t result) {
    if (g_strcmp0(suite->boards, result.boards) != 0) {
        publish(suite, "%s", result.boards);
        g_free(suite->boards);
        suite->boards = g_strdup(result.boards);
    }
    g_autofree char *stem = files_stem(result.file);
    const char *verdict = result.status == STATUS_FINE ? "ok  " : "FAIL";
    publish(suite, "%s  %s: %s", result.is_skipped ? "skip" : verdict, stem, result.name);
    if (given.digest) {
        publish(suite, "  digest %016" PRIx64, trial->digest.value);
    }
    publish(suite, "\n%s", trial->printed->str);
    if (result.report != NULL) {
        g_autoptr(GString) indented = g_string_new(result.report);
        g_string_replace(indented, "\n", "\n      ", 0);
        publish(suite, "      %s\n", indented->str);
    }
    g_array_append_val(suite->results, result);
    if (suite->junit.file != NULL) {
        junit_update(&suite->junit);
    }
}

/* Its number among the results keeps it apart from any test whose name has the same letters. */
static char *trace_path_for(const suite_t *suite, const char *name) {
    if (given.folder == NULL) {
        return NULL;
    }
    g_autofree char *stem = files_stem(suite->options.path);
    g_autofree char *words = g_strdup_printf("%.40s %.80s", stem, name);
    g_strcanon(words, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-');
    return g_strdup_printf("%s/%03u-%s.log", given.folder, suite->results->len + 1, words);
}

/* False if the scenario no longer loads. */
static bool run_test(suite_t *suite, uint32_t number, const char *name, GError **error) {
    g_autofree char *title =
        suite->repeats > 1 ? g_strdup_printf("%s (seed %" PRIu64 ")", name, suite->options.seed)
                           : g_strdup(name);
    g_autofree char *path = trace_path_for(suite, title);
    FILE *file = path != NULL ? output_file_open(path, NULL, error) : NULL;
    if (*error != NULL) {
        return false;
    }
    bool has_failed = false;
    const trial_wishes_t wishes = {given.digest, given.compare, file, path,
                                   given.world.boards.real};
    trial_t trial;
    bool is_loaded = trial_load(&trial, &suite->options, &wishes, number);
    if (!is_loaded || number < scenario_test_count(trial.scenario)) {
        result_t result = trial_run(&trial, title);
        has_failed = result.status != STATUS_FINE;
        report(suite, &trial, result);
    }
    suite->compared |= !scenario_is_all_native(trial.scenario);
    bool goes_on = is_loaded || scenario_outcome(trial.scenario)->status == STATUS_BENCH;
    trial_close(&trial);
    if (file != NULL && output_file_close(file, path, error) && !has_failed) {
        (void)remove(path);
    }
    return goes_on && *error == NULL;
}

static bool is_selected(const char *name) {
    return given.filter == NULL || strcasestr(name, given.filter) != NULL;
}

/* The names of its tests; none if it does not load. Also the first test's scenario, unless that
 * needs listeners of its own, since a large one is slow to load. */
static GPtrArray *open_file(suite_t *suite, trial_t *trial, GError **error) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    const trial_wishes_t wishes = {.digest = given.digest, .real = given.world.boards.real};
    if (!trial_load(trial, &suite->options, &wishes, NO_TEST)) {
        report(suite, trial, trial_run(trial, "loading the scenario"));
    } else if (scenario_test_count(trial->scenario) > 0 &&
               world_options_check_devices(&given.world, scenario_world(trial->scenario), error)) {
        for (uint32_t i = 0; i < scenario_test_count(trial->scenario); i++) {
            g_ptr_array_add(names, g_strdup(scenario_test_name(trial->scenario, i)));
        }
    }
    return names;
}

static void test_file(suite_t *suite, GError **error) {
    trial_t first;
    suite->options.seed = suite->first_seed;
    g_autoptr(GPtrArray) names = open_file(suite, &first, error);
    guint next = 0;
    while (next < names->len && !is_selected(names->pdata[next])) {
        next++;
    }
    if (next < names->len && !given.compare && given.folder == NULL && suite->repeats == 1) {
        first.number = next;
        report(suite, &first, trial_run(&first, names->pdata[next++]));
    }
    trial_close(&first);
    for (uint64_t round = 0; round < suite->repeats && next < names->len; round++) {
        suite->options.seed = suite->first_seed + round;
        for (guint i = next; i < names->len; i++) {
            if (is_selected(names->pdata[i]) && !run_test(suite, i, names->pdata[i], error)) {
                return;
            }
        }
    }
}

static void clear_result(void *data) {
    result_t *result = data;
    g_free(result->file);
    g_free(result->name);
    g_free(result->report);
    g_free(result->boards);
}

static status_t summarise(const suite_t *suite, GError **error) {
    const GArray *results = suite->results;
    if (results->len == 0) {
        if (given.filter != NULL) {
            refuse_usage(error, "no test has '%s' in its name", given.filter);
        } else {
            refuse_usage(error, "found no test; name a scenario, as in 'hexbench test duel'");
        }
        return STATUS_BAD_INPUT;
    }
    status_t status = STATUS_FINE;
    guint failed = 0;
    guint skipped = 0;
    for (guint i = 0; i < results->len; i++) {
        const result_t *result = &g_array_index(results, result_t, i);
        status = status_worst(status, result->status);
        failed += result->status != STATUS_FINE;
        skipped += result->is_skipped;
    }
    publish(suite, "%u passed, %u failed", results->len - failed - skipped, failed);
    publish(suite, skipped > 0 ? ", %u skipped\n" : "\n", skipped);
    if (skipped == results->len) {
        refuse_usage(error, "every test was skipped, so nothing was tested");
    } else if (given.compare && !suite->compared && status == STATUS_FINE) {
        refuse_usage(error,
                     "--compare had nothing to compare, since all firmware ran natively; add "
                     "--on chip, or a port");
    }
    return status;
}

static bool read_options(suite_t *suite, GError **error) {
    scenario_options_t *options = &suite->options;
    if (!world_options_read(&given.world, options, error) ||
        !read_number_option("repeat", given.repeat, 1, MOST_REPEATS, &suite->repeats, error)) {
        return false;
    }
    suite->first_seed = options->seed;
    return !given.compare || !(options->live_boards || options->live_processes) ||
           refuse_usage(error, "--compare needs lock-step, since no two live runs are the same");
}

static void test_files(suite_t *suite, const GPtrArray *files, char **words, GError **error) {
    scenario_options_t *options = &suite->options;
    for (guint i = 0; *error == NULL && i < files->len; i++) {
        options->path = files->pdata[i];
        options->shown_path =
            files->len == 1 && g_strv_length(words) == 1 && !g_file_test(*words, G_FILE_TEST_IS_DIR)
                ? *words
                : NULL;
        options->shelf = shelf_new();
        test_file(suite, error);
        g_autoptr(GString) usage = g_string_new(NULL);
        shelf_append_usage(options->shelf, usage);
        publish(suite, "%s", usage->str);
        shelf_free(options->shelf);
    }
}

static status_t test(char **words, GError **error) {
    suite_t suite = {.repeats = 1};
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    bool fine = read_options(&suite, error) && (*words != NULL || targets_add(files, ".", error));
    given.world.bridge.scenario = *words != NULL ? *words : "FILE.lua";
    for (char **word = words; fine && *word != NULL; word++) {
        fine = targets_add(files, *word, error);
    }
    FILE *junit = fine && given.junit != NULL ? output_file_open(given.junit, NULL, error) : NULL;
    g_autofree char *report_path =
        given.folder != NULL ? g_build_filename(given.folder, "report.txt", NULL) : NULL;
    suite.report =
        *error == NULL && report_path != NULL ? output_file_open(report_path, NULL, error) : NULL;
    g_autoptr(GArray) results = suite.results = g_array_new(FALSE, FALSE, sizeof(result_t));
    g_array_set_clear_func(results, clear_result);
    if (junit != NULL) {
        junit_begin(&suite.junit, junit, results);
    }
    test_files(&suite, files, words, error);
    status_t status = *error == NULL ? summarise(&suite, error) : status_of_error(*error);
    if (*error == NULL && status == STATUS_FINE) {
        world_options_check_bench(&given.world, error);
    }
    bridge_close(&given.world.bridge);
    if (suite.junit.file != NULL) {
        junit_end(&suite.junit);
        output_file_close(suite.junit.file, given.junit, *error == NULL ? error : NULL);
    }
    if (suite.report != NULL) {
        output_file_close(suite.report, report_path, *error == NULL ? error : NULL);
    }
    g_free(suite.boards);
    return status;
}

const command_t TEST_COMMAND = {
    .name = "test",
    .arguments = "[NAME | FILE | DIR]... [OPTIONS]",
    .summary = "run the tests of scenarios, or all those under this folder",
    .options = OPTIONS,
    .examples = "  hexbench test duel\n"
                "  hexbench test duel --filter reboot --seed 7\n"
                "  hexbench test duel --on chip --compare\n"
                "  hexbench test duel --on bo=/dev/ttyUSB0 --flash\n"
                "  hexbench test --bench bench.ini --flash --repeat 10 --timeout 5min \\\n"
                "                --junit results.xml --out results\n",
    .run = test,
};
