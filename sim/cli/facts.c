#include "facts.h"

#include "targets.h"

#include "base/files.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#define RUN "run"
#define END "end"
#define FIRMWARE "firmware"

/* Names and paths may hold any bytes. NULL writes nothing. */
static void put_text(GKeyFile *file, const char *group, const char *key, const char *text) {
    if (text != NULL) {
        g_autofree char *escaped = g_uri_escape_string(text, "/:,", FALSE);
        g_key_file_set_value(file, group, key, escaped);
    }
}

static void put_path(GKeyFile *file, const char *key, const char *path) {
    g_autofree char *whole = path != NULL ? g_canonicalize_filename(path, NULL) : NULL;
    put_text(file, RUN, key, whole);
}

/* Someone else's recording must not choose what code is run here. */
static char *seal_of(GKeyFile *file) {
    g_autofree char *machine = NULL;
    g_file_get_contents("/etc/machine-id", &machine, NULL, NULL);
    g_autofree char *secret =
        g_strdup_printf("%s %s %u", machine != NULL ? machine : "", g_get_host_name(), getuid());
    g_autofree char *path = g_key_file_get_value(file, RUN, "path", NULL);
    g_autofree char *faults = g_key_file_get_value(file, RUN, "faults", NULL);
    g_autofree char *libraries = g_key_file_get_value(file, RUN, "libraries", NULL);
    g_autofree char *files = g_strjoin(" ", path != NULL ? path : "", faults, NULL);
    g_autofree char *paths = g_strjoin("\n", files, libraries, NULL);
    return g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)secret, strlen(secret),
                                     paths, -1);
}

/* A process runs what the native engine does, and what lay outside has a tape. */
static void put_choices(GKeyFile *file, const scenario_options_t *options) {
    g_key_file_set_boolean(file, RUN, "no-chips",
                           options->live_processes || instruments_any(&options->instruments));
    for (uint32_t i = 0; i < options->choice_count; i++) {
        g_autofree char *group = g_strdup_printf("engine %u", i);
        put_text(file, group, "device", options->choices[i].device);
        g_key_file_set_boolean(file, group, "chip", options->choices[i].engine == ENGINE_CHIP);
    }
}

static void put_outsiders(GKeyFile *file, const GArray *outsiders) {
    for (guint i = 0; i < outsiders->len; i++) {
        const outsider_t *outsider = &g_array_index(outsiders, outsider_t, i);
        g_autofree char *group = g_strdup_printf("outside %u", i);
        put_text(file, group, "device", outsider->name);
        put_text(file, group, "real", outsider->real);
        g_key_file_set_boolean(file, group, "taped", outsider->is_taped);
        g_key_file_set_boolean(file, group, "live", outsider->is_live);
        g_key_file_set_boolean(file, group, "wired", outsider->is_wired);
    }
}

static char *identity_text(const firmware_t *firmware) {
    return g_strdup_printf("%016" PRIx64, firmware_identity(firmware));
}

static void put_run(GKeyFile *file, const scenario_options_t *options, const cue_t *cue) {
    g_autofree char *shipped = targets_shipped_name(options->path);
    put_text(file, RUN, "hexbench", HEXBENCH_VERSION);
    put_text(file, RUN, "shipped", shipped);
    put_path(file, "path", options->path);
    put_path(file, "faults", options->fault_list);
    put_path(file, "libraries", options->libraries);
    g_autofree char *seal = seal_of(file);
    put_text(file, RUN, "seal", seal);
    g_key_file_set_uint64(file, RUN, "seed", options->seed);
    g_key_file_set_uint64(file, RUN, "count", options->count);
    put_text(file, RUN, "board", options->board);
    put_text(file, RUN, "blinklib", options->blinklib);
    put_text(file, RUN, "test", cue->test);
    g_key_file_set_boolean(file, RUN, "demo", cue->demo);
    g_key_file_set_boolean(file, RUN, "relay", options->has_relay);
    g_key_file_set_boolean(file, RUN, "real-radio", options->has_real_radio);
}

void facts_write(journal_t *journal, const scenario_t *scenario, const cue_t *cue) {
    GKeyFile *file = journal_facts(journal);
    const scenario_options_t *options = scenario_given_options(scenario);
    put_run(file, options, cue);
    put_choices(file, options);
    put_outsiders(file, scenario_outsiders(scenario));
    const GPtrArray *firmwares = shelf_firmwares(options->shelf);
    for (guint i = 0; i < firmwares->len; i++) {
        g_autofree char *identity = identity_text(firmwares->pdata[i]);
        put_text(file, FIRMWARE, ((const firmware_t *)firmwares->pdata[i])->name, identity);
    }
    journal_flush(journal);
}

void facts_write_end(journal_t *journal, const scenario_t *scenario, const cue_t *cue,
                     bool was_over) {
    g_key_file_set_boolean(journal_facts(journal), END, "over", was_over);
    put_text(journal_facts(journal), END, "failure", scenario_outcome(scenario)->message);
    facts_write(journal, scenario, cue);
}

/* ---- Reading */

static const char *take_text(facts_t *facts, GKeyFile *file, const char *group, const char *key) {
    g_autofree char *escaped = g_key_file_get_value(file, group, key, NULL);
    g_ptr_array_add(facts->texts, escaped != NULL ? g_uri_unescape_string(escaped, NULL) : NULL);
    return facts->texts->pdata[facts->texts->len - 1];
}

static bool take_flag(GKeyFile *file, const char *group, const char *key) {
    return g_key_file_get_boolean(file, group, key, NULL);
}

static void take_devices(facts_t *facts, GKeyFile *file) {
    g_array_append_vals(facts->choices, &ALL_NATIVE, take_flag(file, RUN, "no-chips"));
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group != NULL; group++) {
        const char *device = take_text(facts, file, *group, "device");
        if (g_str_has_prefix(*group, "engine ")) {
            engine_choice_t choice = {.device = device,
                                      .engine = take_flag(file, *group, "chip") ? ENGINE_CHIP
                                                                                : ENGINE_NATIVE};
            g_array_append_val(facts->choices, choice);
        } else if (g_str_has_prefix(*group, "outside ") && device != NULL) {
            outsider_t outsider = {
                device, take_flag(file, *group, "taped"), take_flag(file, *group, "live"),
                take_flag(file, *group, "wired"), take_text(facts, file, *group, "real")};
            g_array_append_val(facts->outsiders, outsider);
        }
    }
}

void facts_read(const journal_t *journal, facts_t *facts) {
    GKeyFile *file = journal_facts(journal);
    *facts = (facts_t){.choices = g_array_new(FALSE, FALSE, sizeof(engine_choice_t)),
                       .outsiders = g_array_new(FALSE, FALSE, sizeof(outsider_t)),
                       .texts = g_ptr_array_new_with_free_func(g_free)};
    take_devices(facts, file);
    const char *path = take_text(facts, file, RUN, "path");
    facts->options = (scenario_options_t){
        .path = path != NULL ? path : "unknown",
        .fault_list = take_text(facts, file, RUN, "faults"),
        .seed = g_key_file_get_uint64(file, RUN, "seed", NULL),
        .count = (uint32_t)MIN(g_key_file_get_uint64(file, RUN, "count", NULL), WORLD_MAX_DEVICES),
        .board = take_text(facts, file, RUN, "board"),
        .blinklib = take_text(facts, file, RUN, "blinklib"),
        .libraries = take_text(facts, file, RUN, "libraries"),
        .has_relay = take_flag(file, RUN, "relay"),
        .has_real_radio = take_flag(file, RUN, "real-radio"),
        .choices = (const engine_choice_t *)(void *)facts->choices->data,
        .choice_count = facts->choices->len};
    facts->cue = (cue_t){take_text(facts, file, RUN, "test"), take_flag(file, RUN, "demo")};
    facts->version = take_text(facts, file, RUN, "hexbench");
    facts->shipped = take_text(facts, file, RUN, "shipped");
    facts->is_whole = g_key_file_has_group(file, END);
    facts->was_over = take_flag(file, END, "over");
    facts->failure = take_text(facts, file, END, "failure");
    g_autofree char *seal = seal_of(file);
    facts->is_from_here = g_strcmp0(seal, take_text(facts, file, RUN, "seal")) == 0;
    g_autofree char *stem = files_stem(facts->options.path);
    g_ptr_array_add(facts->texts, g_utf8_make_valid(stem, -1));
    facts->title = facts->texts->pdata[facts->texts->len - 1];
}

void facts_clear(facts_t *facts) {
    g_array_unref(facts->choices);
    g_array_unref(facts->outsiders);
    g_ptr_array_unref(facts->texts);
}

void facts_append_changed_firmware(const journal_t *journal, const shelf_t *shelf, GString *out) {
    const GPtrArray *firmwares = shelf_firmwares(shelf);
    for (guint i = 0, count = 0; i < firmwares->len; i++) {
        const firmware_t *firmware = firmwares->pdata[i];
        g_autofree char *identity = identity_text(firmware);
        g_autofree char *recorded =
            g_key_file_get_value(journal_facts(journal), FIRMWARE, firmware->name, NULL);
        if (firmware_identity(firmware) != 0 && g_strcmp0(identity, recorded) != 0) {
            g_string_append_printf(out, "%s%s", count++ > 0 ? ", " : "", firmware->name);
        }
    }
}
