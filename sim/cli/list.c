/* hexbench list */
#include "command.h"
#include "targets.h"

#include "base/files.h"
#include "base/shipped.h"
#include "script/scenario.h"

#include <string.h>

static const GOptionEntry OPTIONS[] = {{0}};

#define FIXED_SUFFIX "-fixed"

/* Each file's name, and the comment that it opens with. */
static void list_files(const char *heading, const char *folder) {
    g_autoptr(GPtrArray) files = shipped_in(folder);
    say("%s:\n", heading);
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *name = files_stem(files->pdata[i]);
        if (g_str_has_suffix(name, FIXED_SUFFIX)) {
            continue;
        }
        g_autofree char *text = NULL;
        bool described = g_file_get_contents(files->pdata[i], &text, NULL, NULL) &&
                         g_str_has_prefix(text, "-- ");
        const char *line = described ? text + 3 : "";
        say("  %-10s %.*s\n", name, (int)strcspn(line, "\r\n"), line);
    }
}

static void list_shipped(void) {
    list_files("Scenarios", SHIPPED_GAMES);
    list_files("Gallery of bugs, for 'hexbench hunt NAME' and 'hexbench hunt NAME" FIXED_SUFFIX "'",
               SHIPPED_GALLERY);
    list_files("Kinds of device", "assets/kinds");
    say("Boards:\n");
    for (size_t i = 0; i < BOARD_COUNT; i++) {
        say("  %-10s %u bytes of storage, %u of heap%s\n", BOARDS[i].name, BOARDS[i].storage_bytes,
            BOARDS[i].heap_bytes, i == 0 ? " (the default)" : "");
    }
}

static status_t list_scenario(const char *path, shelf_t *shelf) {
    scenario_t *scenario = scenario_new(&(scenario_options_t){
        .path = path, .choices = &ALL_NATIVE, .choice_count = 1, .seed = 1, .shelf = shelf});
    if (scenario_load(scenario)) {
        const world_t *world = scenario_world(scenario);
        say("%s\n", path);
        for (guint i = 0; i < world->devices->len; i++) {
            const device_t *device = world_device(world, i);
            say("  device %s (%s, id %u)\n", device->name, device->board->name, device->id);
        }
        for (uint32_t i = 0; i < scenario_test_count(scenario); i++) {
            say("  test   %s\n", scenario_test_name(scenario, i));
        }
    } else {
        complain("%s", scenario_outcome(scenario)->message);
    }
    status_t status = scenario_outcome(scenario)->status;
    scenario_free(scenario);
    return status;
}

static status_t list(char **words, GError **error) {
    if (*words == NULL) {
        list_shipped();
    }
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (; *words != NULL; words++) {
        if (!targets_add(files, *words, error)) {
            return STATUS_BAD_INPUT;
        }
    }
    status_t status = STATUS_FINE;
    for (guint i = 0; i < files->len; i++) {
        shelf_t *shelf = shelf_new();
        status = status_worst(status, list_scenario(files->pdata[i], shelf));
        shelf_free(shelf);
    }
    return status;
}

const command_t LIST_COMMAND = {
    .name = "list",
    .arguments = "[NAME | FILE | DIR]...",
    .summary = "list what is shipped, or a scenario's devices and tests",
    .options = OPTIONS,
    .examples = "  hexbench list\n"
                "  hexbench list duel\n",
    .run = list,
};
