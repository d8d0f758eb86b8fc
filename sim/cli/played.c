#include "played.h"

#include "output_file.h"

#include "base/files.h"
#include "base/text.h"
#include "record/export.h"

#include <inttypes.h>
#include <string.h>

static void append_field(GString *out, const char *key, const char *text) {
    if (text != NULL) {
        g_string_append_printf(out, "  %s = ", key);
        text_append_lua(out, text, strlen(text));
        g_string_append(out, ",\n");
    }
}

static void append_path(GString *out, const char *key, const char *path, const char *folder) {
    g_autofree char *relative = path != NULL ? files_relative(path, folder) : NULL;
    append_field(out, key, relative);
}

void played_append_base(const facts_t *facts, const char *path, GString *out) {
    const scenario_options_t *options = &facts->options;
    g_autofree char *folder = g_path_get_dirname(path);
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
    g_autoptr(GString) base = g_string_new(NULL);
    played_append_base(&facts, path, base);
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
    export_test(history_journal(history), base->str, history_view_at(history, end_us), end_us,
                file);
    return output_file_close(file, path, error);
}
