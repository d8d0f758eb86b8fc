/* hexbench flash */
#include "command.h"
#include "output_file.h"
#include "survey.h"
#include "world_options.h"

#include "base/nearest.h"
#include "script/flashing.h"

static struct {
    board_options_t boards;
    char **places;
    char *board, *sketchbook, *hex, *device;
} given;

static const GOptionEntry OPTIONS[] = {
    {"on", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.places, "a board to flash", "[DEVICE=]PORT"},
    BOARD_OPTIONS(given.boards),
    VALUE_OPTION("board", given.board, "the hardware: uno, microbit, esp32, esp8266 or arduino",
                 "BOARD"),
    VALUE_OPTION("export", given.sketchbook, "write an Arduino sketch and its library instead",
                 "DIR"),
    VALUE_OPTION("hex", given.hex, "write the build for an uno or a microbit instead", "FILE"),
    VALUE_OPTION("device", given.device, "whose firmware to write, if they differ", "NAME"),
    {0},
};

static bool write_hex(firmware_t *firmware, uint32_t baud, GError **error) {
    const cross_t *cross = cross_for_port(given.board != NULL ? given.board : "uno");
    if (cross == NULL) {
        return refuse_usage(error, "--hex is for an uno or a microbit; for a %s, use --export",
                            given.board);
    }
    g_autoptr(GBytes) image = flashing_build(firmware, cross, baud, error);
    FILE *file = image != NULL ? output_file_open(given.hex, NULL, error) : NULL;
    if (file == NULL) {
        return false;
    }
    (void)fwrite(g_bytes_get_data(image, NULL), 1, g_bytes_get_size(image), file);
    return output_file_close(file, given.hex, error);
}

static bool write_files(const survey_t *survey, GError **error) {
    const device_t *device = NULL;
    uint32_t baud = SERIAL_USUAL_BAUD;
    firmware_t *firmware = survey_find(survey, given.device, "device", &device, error);
    if (firmware == NULL || !read_baud_option(given.boards.baud, &baud, error)) {
        return false;
    }
    if (given.hex != NULL && !write_hex(firmware, baud, error)) {
        return false;
    }
    const char *board = given.board != NULL ? given.board : device->board->name;
    g_autofree char *sketch = given.sketchbook != NULL
                                  ? flashing_export(survey->scenario, device, firmware, board, baud,
                                                    given.sketchbook, error)
                                  : NULL;
    if (sketch != NULL) {
        say("wrote the sketch %s, and the library beside it under libraries\n", sketch);
    }
    return *error == NULL;
}

static status_t flash_one(const survey_t *survey, board_spec_t *spec) {
    g_autoptr(GError) error = NULL;
    const device_t *device = NULL;
    if (spec->board == NULL) {
        spec->board = g_strdup(given.board);
    }
    board_line_t *line = board_line_new(spec);
    firmware_t *firmware = survey_find(survey, spec->device, "on", &device, &error);
    if (firmware != NULL && flash_board(survey->scenario, line, firmware, device, &error)) {
        say("%s: the %sboard on %s answers with %s\n", device->name,
            line->is_pty ? "emulated " : "", line->path, line->greeting.firmware);
    } else {
        complain("%s%s%s", firmware != NULL ? device->name : "", firmware != NULL ? ": " : "",
                 error->message);
    }
    board_line_free(line);
    return error != NULL ? status_of_error(error) : STATUS_FINE;
}

static status_t flash_all(const survey_t *survey, GError **error) {
    g_autoptr(GPtrArray) specs = board_options_read(&given.boards, given.places, error);
    status_t status = STATUS_FINE;
    bool has_any = false;
    while (specs != NULL && specs->len > 0) {
        board_spec_t *spec = g_ptr_array_steal_index(specs, 0);
        const device_t *device = NULL;
        if (spec->file != NULL &&
            scenario_firmware_of(survey->scenario, spec->device, &device) == NULL) {
            complain_of_unused_board(spec);
            board_spec_free(spec);
        } else {
            status = status_worst(status, flash_one(survey, spec));
            has_any = true;
        }
    }
    if (specs != NULL && !has_any) {
        refuse_usage(error, "no board to flash: give --on DEVICE=PORT, or a --bench that names a "
                            "device of the scenario; or --export DIR");
    }
    return status;
}

static bool check_usage(char **words, bool writes, GError **error) {
    if (g_strv_length(words) != 1) {
        return refuse_usage(error, "flash takes one scenario or firmware, as in 'hexbench flash "
                                   "duel --on bo=/dev/ttyUSB0'");
    }
    for (char **place = given.places; place != NULL && *place != NULL; place++) {
        if (!board_word_is_port(*place)) {
            return refuse_usage(error, "--on: '%s' is not the path of a port", *place);
        }
    }
    if (writes && (given.places != NULL || given.boards.bench != NULL)) {
        return refuse_usage(error, "--export and --hex flash nothing, so not with --on or --bench");
    }
    if (!writes && given.device != NULL) {
        return refuse_usage(error, "--device is for --export and --hex; say --on DEVICE=PORT");
    }
    if (given.board == NULL || cross_for_port(given.board) != NULL) {
        return true;
    }
    const char *const names[] = {"uno", "microbit", "esp32", "esp8266", "arduino", NULL};
    const char *nearest = names[nearest_among(given.board, names)];
    return g_ascii_strcasecmp(given.board, nearest) == 0 ||
           refuse_usage(error, "unknown board '%s'; did you mean '%s'? Any other is 'arduino'",
                        given.board, nearest);
}

static status_t flash(char **words, GError **error) {
    bool writes = given.sketchbook != NULL || given.hex != NULL;
    survey_t survey = {0};
    status_t status = STATUS_FINE;
    if (check_usage(words, writes, error) && survey_open(&survey, words[0], error)) {
        if (writes) {
            write_files(&survey, error);
        } else {
            status = flash_all(&survey, error);
        }
    }
    survey_close(&survey);
    return status;
}

const command_t FLASH_COMMAND = {
    .name = "flash",
    .arguments = "NAME | FILE.lua | FIRMWARE [OPTIONS]",
    .summary = "build firmware for boards, and upload it",
    .options = OPTIONS,
    .examples = "  hexbench flash duel --on bo=/dev/ttyUSB0\n"
                "  hexbench flash duel --bench bench.ini\n"
                "  hexbench flash duel --board esp32 --export sketches\n"
                "  hexbench flash duel --board microbit --hex wand.hex\n",
    .run = flash,
};
