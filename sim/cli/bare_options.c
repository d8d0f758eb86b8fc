#include "bare_options.h"

#include "base/files.h"
#include "compile/sketch.h"
#include "compile/sketch_board.h"

#define USUAL_TILES 6U

bool bare_options_read(const bare_options_t *given, scenario_options_t *options, GError **error) {
    bool is_firmware = !files_has_suffix(options->path, ".lua");
    bool has_tile_options = given->tiles != NULL || given->blinklib != NULL || given->relay != NULL;
    bool is_tiles =
        is_firmware && sketch_is_for_tiles(options->path, given->board, has_tile_options);
    uint64_t count = is_tiles ? USUAL_TILES : is_firmware;
    g_autofree char *inner =
        is_firmware && !is_sketch(options->path) ? sketch_find_inside(options->path) : NULL;
    if (inner != NULL) {
        return refuse_usage(error, "%s has no .ino or .c file; did you mean '%s'?", options->path,
                            inner);
    }
    if (given->tiles != NULL && given->count != NULL) {
        return refuse_usage(error, "choose one of --count and --tiles");
    }
    if (!is_tiles && has_tile_options) {
        return refuse_usage(
            error,
            "--tiles, --blinklib and --relay are for a Blinks sketch: an .ino file, or its folder");
    }
    options->blinklib = given->blinklib;
    options->libraries = given->libraries;
    options->has_relay = given->relay != NULL;

    if (given->libraries != NULL && (is_tiles || !is_sketch(options->path))) {
        return refuse_usage(
            error, "--libraries is for an Arduino sketch; a scenario's devices name their own");
    }
    if (!is_firmware && (given->count != NULL || given->board != NULL)) {
        return refuse_usage(
            error, "--count and --board are for firmware; a scenario names its own devices");
    }
    bool is_read = read_number_option("count", given->count, 1, WORLD_MAX_DEVICES, &count, error) &&
                   read_number_option("tiles", given->tiles, 1, MOST_TILES, &count, error);
    options->count = (uint32_t)count;
    /* So that a recording knows it too. */
    options->board =
        is_tiles && !sketch_is_for_tiles(options->path, NULL, false) ? "blink" : given->board;
    return is_read;
}
