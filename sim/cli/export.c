/* hexbench export */
#include "command.h"
#include "output_file.h"
#include "played.h"
#include "recordings.h"

#include "base/files.h"
#include "base/text.h"
#include "record/export.h"

#include <glib/gstdio.h>

static struct { char *from, *to, *filter; } given;

static const GOptionEntry OPTIONS[] = {
    VALUE_OPTION("from", given.from, "leave out what came before", "TIME"),
    VALUE_OPTION("to", given.to, "leave out what came after", "TIME"),
    VALUE_OPTION("filter", given.filter,
                 "only events with all of WORDS, and none that begins with -", "WORDS"),
    {0},
};

static const struct {
    const char *suffix;
    exporter_t write;
} FORMS[] = {{".pcapng", export_pcapng},
             {".vcd", export_vcd},
             {".jsonl", export_json_lines},
             {".svg", export_chart}};

static bool write_test(const excerpt_t *excerpt, const char *path, GError **error) {
    if (given.from != NULL || given.filter != NULL) {
        return refuse_usage(error, "a test needs all inputs from the start, so only --to applies");
    }
    history_t *history = history_new(excerpt->journal);
    history_present(history);
    bool is_written = played_write_test(
        history, MIN(excerpt->to_us, journal_end_us(excerpt->journal)), path, error);
    history_free(history);
    return is_written;
}

/* What is there stays, unless all of the new one could be made. */
static bool write_form(const excerpt_t *excerpt, exporter_t write, const char *path,
                       GError **error) {
    g_autofree char *draft = g_strdup_printf("%s.%08x", path, g_random_int());
    FILE *file = output_file_open(draft, NULL, NULL);
    if (file == NULL) {
        return refuse_usage(error, "cannot write %s: %s", path, g_strerror(errno));
    }
    bool is_made = write(excerpt, file, error);
    is_made = output_file_close(file, path, is_made ? error : NULL) && is_made &&
              (g_rename(draft, path) == 0 ||
               refuse_usage(error, "cannot write %s: %s", path, g_strerror(errno)));
    g_unlink(draft);
    return is_made;
}

static bool write_file(const excerpt_t *excerpt, const char *path, GError **error) {
    if (files_has_suffix(path, ".lua")) {
        return write_test(excerpt, path, error);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++) {
        if (files_has_suffix(path, FORMS[i].suffix)) {
            return write_form(excerpt, FORMS[i].write, path, error);
        }
    }
    return refuse_usage(
        error, "the ending of %s must say what to write: .pcapng, .vcd, .jsonl, .svg or .lua",
        path);
}

static status_t export(char **words, GError **error) {
    guint count = g_strv_length(words);
    excerpt_t excerpt = {.to_us = UINT64_MAX, .filter = given.filter};
    if (count == 0 || count > 2) {
        refuse_usage(error, "export takes a recording and a file to write, as in 'hexbench export "
                            "bug.hexrec bug.svg'");
        return STATUS_BAD_INPUT;
    }
    if (!read_duration_option("from", given.from, &excerpt.from_us, error) ||
        !read_duration_option("to", given.to, &excerpt.to_us, error)) {
        return STATUS_BAD_INPUT;
    }
    if (excerpt.from_us > excerpt.to_us) {
        refuse_usage(error, "--from is later than --to");
        return STATUS_BAD_INPUT;
    }
    status_t status = STATUS_FINE;
    excerpt.journal = recording_open(count == 2 ? words[0] : NULL, &status, error);
    const char *path = words[count - 1];
    if (excerpt.journal != NULL && write_file(&excerpt, path, error) &&
        files_has_suffix(path, ".pcapng")) {
        g_autofree char *dissector = files_shipped("assets/wireshark/hexbench.lua");
        g_autoptr(GString) command = g_string_new("wireshark -X lua_script:");
        text_append_shell_word(command, dissector);
        text_append_shell_word(g_string_append(command, " -r "), path);
        say("%s\n", command->str);
    }
    g_clear_pointer(&excerpt.journal, journal_free);
    return status;
}

const command_t EXPORT_COMMAND = {
    .name = "export",
    .arguments = "[RECORDING] FILE [OPTIONS]",
    .summary = "write a recording as .pcapng, .vcd, .jsonl, an .svg chart or a .lua test",
    .options = OPTIONS,
    .examples = "  hexbench export latest.pcapng\n"
                "  hexbench export bug.hexrec bug.svg --from 4s --to 6s --filter attack\n"
                "  hexbench export bug.hexrec bug.lua\n",
    .run = export,
};
