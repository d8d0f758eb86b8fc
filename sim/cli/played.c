#include "played.h"

#include "output_file.h"
#include "terminal.h"

#include "base/duration.h"
#include "base/files.h"
#include "base/text.h"
#include "record/export.h"

#include <inttypes.h>
#include <string.h>

#define PLAYED_TEST_START "-- What was played by hand"

static void append_field(GString *out, const char *key, const char *text) {
    if (text != NULL) {
        g_string_append_printf(out, "  %s = ", key);
        text_append_lua(out, text, strlen(text));
        g_string_append(out, ",\n");
    }
}

static void append_path(GString *out, const char *key, const char *path, const char *folder) {
    bool has_moved = path != NULL && !g_file_test(path, G_FILE_TEST_EXISTS);
    g_autofree char *relative = has_moved      ? g_path_get_basename(path)
                                : path != NULL ? files_relative(path, folder)
                                               : NULL;
    if (has_moved) {
        complain("%s is not there, so the test looks for %s beside itself", path, relative);
    }
    append_field(out, key, relative);
}

void played_append_base(const facts_t *facts, const char *folder, GString *out) {
    const scenario_options_t *options = &facts->options;

    g_string_append(out, "local base = based_on {\n");
    if (facts->shipped != NULL) {
        append_field(out, "scenario", facts->shipped);
    } else {
        append_path(out, options->count > 0 ? "firmware" : "scenario", options->path, folder);
    }
    if (options->count > 0) {
        g_string_append_printf(out, "  count = %u,\n%s", options->count,
                               options->has_relay ? "  relay = true,\n" : "");
    }
    append_field(out, "board", options->board);
    append_field(out, "blinklib", options->blinklib);
    append_path(out, "libraries", options->libraries, folder);
    append_path(out, "with_faults", options->fault_list, folder);
    g_string_append_printf(
        out, options->seed <= INT64_MAX ? "  seed = %" PRIu64 ",\n" : "  seed = 0x%" PRIx64 ",\n",
        options->seed);
}

bool played_write_test(history_t *history, uint64_t end_us, const char *path, GError **error) {
    FILE *file = output_file_open(path, PLAYED_TEST_START, error);
    if (file == NULL) {
        return false;
    }
    facts_t facts;
    facts_read(history_journal(history), &facts);
    g_autoptr(GString) base =
        g_string_new(PLAYED_TEST_START ", and what came of it. Keep the lines that matter.\n\n");
    g_autofree char *folder = g_path_get_dirname(path);
    played_append_base(&facts, folder, base);
    g_string_append(base,
                    "}\nlocal devices = base.devices\n\ntest(\"played by hand\", function()\n");
    if (facts.cue.test != NULL) {
        text_append_lua(g_string_append(base, "  spawn(base.tests["), facts.cue.test,
                        strlen(facts.cue.test));
        g_string_append(base, "])\n");
    } else {
        g_string_append(base,
                        facts.cue.demo ? "  base.play()\n  spawn(base.demo)\n" : "  base.play()\n");
    }
    facts_clear(&facts);
    /* A test looks before anything else happens in an instant. */
    uint64_t before_us = MAX(end_us, 1) - 1;
    const view_t *end = history_view_at(history, before_us);
    uint64_t last_us =
        export_inputs(journal_inputs(history_journal(history)), end, before_us, base);
    g_string_append_printf(base, "  wait \"%s\"\n", duration_format(before_us + 1 - last_us).text);
    export_expectations(end, base);
    (void)fprintf(file, "%send)\n", base->str);
    return output_file_close(file, path, error);
}
