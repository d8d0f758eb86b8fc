#include "world_options.h"

#include "terminal.h"

#include "base/nearest.h"
#include "base/text.h"
#include "script/flashing.h"

#include <stdio.h>
#include <string.h>

static bool read_choice(char *place, engine_choice_t *choice, GError **error) {

    char *equals = strrchr(place, '=');
    const char *engine = equals != NULL ? equals + 1 : place;
    choice->engine = (engine_kind_t)nearest_among(engine, ENGINE_NAMES);
    const char *nearest = ENGINE_NAMES[choice->engine];
    if (equals != NULL) {
        *equals = '\0';
        choice->device = place;
    }
    if (g_ascii_strcasecmp(engine, nearest) != 0 && g_file_test(engine, G_FILE_TEST_EXISTS)) {
        return refuse_usage(error, "--on: a port is a path with a slash; did you mean './%s'?",
                            engine);
    }
    return g_ascii_strcasecmp(engine, nearest) == 0 ||
           refuse_usage(error,
                        "--on: unknown engine '%s'; did you mean '%s'? (native, chip, process, "
                        "remote, or the path of a port)",
                        engine, nearest);
}

static bool read_clock(world_options_t *given, scenario_options_t *options, GError **error) {
    options->bridge = &given->bridge;
    given->bridge.listen = given->listen;
    given->bridge.tell = tell_user;
    if (given->listen != NULL && !given->bridge.has_remotes) {
        return refuse_usage(error, "--listen is for --on DEVICE=remote");
    }
    /* A debugger's pause stops the world only in lock-step. */
    options->live_remotes &= given->debugged == NULL;
    options->live_boards = options->has_real;
    if (given->clock == NULL) {
        return true;
    }
    if (given->debugged != NULL && g_ascii_strcasecmp(given->clock, "live") == 0) {
        return refuse_usage(error,
                            "--debug needs lock-step, so that the world waits at a breakpoint");
    }
    options->live_boards = options->live_processes = options->live_remotes =
        g_ascii_strcasecmp(given->clock, "live") == 0;
    if (options->has_real && !options->live_boards) {
        return refuse_usage(error, "what is real keeps its own time, so not --clock %s",
                            given->clock);
    }
    return options->live_remotes || g_ascii_strcasecmp(given->clock, "lock-step") == 0 ||
           refuse_usage(error, "--clock takes lock-step or live, not '%s'", given->clock);
}

static bool add_choice(world_options_t *given, const scenario_options_t *options,
                       engine_choice_t choice, GError **error) {
    bool is_instrumented = instruments_any(&options->instruments) &&
                           (choice.device == NULL || choice.engine == ENGINE_REMOTE);
    bool is_debugged = choice.device != NULL && g_strcmp0(choice.device, given->debugged) == 0;
    g_array_append_val(given->choices, choice);
    given->bridge.has_remotes |= choice.engine == ENGINE_REMOTE;
    return choice.engine == ENGINE_PROCESS || !(is_instrumented || is_debugged) ||
           refuse_usage(
               error,
               "--debug, --sanitize and --coverage need a process on this machine, so not %s%s",
               choice.line != NULL ? "a board" : "--on ",
               choice.line != NULL ? "" : ENGINE_NAMES[choice.engine]);
}

static bool read_boards(world_options_t *given, scenario_options_t *options, GError **error) {
    given->bridge.lines = g_ptr_array_new_with_free_func((GDestroyNotify)board_line_free);
    g_autoptr(GPtrArray) specs = board_options_read(&given->boards, given->places, error);
    if (specs == NULL || !board_options_read_real(&given->boards, specs, options, error)) {
        return false;
    }
    options->flashes = given->flash;
    if (given->flash && specs->len == 0) {
        return refuse_usage(error, "--flash is for boards: give --on DEVICE=PORT or --bench FILE");
    }
    for (guint i = 0; given->flash && i < specs->len; i++) {
        if (!flashing_is_possible(specs->pdata[i], error)) {
            return false;
        }
    }
    while (specs->len > 0) {
        board_line_t *line = board_line_new(g_ptr_array_steal_index(specs, 0));
        g_ptr_array_add(given->bridge.lines, line);
        if (!add_choice(given, options,
                        (engine_choice_t){line->spec->device, ENGINE_BOARD, line, NULL}, error)) {
            return false;
        }
    }
    return true;
}

static bool add_wire(world_options_t *given, const char *device, const char *path, GError **error) {
    uint32_t baud = 0;
    uart_wire_t *wire = read_baud_option(given->boards.baud, &baud, error)
                            ? uart_wire_open(device, path, baud, tell_user, error)
                            : NULL;
    if (wire != NULL) {
        g_ptr_array_add(given->bridge.wires, wire);
    }
    return wire != NULL;
}

static bool read_wires(world_options_t *given, GError **error) {
    given->bridge.wires = g_ptr_array_new_with_free_func((GDestroyNotify)uart_wire_close);
    given->boards.has_other_ports = given->wired != NULL || given->relay != NULL;
    for (char **word = given->wired; word != NULL && *word != NULL; word++) {
        g_auto(GStrv) halves = g_strsplit(*word, "=", 2);
        if (g_strv_length(halves) != 2) {
            return refuse_usage(error, "--serial takes DEVICE=PORT or DEVICE=pty:PATH, not '%s'",
                                *word);
        }
        if (!add_wire(given, halves[0], halves[1], error)) {
            return false;
        }
    }
    return given->relay == NULL || add_wire(given, "relay1", given->relay, error);
}

static bool read_gateway(world_options_t *given, GError **error) {
    bool accepts = given->accepted != NULL && g_ascii_strcasecmp(given->accepted[0], "none") != 0;
    if (accepts || given->routed != NULL) {
        given->bridge.gateway = gateway_new(tell_user);
    }
    for (char **word = given->accepted; accepts && *word != NULL; word++) {
        if (!gateway_accept(given->bridge.gateway, *word, error)) {
            g_prefix_error(error, "--accept: ");
            return false;
        }
    }
    for (char **word = given->routed; word != NULL && *word != NULL; word++) {
        if (!gateway_route(given->bridge.gateway, *word, error)) {
            g_prefix_error(error, "--connect: ");
            return false;
        }
    }
    return true;
}

bool world_options_read(world_options_t *given, scenario_options_t *options, GError **error) {
    options->seed = 1;
    options->fault_list = given->fault_list;
    options->debugged = given->debugged;
    options->instruments = (instruments_t){
        .sanitize = given->sanitize, .coverage_folder = given->coverage ? COVERAGE_FOLDER : NULL};
    given->choices = g_array_new(FALSE, FALSE, sizeof(engine_choice_t));
    if (!read_wires(given, error) || !read_gateway(given, error) ||
        !read_boards(given, options, error)) {
        return false;
    }
    for (char **place = given->places; place != NULL && *place != NULL; place++) {
        engine_choice_t choice = {0};
        if (!board_word_is_port(*place) &&
            (!read_choice(*place, &choice, error) || !add_choice(given, options, choice, error))) {
            return false;
        }
    }
    options->choices = (const engine_choice_t *)(void *)given->choices->data;
    options->choice_count = given->choices->len;
    g_autofree char *debugger = given->debugged != NULL ? g_find_program_in_path("gdb") : NULL;
    if (given->debugged != NULL && debugger == NULL) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH,
                    "--debug needs gdb; install Debian's gdb package");
        return false;
    }
    return read_clock(given, options, error) &&
           read_number_option("seed", given->seed, 0, UINT64_MAX, &options->seed, error) &&
           read_duration_option("timeout", given->timeout, &options->timeout_us, error);
}

bool options_reach_outside(const scenario_options_t *options) {
    const bridge_t *bridge = options->bridge;
    return options->live_processes || bridge->has_remotes || bridge->gateway != NULL ||
           bridge->lines->len + bridge->wires->len > 0;
}

void complain_of_unused_board(const board_spec_t *spec) {
    complain("[%s] of %s is left unused: no device of that name runs on it", spec->device,
             spec->file);
}

static bool has_board(const world_options_t *given, const char *name) {
    for (guint i = 0; i < given->choices->len; i++) {
        if (g_strcmp0(g_array_index(given->choices, engine_choice_t, i).device, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A bench may serve several scenarios, so only a name that is nearly a device's is a mistake. */
static bool check_section(const world_options_t *given, const board_spec_t *spec,
                          const world_t *world, GError **error) {
    nearest_t nearest = nearest_to(spec->device);
    for (guint i = 0; i < world->devices->len; i++) {
        const char *name = world_device(world, i)->name;
        if (strcmp(name, spec->device) == 0) {
            return true;
        }
        if (!has_board(given, name)) {
            nearest_offer(&nearest, name);
        }
    }
    bool is_numbered = g_ascii_isdigit(spec->device[strlen(spec->device) - 1]);
    bool is_near = nearest.best != NULL && (g_ascii_strcasecmp(nearest.best, spec->device) == 0 ||
                                            (nearest.edits <= 1 && !is_numbered));
    return !is_near || refuse_usage(error, "[%s] of %s is no device; did you mean [%s]?",
                                    spec->device, spec->file, nearest.best);
}

bool world_options_check_devices(const world_options_t *given, const world_t *world,
                                 GError **error) {
    for (guint i = 0; i < given->choices->len; i++) {
        const engine_choice_t *choice = &g_array_index(given->choices, engine_choice_t, i);
        bool is_of_bench = choice->line != NULL && choice->line->spec->file != NULL;
        if (is_of_bench ? !check_section(given, choice->line->spec, world, error)
                        : choice->device != NULL &&
                              !check_device_name("on", choice->device, world, error)) {
            return false;
        }
    }
    for (guint i = 0; i < given->bridge.wires->len; i++) {
        if (!check_device_name("serial",
                               ((const uart_wire_t *)given->bridge.wires->pdata[i])->device, world,
                               error)) {
            return false;
        }
    }
    return given->debugged == NULL || check_device_name("debug", given->debugged, world, error);
}

bool world_options_check_bench(const world_options_t *given, GError **error) {
    bool is_used = given->boards.bench == NULL;
    for (guint i = 0; i < given->bridge.lines->len; i++) {
        const board_line_t *line = given->bridge.lines->pdata[i];
        is_used |= line->was_wanted;
        if (!line->was_wanted && line->spec->file != NULL) {
            complain_of_unused_board(line->spec);
        }
    }
    return is_used ||
           refuse_usage(
               error,
               "no device runs on a board of %s; name its sections after the scenario's devices",
               given->boards.bench);
}

void append_places(GString *out, const scenario_options_t *options) {
    bool has_bench = false;
    for (uint32_t i = 0; i < options->choice_count; i++) {
        const engine_choice_t *choice = &options->choices[i];
        if (choice->line == NULL) {
            g_autofree char *place =
                g_strconcat(choice->device != NULL ? choice->device : "",
                            choice->device != NULL ? "=" : "", ENGINE_NAMES[choice->engine], NULL);
            text_append_shell_word(g_string_append(out, " --on "), place);
        } else if (choice->line->spec->file == NULL || !has_bench) {
            append_board_options(choice->line->spec, out);
            has_bench |= choice->line->spec->file != NULL;
        }
    }
}
