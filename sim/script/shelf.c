#include "shelf.h"

#include "base/files.h"
#include "compile/sketch.h"
#include "compile/sketch_board.h"
#include "tile_budget.h"

#include <string.h>

#define LONGEST_NAME 24

struct shelf {
    GPtrArray *firmwares;
    GHashTable *by_key;
    GString *key;
    GHashTable *scripts;
    GHashTable *guesses; /* from a path to its library_t */
};

static void free_firmware(void *data) {
    firmware_t *firmware = data;
    g_strfreev((char **)firmware->source.sources);
    g_strfreev((char **)firmware->source.include_folders);
    g_strfreev((char **)firmware->source.defines);
    g_strfreev((char **)firmware->source.library_folders);
    g_ptr_array_unref(firmware->source.inputs);
    g_free(firmware->name);
    g_clear_pointer(&firmware->program, program_free);
    g_clear_pointer(&firmware->variables, variables_free);
    for (size_t i = 0; i < SHELF_INSTRUMENTS; i++) {
        g_clear_pointer(&firmware->instrumented[i], g_bytes_unref);
    }
    for (size_t i = 0; i < SHELF_CHIPS; i++) {
        g_clear_pointer(&firmware->chips[i].program, chip_program_free);
        g_clear_pointer(&firmware->chips[i].variables, variables_free);
    }
    g_free(firmware->sanitizer_library);
    g_free(firmware);
}

shelf_t *shelf_new(void) {
    shelf_t *shelf = g_new(shelf_t, 1);
    *shelf = (shelf_t){.firmwares = g_ptr_array_new_with_free_func(free_firmware),
                       .by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .key = g_string_new(NULL),
                       .guesses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return shelf;
}

static void free_script(void *data) {
    kept_script_t *script = data;
    g_free(script->text);
    g_byte_array_unref(script->code);
    g_free(script);
}

void shelf_keep_scripts(shelf_t *shelf) {
    shelf->scripts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_script);
}

GHashTable *shelf_scripts(const shelf_t *shelf) {
    return shelf->scripts;
}

void shelf_free(shelf_t *shelf) {
    g_clear_pointer(&shelf->scripts, g_hash_table_unref);
    g_ptr_array_unref(shelf->firmwares);
    g_hash_table_unref(shelf->by_key);
    g_string_free(shelf->key, TRUE);
    g_hash_table_unref(shelf->guesses);
    g_free(shelf);
}

static void append_list(GString *key, const char *const *words) {
    for (; *words != NULL; words++) {
        g_string_append_c(g_string_append(key, *words), '\x1f');
    }
    g_string_append_c(key, '\x1e');
}

static const char *const *copy_list(const char *const *words) {
    return (const char *const *)g_strdupv((char **)words);
}

/* After its first file or folder; with a number, if another has that name. */
static char *name_for(const shelf_t *shelf, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *stem = files_stem(whole);
    g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    g_autofree char *name =
        g_strdup_printf("%s%.*s", g_ascii_isalnum(*stem) ? "" : "firmware", LONGEST_NAME, stem);
    for (guint i = 0; i < shelf->firmwares->len; i++) {
        if (strcmp(((const firmware_t *)shelf->firmwares->pdata[i])->name, name) == 0) {
            return g_strdup_printf("%.*s_%u", LONGEST_NAME, name, shelf->firmwares->len + 1);
        }
    }
    return g_steal_pointer(&name);
}

firmware_t *shelf_find(shelf_t *shelf, const firmware_source_t *source) {
    g_string_printf(shelf->key, "%d", source->library);
    append_list(shelf->key, source->library_folders);
    append_list(shelf->key, source->sources);
    append_list(shelf->key, source->include_folders);
    append_list(shelf->key, source->defines);
    firmware_t *firmware = g_hash_table_lookup(shelf->by_key, shelf->key->str);
    if (firmware == NULL) {
        firmware = g_new(firmware_t, 1);
        *firmware = (firmware_t){.source = {.sources = copy_list(source->sources),
                                            .include_folders = copy_list(source->include_folders),
                                            .defines = copy_list(source->defines),
                                            .library = source->library,
                                            .library_folders = copy_list(source->library_folders),
                                            .inputs = g_ptr_array_new_with_free_func(g_free)},
                                 .name = name_for(shelf, source->sources[0])};
        g_ptr_array_add(shelf->firmwares, firmware);
        g_hash_table_insert(shelf->by_key, g_strdup(shelf->key->str), firmware);
    }
    return firmware;
}

library_t shelf_guess_library(shelf_t *shelf, const char *path, bool says_so) {
    library_t *library = g_hash_table_lookup(shelf->guesses, path);
    if (library == NULL) {
        g_autofree char *reason = NULL;
        library = g_new(library_t, 1);
        *library = is_sketch(path) ? sketch_guess_library(path, &reason) : LIBRARY_NONE;
        g_hash_table_insert(shelf->guesses, g_strdup(path), library);
        if (says_so && library_is_arduino(*library)) {
            g_autofree char *name = name_for(shelf, path);
            g_printerr("hexbench: no board is named for %s, so it runs on an %s: %s\n", name,
                       board_of_library(*library), reason);
        }
    }
    return *library;
}

const GPtrArray *shelf_firmwares(const shelf_t *shelf) {
    return shelf->firmwares;
}

uint64_t firmware_identity(const firmware_t *firmware, bool is_for_chip) {
    if (is_for_chip) {
        return firmware->chips[0].program != NULL
                   ? image_identity(chip_program_file(firmware->chips[0].program))
                   : 0;
    }
    return firmware->program != NULL ? program_identity(firmware->program) : 0;
}

void shelf_append_usage(const shelf_t *shelf, GString *out) {
    for (guint i = 0; i < shelf->firmwares->len; i++) {
        const firmware_t *firmware = shelf->firmwares->pdata[i];
        for (size_t chip = 0; chip < SHELF_CHIPS && firmware->chips[chip].program != NULL; chip++) {
            const cross_t *cross = firmware->chips[chip].cross;
            chip_usage_t used = chip_program_usage(firmware->chips[chip].program);
            if (library_is_blinks(firmware->source.library)) {
                tile_budget_append(firmware->name, &firmware->source, &used, out);
                continue;
            }
            g_string_append_printf(out,
                                   "chip: %s on an %s: flash %u of %u bytes; RAM %u of %u (globals "
                                   "%u, heap %u, stack %u)\n",
                                   firmware->name, cross->title, used.flash, cross->flash_bytes,
                                   used.globals + used.heap + used.stack, cross->ram_bytes,
                                   used.globals, used.heap, used.stack);
        }
    }
}

program_t *firmware_program(firmware_t *firmware, GError **error) {
    if (firmware->program == NULL) {
        g_autoptr(GBytes) file = compile_firmware(&firmware->source, error);
        firmware->program = file != NULL ? program_load(file, error) : NULL;
    }
    return firmware->program;
}

chip_program_t *firmware_chip(firmware_t *firmware, const board_t *board, GError **error) {
    firmware_source_t source = firmware->source;
    source.cross = cross_for_chip(board->name);
    size_t chip = firmware->chips[0].program != NULL && firmware->chips[0].cross != source.cross;
    if (firmware->chips[chip].program == NULL) {
        g_autoptr(GBytes) file = compile_firmware(&source, error);
        firmware->chips[chip].cross = source.cross;
        firmware->chips[chip].program =
            file != NULL ? chip_program_load(file, source.cross->name, error) : NULL;
    }
    return firmware->chips[chip].program;
}

const variables_t *firmware_variables(firmware_t *firmware, const chip_program_t *chip) {
    variables_t **variables = chip != NULL
                                  ? &firmware->chips[firmware->chips[0].program != chip].variables
                                  : &firmware->variables;
    if (*variables == NULL) {
        *variables = variables_read(chip != NULL ? chip_program_file(chip)
                                                 : program_file(firmware->program));
    }
    return *variables;
}

bool firmware_process(firmware_t *firmware, const instruments_t *instruments, process_desc_t *desc,
                      GError **error) {
    desc->program = firmware_program(firmware, error);
    if (desc->program == NULL) {
        return false;
    }
    desc->image = program_file(desc->program);
    if (instruments_any(instruments)) {
        GBytes **image =
            &firmware->instrumented[instruments->unoptimised + 2 * instruments->sanitize +
                                    4 * (instruments->coverage_folder != NULL)];
        firmware_source_t source = firmware->source;
        source.instruments = *instruments;
        desc->image = *image = *image != NULL ? *image : compile_firmware(&source, error);
    }
    if (desc->image != NULL && instruments->sanitize && firmware->sanitizer_library == NULL) {
        firmware->sanitizer_library = compile_sanitizer_library(error);
    }
    desc->preload = instruments->sanitize ? firmware->sanitizer_library : NULL;
    return desc->image != NULL && (!instruments->sanitize || desc->preload != NULL);
}
