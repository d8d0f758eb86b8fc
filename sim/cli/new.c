/* hexbench new */
#include "bare_options.h"
#include "command.h"

#include "base/files.h"
#include "base/text.h"
#include "compile/sketch.h"
#include "parts/button.h"
#include "parts/display.h"
#include "parts/pixels.h"
#include "parts/sonar.h"

#include <glib/gstdio.h>
#include <string.h>

#define TRIAL_US 5000000U
#define MOST_COPIES 26U
#define LONGEST_AWAITED 40U

static bare_options_t given;

static const GOptionEntry OPTIONS[] = {BARE_OPTIONS(given), {0}};

/* What the sketch did when it ran without a scenario. */
typedef struct {
    listener_t listener;
    GString *first_words; /* that the first device logged */
} trial_t;

static bool write_new(const char *path, const char *text, GError **error) {
    FILE *file = g_fopen(path, "wx");
    bool is_written = file != NULL && fputs(text, file) >= 0;
    if ((file != NULL && fclose(file) != 0) || !is_written) {
        return refuse_usage(error, "cannot write %s: %s", path, g_strerror(errno));
    }
    say("wrote %s\n", path);
    return true;
}

static void append_quoted(GString *out, const char *text) {
    text_append_lua(out, text, strlen(text));
}

/* Up to a number, which may differ with the seed. The core's own notes are in brackets. */
static void hear_log(listener_t *listener, const event_t *event) {
    GString *words = OWNER_OF(listener, trial_t, listener)->first_words;
    const char *line = event->data;
    if (event->device != 0 || words->len > 0 || event->size == 0 || *line == '(') {
        return;
    }
    for (uint32_t i = 0; i < MIN(event->size, LONGEST_AWAITED) && g_ascii_isprint(line[i]) &&
                         !g_ascii_isdigit(line[i]);
         i++) {
        g_string_append_c(words, line[i]);
    }
    g_string_truncate(words, strlen(g_strstrip(words->str)));
}

/* As a scenario would name it; NULL for one that is better left to appear. */
static char *describe(const part_t *part) {
    static const char *const ON_A_PIN[PART_KIND_COUNT] = {[PART_LED] = "led",
                                                          [PART_ANALOG] = "analog",
                                                          [PART_SPEAKER] = "speaker",
                                                          [PART_SERVO] = "servo",
                                                          [PART_RECEIVER] = "ir_receiver"};
    const display_desc_t *display = &((const display_t *)part)->desc;
    switch (part->kind) {
    case PART_BUTTON:
        return g_strdup_printf("button { pin = %u%s }", part->pin,
                               ((const button_t *)part)->active_high ? ", active = \"high\"" : "");
    case PART_PIXELS:
        return g_strdup_printf("pixels { pin = %u, count = %u }", part->pin,
                               ((const pixels_t *)part)->count);
    case PART_SONAR:
        return g_strdup_printf("sonar { trigger = %u, echo = %u, misses = 0 }", part->pin,
                               ((const sonar_t *)part)->desc.echo_pin);
    case PART_EMITTER:
        return g_strdup_printf("ir_emitter { pin = %u, cone = 360 }", part->pin);
    case PART_IMU:
        return g_strdup("imu {}");
    case PART_DISPLAY:
        return display->look == DISPLAY_OLED ? g_strdup_printf("oled { width = %u, height = %u }",
                                                               display->width, 8U * display->rows)
                                             : g_strdup_printf("lcd { columns = %u, rows = %u }",
                                                               display->columns, display->rows);
    default:
        return ON_A_PIN[part->kind] != NULL
                   ? g_strdup_printf("%s { pin = %u }", ON_A_PIN[part->kind], part->pin)
                   : NULL;
    }
}

/* A scenario gives a pin one part, and a sonar two pins. */
static bool has_its_pins(const part_t *part) {
    for (const part_t *other = part->device->parts; other != NULL; other = other->next) {
        if (part->pin != NO_PIN && other->pin == part->pin && other->number > part->number) {
            return false;
        }
    }
    return sonar_with_echo_on(part->device, part->pin) == NULL;
}

static void append_device(GString *out, const device_t *device, const char *sketch,
                          const char *libraries) {
    g_string_append(
        out, "---@param name string\n---@param x number metres\nlocal function add(name, x)\n"
             "  return device {\n    name = name,\n    firmware = ");
    append_quoted(out, sketch);
    g_string_append_printf(out, ",\n    board = \"%s\",\n", device->board->name);
    if (libraries != NULL) {
        append_quoted(g_string_append(out, "    libraries = "), libraries);
        g_string_append(out, ",\n");
    }
    g_string_append(out, "    at = { x, 0 },\n    -- What it used in its first seconds. Rename "
                         "them as you like; any others appear by themselves.\n    parts = {\n");
    for (const part_t *part = device->parts; part != NULL; part = part->next) {
        g_autofree char *description = has_its_pins(part) ? describe(part) : NULL;
        if (description != NULL) {
            g_string_append_printf(out, "      %s = %s,\n", part->name, description);
        }
    }
    g_string_append(out, "    },\n  }\nend\n\n");
}

static void append_test(GString *out, const device_t *device, const char *first_words) {
    g_string_append(out, "\ntest(\"it starts, and keeps running\", function()\n");
    if (*first_words != '\0') {
        append_quoted(g_string_append(out, "  a:wait_log("), first_words);
        g_string_append(out, ", \"10s\")\n");
    }
    g_string_append(out, "  wait \"5s\"\n");
    for (const part_t *part = device->parts; part != NULL; part = part->next) {
        if (part->kind == PART_BUTTON && device->tile == NULL && has_its_pins(part)) {
            g_string_append_printf(out, "  a.%s:click()\n  wait \"1s\"\n", part->name);
        }
    }
    g_string_append(out, "  expect(a.power, \"on\") -- a crash fails the test too\nend)\n");
}

static GString *scenario_text(const scenario_options_t *options, const device_t *device,
                              const char *folder, const char *first_words) {
    g_autofree char *sketch = files_relative(options->path, folder);
    g_autofree char *libraries =
        options->libraries != NULL ? files_relative(options->libraries, folder) : NULL;
    GString *out =
        g_string_new("-- Play this with 'hexbench run', and test it with 'hexbench test'\n\n");
    if (device->tile != NULL) {
        append_quoted(g_string_append(out, "local field = tiles { firmware = "),
                      *sketch != '\0' ? sketch : ".");
        bool has_fork =
            options->blinklib != NULL && g_ascii_strcasecmp(options->blinklib, "fork") == 0;
        g_string_append_printf(out, ", count = %u%s }\nlocal a = field[1]\n", options->count,
                               has_fork ? ", blinklib = \"fork\"" : "");
    } else {
        append_device(out, device, *sketch != '\0' ? sketch : ".", libraries);
    }
    for (uint32_t i = 0; device->tile == NULL && i < options->count; i++) {
        g_string_append_printf(out, "local %c = add(\"%c\", %u)\n", 'a' + i, 'a' + i, i);
    }
    append_test(out, device, first_words);
    return out;
}

static char *scenario_path(const char *firmware, const char *folder) {
    g_autofree char *whole = g_canonicalize_filename(firmware, NULL);
    g_autofree char *stem = files_stem(whole);
    g_autofree char *name = g_strconcat(stem, ".lua", NULL);
    return g_build_filename(folder, name, NULL);
}

static status_t start_from_firmware(const char *firmware, char **path, GError **error) {
    g_autofree char *folder = sketch_folder(firmware);
    scenario_options_t options = {.path = firmware, .seed = 1};
    *path = scenario_path(firmware, folder);
    if (files_has_suffix(firmware, ".lua")) {
        refuse_usage(error, "%s is a scenario already", firmware);
    } else if (bare_options_read(&given, &options, error) && options.count > MOST_COPIES) {
        refuse_usage(error, "new names at most %u devices; add more in the file", MOST_COPIES);
    }
    if (*error != NULL) {
        return STATUS_BAD_INPUT;
    }
    options.shelf = shelf_new();
    scenario_t *scenario = scenario_new(&options);
    g_autoptr(GString) first_words = g_string_new(NULL);
    trial_t trial = {{.mask = EVENT_BIT(EVENT_LOG), .hear = hear_log}, first_words};
    trace_attach(&scenario_world(scenario)->trace, &trial.listener);
    status_t status = STATUS_FINE;
    if (scenario_load(scenario)) {
        scenario_start_play(scenario, false);
        scenario_advance(scenario, TRIAL_US);
        g_autoptr(GString) text = scenario_text(&options, world_device(scenario_world(scenario), 0),
                                                folder, first_words->str);
        status = write_new(*path, text->str, error) ? STATUS_FINE : STATUS_BAD_INPUT;
    } else {
        complain("%s", scenario_outcome(scenario)->message);
        status = scenario_outcome(scenario)->status;
    }
    scenario_free(scenario);
    shelf_free(options.shelf);
    return status;
}

static bool copy_template(const char *name, const char *folder, const char *path, GError **error) {
    g_autofree char *relative = g_strconcat("assets/new/", name, NULL);
    g_autofree char *source = files_shipped(relative);
    g_autofree char *usual_path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    return g_file_get_contents(source, &text, NULL, error) &&
           write_new(path != NULL ? path : usual_path, text, error);
}

static status_t start_project(const char *folder, char **path, GError **error) {
    *path = scenario_path(folder, folder);
    if (files_has_suffix(folder, ".ino") || files_has_suffix(folder, ".c") ||
        files_has_suffix(folder, ".lua")) {
        refuse_usage(error, "there is no %s; for a fresh project, name a folder", folder);
    } else if (given.count != NULL || given.tiles != NULL || given.board != NULL ||
               given.blinklib != NULL || given.libraries != NULL) {
        refuse_usage(error, "there is no %s, and a fresh project takes no options", folder);
    } else if (g_mkdir_with_parents(folder, 0777) != 0) {
        refuse_usage(error, "cannot make %s: %s", folder, g_strerror(errno));
    }
    return *error == NULL && copy_template("firmware.c", folder, NULL, error) &&
                   copy_template("scenario.lua", folder, *path, error)
               ? STATUS_FINE
               : STATUS_BAD_INPUT;
}

static status_t run(char **words, GError **error) {
    if (g_strv_length(words) != 1) {
        refuse_usage(error, "new takes a sketch, or the name of a fresh project");
        return STATUS_BAD_INPUT;
    }
    g_autofree char *path = NULL;
    g_autoptr(GPtrArray) inside = files_in(words[0], "");
    bool is_fresh = inside->len == 0 && !g_file_test(words[0], G_FILE_TEST_IS_REGULAR);
    status_t status = (is_fresh ? start_project : start_from_firmware)(words[0], &path, error);
    if (status == STATUS_FINE) {
        g_autoptr(GString) word = g_string_new(NULL);
        text_append_shell_word(word, path);
        say("\n  hexbench run %s\n  hexbench test %s\n", word->str, word->str);
    }
    return status;
}

const command_t NEW_COMMAND = {
    .name = "new",
    .arguments = "SKETCH | FIRMWARE | FOLDER [OPTIONS]",
    .summary = "write a scenario and a first test for a sketch, or a fresh project",
    .options = OPTIONS,
    .examples = "  hexbench new wand.ino --board esp32 --count 2\n"
                "  hexbench new lamps\n",
    .run = run,
};
