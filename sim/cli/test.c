/* hexbench test */
#include "command.h"
#include "junit.h"
#include "last_events.h"
#include "output_file.h"
#include "targets.h"

#include "base/duration.h"
#include "base/files.h"
#include "base/text.h"
#include "world/digest.h"

#include <inttypes.h>
#include <string.h>

static struct {
    world_options_t world;
    char *filter, *junit;
    gboolean digest;
} given;

static const GOptionEntry OPTIONS[] = {
    VALUE_OPTION("filter", given.filter, "only the tests with TEXT in their name", "TEXT"),
    VALUE_OPTION("junit", given.junit, "write the results as JUnit XML", "FILE"),
    FLAG_OPTION("digest", given.digest, "print each test's digest"),
    WORLD_OPTIONS(given.world),
    {0},
};

/* One loaded scenario, which serves one test. */
typedef struct {
    scenario_t *scenario;
    listener_t printer;
    digest_t digest;
    GString *printed;
    gint64 started_us;
} trial_t;

enum {
    MOST_PRINTED_BYTES = 1024 * 1024
};

static void keep_printed(listener_t *listener, const event_t *event) {
    trial_t *trial = OWNER_OF(listener, trial_t, printer);
    if (trial->printed->len < MOST_PRINTED_BYTES) {
        narrator_t narrator = scenario_narrator(trial->scenario);
        narrate_event(&narrator, event, g_string_append(trial->printed, "      "));
        g_string_append(trial->printed,
                        trial->printed->len < MOST_PRINTED_BYTES ? "\n" : "\n      (and more)\n");
    }
}

static bool trial_load(trial_t *trial, const scenario_options_t *options) {
    *trial = (trial_t){
        .started_us = g_get_monotonic_time(),
        .scenario = scenario_new(options),
        .printer = {.mask = EVENT_BIT(EVENT_NOTE), .hear = keep_printed},
        .printed = g_string_new(NULL),
    };
    trace_t *trace = &scenario_world(trial->scenario)->trace;
    trace_attach(trace, &trial->printer);
    if (given.digest) {
        digest_attach(&trial->digest, trace);
    }
    return scenario_load(trial->scenario);
}

static void trial_close(trial_t *trial) {
    if (trial->scenario != NULL) {
        scenario_free(g_steal_pointer(&trial->scenario));
        g_string_free(trial->printed, TRUE);
    }
}

static void append_command(GString *out, const char *command, const char *option,
                           const scenario_options_t *options, const char *name) {
    g_string_append_printf(out, "hexbench %s %s", command, options->path[0] == '-' ? "./" : "");
    text_append_shell_word(out, options->path);
    g_string_append_printf(out, " --seed %" PRIu64 " %s ", options->seed, option);
    text_append_shell_word(out, name);
    if (options->fault_list != NULL) {
        text_append_shell_word(g_string_append(out, " --with-faults "), options->fault_list);
    }
    for (uint32_t i = 0; i < options->choice_count; i++) {
        const engine_choice_t *choice = &options->choices[i];
        g_autofree char *place =
            g_strconcat(choice->device != NULL ? choice->device : "",
                        choice->device != NULL ? "=" : "", ENGINE_NAMES[choice->engine], NULL);
        text_append_shell_word(g_string_append(out, " --on "), place);
    }
    g_string_append(out, options->live_processes ? " --clock live" : "");
    g_string_append(out, options->instruments.sanitize ? " --sanitize" : "");
    if (options->timeout_us > 0) {
        g_string_append_printf(out, " --timeout %s", duration_format(options->timeout_us).text);
    }
}

static void report(const result_t *result, const trial_t *trial) {
    g_autofree char *stem = files_stem(result->file);
    say("%s  %s: %s", result->status == STATUS_FINE ? "ok  " : "FAIL", stem, result->name);
    if (given.digest) {
        say("  digest %016" PRIx64, trial->digest.value);
    }
    say("\n%s", trial->printed->str);
    if (result->report != NULL) {
        g_autoptr(GString) indented = g_string_new(result->report);
        g_string_replace(indented, "\n", "\n      ", 0);
        say("      %s\n", indented->str);
    }
    (void)fflush(stdout);
}

static result_t result_of(const trial_t *trial, const char *path, const char *name) {
    const outcome_t *outcome = scenario_outcome(trial->scenario);
    return (result_t){
        .file = g_strdup(path),
        .name = g_strdup(name),
        .status = outcome->status,
        .report = g_strdup(outcome->message),
        .seconds = (double)(g_get_monotonic_time() - trial->started_us) / G_USEC_PER_SEC,
    };
}

static result_t run_test(trial_t *trial, const scenario_options_t *options, uint32_t number) {
    scenario_t *scenario = trial->scenario;
    scenario_start_test(scenario, number);
    scenario_advance(scenario, DURATION_MAX_US);
    scenario_finish(scenario);
    result_t result = result_of(trial, options->path, scenario_test_name(scenario, number));
    if (result.status == STATUS_FINE) {
        return result;
    }
    GString *text = g_string_new(result.report);
    /* A second run would debug, report or count everything twice, or not be the same. */
    bool may_repeat = !scenario_outcome(scenario)->timed_out && options->debugged == NULL &&
                      !instruments_any(&options->instruments) && !scenario_is_live(scenario) &&
                      !options->bridge->has_remotes;
    if (result.status == STATUS_FAILED && may_repeat) {
        last_events_append(options, number, result.report, scenario_world(scenario)->now_us, text);
    }
    append_command(g_string_append(text, "\nreplay: "), "test", "--filter", options, result.name);
    if (result.status == STATUS_FAILED) {
        append_command(g_string_append(text, "\nwatch:  "), "run", "--test", options, result.name);
    }
    g_free(result.report);
    result.report = g_string_free(text, FALSE);
    return result;
}

static bool is_selected(const char *name) {
    return given.filter == NULL || strcasestr(name, given.filter) != NULL;
}

static bool test_file(const scenario_options_t *options, GArray *results, GError **error) {
    trial_t trial;
    bool loaded = trial_load(&trial, options);
    if (loaded && scenario_test_count(trial.scenario) > 0 &&
        !world_options_check_devices(&given.world, scenario_world(trial.scenario), error)) {
        trial_close(&trial);
        return false;
    }
    g_autoptr(GArray) selected = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; loaded && i < scenario_test_count(trial.scenario); i++) {
        if (is_selected(scenario_test_name(trial.scenario, i))) {
            g_array_append_val(selected, i);
        }
    }
    for (guint i = 0; loaded && i < selected->len; i++) {
        uint32_t number = g_array_index(selected, uint32_t, i);
        if (i > 0) {
            trial_close(&trial);
            loaded = trial_load(&trial, options);
        }
        if (loaded && number < scenario_test_count(trial.scenario)) {
            result_t result = run_test(&trial, options, number);
            report(&result, &trial);
            g_array_append_val(results, result);
        }
    }
    if (!loaded) {
        result_t result = result_of(&trial, options->path, "loading the scenario");
        report(&result, &trial);
        g_array_append_val(results, result);
    }
    trial_close(&trial);
    return true;
}

static void clear_result(void *data) {
    result_t *result = data;
    g_free(result->file);
    g_free(result->name);
    g_free(result->report);
}

static status_t summarise(const GArray *results, GError **error) {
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
    for (guint i = 0; i < results->len; i++) {
        status = status_worst(status, g_array_index(results, result_t, i).status);
        failed += g_array_index(results, result_t, i).status != STATUS_FINE;
    }
    say("%u passed, %u failed\n", results->len - failed, failed);
    return status;
}

static status_t test(char **words, GError **error) {
    scenario_options_t options = {0};
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    bool fine = world_options_read(&given.world, &options, error) &&
                (*words != NULL || targets_add(files, ".", error));
    given.world.bridge.scenario = *words != NULL ? *words : "FILE.lua";
    for (; fine && *words != NULL; words++) {
        fine = targets_add(files, *words, error);
    }
    FILE *junit = fine && given.junit != NULL ? output_file_open(given.junit, NULL, error) : NULL;
    if (*error != NULL) {
        return status_of_error(*error);
    }
    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(result_t));
    g_array_set_clear_func(results, clear_result);
    for (guint i = 0; fine && i < files->len; i++) {
        options.path = files->pdata[i];
        options.shelf = shelf_new();
        fine = test_file(&options, results, error);
        shelf_free(options.shelf);
    }
    bridge_close(&given.world.bridge);
    status_t status = fine ? summarise(results, error) : STATUS_BAD_INPUT;
    if (junit != NULL) {
        junit_write(junit, results);
        output_file_close(junit, given.junit, *error == NULL ? error : NULL);
    }
    return status;
}

const command_t TEST_COMMAND = {
    .name = "test",
    .arguments = "[NAME | FILE | DIR]... [OPTIONS]",
    .summary = "run the tests of scenarios, or all those under this folder",
    .options = OPTIONS,
    .examples = "  hexbench test duel\n"
                "  hexbench test duel --filter reboot --seed 7\n"
                "  hexbench test scenarios/ --junit results.xml\n",
    .run = test,
};
