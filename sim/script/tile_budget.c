/* Our library is not the tile's, so this takes what the sketch adds to an empty one, when both are
 * built as small as can be, and adds that to the known size of an empty sketch on a tile. */
#include "tile_budget.h"

#include "base/files.h"

#define TILE_FLASH 5888U
#define TILE_RAM 1024U
#define EMPTY_FLASH 1866U
#define EMPTY_RAM 696U

static bool measure(firmware_source_t source, chip_usage_t *usage) {
    source.cross = cross_for_size();
    g_autoptr(GBytes) file = compile_firmware(&source, NULL);
    chip_program_t *program =
        file != NULL ? chip_program_load(file, source.cross->name, NULL) : NULL;
    if (program == NULL) {
        return false;
    }
    *usage = chip_program_usage(program);
    chip_program_free(program);
    return true;
}

void tile_budget_append(const char *name, const firmware_source_t *source, const chip_usage_t *used,
                        GString *out) {
    g_autofree char *empty_path = files_shipped("hal/sketch/blinks/empty/empty.ino");
    const firmware_source_t empty_source = {.sources = (const char *[]){empty_path, NULL},
                                            .include_folders = (const char *[]){NULL},
                                            .defines = (const char *[]){NULL},
                                            .library = source->library};
    chip_usage_t own;
    chip_usage_t empty;
    if (!measure(*source, &own) || !measure(empty_source, &empty)) {
        g_string_append_printf(out,
                               "chip: %s does not build with link-time optimisation, so its size "
                               "on a tile is unknown\n",
                               name);
        return;
    }
    uint32_t stack_bytes = used->heap + used->stack;
    uint32_t flash = EMPTY_FLASH + own.flash - empty.flash;
    uint32_t globals = EMPTY_RAM + own.globals - empty.globals;
    g_string_append_printf(
        out,
        "chip: %s%s on a real tile, as an estimate: flash %u of %u bytes; RAM %u of %u (globals "
        "%u, "
        "stack %u); %" G_GUINT64_FORMAT " cycles a pass%s\n",
        name, source->library == LIBRARY_BLINKLIB_FORK ? " with the fork" : "", flash, TILE_FLASH,
        globals + stack_bytes, TILE_RAM, globals, stack_bytes, used->cycles_a_pass,
        flash > TILE_FLASH || globals + stack_bytes > TILE_RAM ? "; it may not fit" : "");
}
