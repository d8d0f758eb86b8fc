#include "flashing.h"
#include "script.h"

#include "base/files.h"
#include "compile/sketch_export.h"
#include "hil/upload.h"
#include "parts/display.h"

#include <inttypes.h>

static char *greeting_for(const firmware_t *firmware, const char *board) {
    g_autofree char *word = g_ascii_strdown(board, -1);
    return g_strdup_printf("%016" PRIx64 " %s %.16s", program_identity(firmware->program),
                           firmware->name, g_strcanon(word, G_CSET_a_2_z G_CSET_DIGITS "-", '_'));
}

GBytes *flashing_build(firmware_t *firmware, const cross_t *cross, uint32_t baud, GError **error) {
    g_autofree char *greeting = greeting_for(firmware, cross->name);
    firmware_source_t source = firmware->source;
    source.cross = cross;
    source.greeting = greeting;
    source.baud = baud;
    g_autoptr(GBytes) image = compile_firmware(&source, error);
    return image != NULL
               ? g_bytes_new_from_bytes(image, 0, g_bytes_get_size(image) - IDENTITY_BYTES)
               : NULL;
}

static void fit_part(sketch_t *sketch, const part_t *part) {
    static const unsigned DRIVERS[PART_KIND_COUNT] = {
        [PART_PIXELS] = DRIVER_PIXELS, [PART_IMU] = DRIVER_IMU,
        [PART_SERVO] = DRIVER_SERVO,   [PART_EMITTER] = DRIVER_IR,
        [PART_RECEIVER] = DRIVER_IR,   [PART_DISPLAY] = DRIVER_DISPLAY};
    sketch->drivers |= DRIVERS[part->kind];
    sketch->receivers += part->kind == PART_RECEIVER;
    if (part->kind == PART_DISPLAY) {
        display_desc_t desc = ((const display_t *)part)->desc;
        sketch->has_other_display = display_look(desc) != DISPLAY_OLED;
        sketch->oled_height = display_look(desc) == DISPLAY_OLED ? desc.rows * 8U : 0;
    }
}

char *flashing_export(const scenario_t *scenario, const device_t *device, firmware_t *firmware,
                      const char *board, uint32_t baud, const char *folder, GError **error) {
    sketch_t sketch = {.name = firmware->name,
                       .is_esp = g_ascii_strncasecmp(board, "esp", 3) == 0,
                       .has_mesh = radio_settings(scenario->radio)->profile == RADIO_MESH};
    for (const part_t *part = device->parts; part != NULL; part = part->next) {
        fit_part(&sketch, part);
    }
    /* The word must not name a port of ours, or flashing again would leave the Arduino one. */
    g_autofree char *greeting =
        greeting_for(firmware, cross_for_port(board) != NULL ? "arduino" : board);
    firmware_source_t source = firmware->source;
    source.greeting = greeting;
    source.baud = baud;
    sketch.source = &source;
    return sketch_export(&sketch, folder, error);
}

static bool upload_image(const board_spec_t *spec, firmware_t *firmware, const cross_t *cross,
                         const char *folder, GError **error) {
    g_autoptr(GBytes) image = flashing_build(firmware, cross, spec->settings.baud, error);
    g_autofree char *path = g_strdup_printf("%s/%s.hex", folder, firmware->name);
    return image != NULL &&
           g_file_set_contents(path, g_bytes_get_data(image, NULL), (gssize)g_bytes_get_size(image),
                               error) &&
           upload(spec, "HEXBENCH_IMAGE", path, error);
}

static bool upload_sketch(const scenario_t *scenario, const board_spec_t *spec,
                          firmware_t *firmware, const device_t *device, const char *folder,
                          GError **error) {
    g_autofree char *sketch = flashing_export(scenario, device, firmware, spec->board,
                                              spec->settings.baud, folder, error);
    if (sketch == NULL) {
        return false;
    }
    /* The user's own choice of drivers and pins. */
    g_autofree char *beside = g_path_get_dirname(spec->file);
    g_autofree char *own = g_strdup_printf("%s/%s.ino", beside, firmware->name);
    g_autofree char *made = g_strdup_printf("%s/%s.ino", sketch, firmware->name);
    g_autofree char *text = NULL;
    return (!g_file_test(own, G_FILE_TEST_EXISTS) ||
            (g_file_get_contents(own, &text, NULL, error) &&
             g_file_set_contents(made, text, -1, error))) &&
           upload(spec, "HEXBENCH_SKETCH", sketch, error);
}

bool flashing_is_possible(const board_spec_t *spec, GError **error) {
    const char *board = upload_board_of(spec);
    const cross_t *cross = cross_for_port(board);
    const char *name = spec->device != NULL ? spec->device : spec->port;
    if (cross != NULL && spec->real != NULL) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s has real parts, which need the Arduino port, and this would replace that. "
                    "Give it 'board = arduino' and a 'flash' command in a bench file",
                    name);
    } else if (spec->flash == NULL && !cross_is_avr(cross)) {
        g_set_error(
            error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
            "%s's board is '%s', and avrdude flashes only 'uno' and 'nano'. Give it a 'flash' "
            "command in a bench file, or upload what 'hexbench flash --board %s %s' writes",
            name, board, board, cross != NULL ? "--hex FILE" : "--export DIR");
    } else {
        return true;
    }
    return false;
}

bool flash_board(const scenario_t *scenario, board_line_t *line, firmware_t *firmware,
                 const device_t *device, GError **error) {
    const board_spec_t *spec = line->spec;
    uint64_t identity = program_identity(firmware->program);
    if (line->flashed == identity) {
        return true;
    }
    const char *board = upload_board_of(spec);
    const cross_t *cross = cross_for_port(board);
    if (!flashing_is_possible(spec, error)) {
        return false;
    }
    g_autofree char *folder = g_dir_make_tmp("hexbench-XXXXXX", error);
    if (folder == NULL) {
        return false;
    }
    g_autofree char *news =
        g_strdup_printf("flashing %s's %s with %s", device->name, board, firmware->name);
    scenario->options.bridge->tell(news);
    board_line_close(line);
    bool is_flashed = cross != NULL
                          ? upload_image(spec, firmware, cross, folder, error)
                          : upload_sketch(scenario, spec, firmware, device, folder, error);
    files_remove_tree(folder);
    /* Its port may come back late, and under another name. */
    line->is_returning = is_flashed;
    line->failed_restarts = 0;
    is_flashed = is_flashed && board_line_restart(line, error);
    g_autofree char *hash = g_strdup_printf("%016" PRIx64, identity);
    if (is_flashed && g_strcmp0(line->greeting.identity, hash) != 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH,
                    "the upload ended well, but the board on %s still has other firmware",
                    line->path);
        is_flashed = false;
    }
    line->flashed = is_flashed ? identity : 0;
    return is_flashed;
}
