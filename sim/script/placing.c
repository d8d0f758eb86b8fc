#include "placing.h"

#include "bench_limits.h"

#include <string.h>

const char *const ENGINE_NAMES[] = {"native", "chip", "process", "remote", NULL};
const engine_choice_t ALL_NATIVE = {.engine = ENGINE_NATIVE};

static engine_choice_t choose(const scenario_t *scenario, const device_desc_t *desc) {
    const scenario_options_t *options = &scenario->options;
    engine_choice_t chosen = {.engine = desc->board->is_avr ? ENGINE_CHIP : ENGINE_NATIVE};
    /* A scenario that starts with a few devices may add a crowd later. */
    bool is_crowd = scenario->world->devices->len >= FEW_DEVICES;
    if (instruments_any(&options->instruments) || options->live_processes ||
        (options->prefers_processes && !desc->board->is_avr && !is_crowd)) {
        chosen.engine = ENGINE_PROCESS;
    }
    for (uint32_t i = 0; i < options->choice_count; i++) {
        const engine_choice_t *choice = &options->choices[i];
        if (choice->device != NULL ? strcmp(choice->device, desc->name) == 0
                                   : chosen.device == NULL) {
            chosen = *choice;
        }
    }
    return g_strcmp0(options->debugged, desc->name) == 0
               ? (engine_choice_t){.engine = ENGINE_PROCESS}
               : chosen;
}

placing_t placing_prepare(lua_State *lua, firmware_t *firmware, const device_desc_t *desc) {
    scenario_t *scenario = scenario_of(lua);
    const scenario_options_t *options = &scenario->options;
    engine_choice_t choice = choose(scenario, desc);
    placing_t placing = {
        .engine = choice.engine, .firmware = firmware, .line = choice.line, .tape = choice.tape};
    GError *error = NULL;
    if (choice.engine == ENGINE_CHIP) {
        placing.chip = firmware_chip(placing.firmware, desc->board, &error);
    } else if (choice.engine == ENGINE_PROCESS || choice.engine == ENGINE_REMOTE) {
        process_desc_t *process = &placing.process;
        instruments_t instruments = options->instruments;
        instruments.unoptimised = process->debug = g_strcmp0(options->debugged, desc->name) == 0;
        process->remote = choice.engine == ENGINE_REMOTE;
        process->live = process->remote ? options->live_remotes : options->live_processes;
        firmware_process(placing.firmware, &instruments, process, &error);
    } else if (choice.engine != ENGINE_TAPE) {
        firmware_program(placing.firmware, &error);
    }
    if (error != NULL) {
        raise_error(lua, error);
    }
    if (choice.engine < ENGINE_BOARD && scenario->real_radio != NULL && options->fed == NULL) {
        bench_cannot(lua, "%s is on no board, and the radio is real", desc->name);
    } else if (choice.engine == ENGINE_BOARD && options->has_real &&
               (desc->drift_ppm != 0 || desc->clock_start_us != 0)) {
        bench_cannot(lua, "%s has a drift or a wrap, and its board keeps its own clock",
                     desc->name);
    }
    return placing;
}

/* The world has the device already, so no pcall() may carry on from here. */
static _Noreturn void give_up(lua_State *lua, const device_t *device, GError *error) {
    fail(scenario_of(lua), status_of_error(error), "%s: %s", device->name, error->message);
    raise_error(lua, error);
}

void placing_install(lua_State *lua, device_t *device, const placing_t *placing) {
    scenario_t *scenario = scenario_of(lua);
    GError *error = NULL;
    scenario->is_all_native &= placing->engine == ENGINE_NATIVE;
    if (placing->engine == ENGINE_NATIVE) {
        native_install(device, placing->firmware->program);
    } else if (placing->engine == ENGINE_CHIP) {
        chip_install(device, placing->chip);
    } else if (placing->engine == ENGINE_TAPE) {
        tape_install(device, placing->tape);
    } else if (placing->engine == ENGINE_BOARD
                   ? bench_install(scenario, device, placing, &error)
                   : process_install(device, scenario->options.bridge, &placing->process, &error)) {
        g_ptr_array_add(scenario->outsiders, device);
        scenario->is_live |= placing->process.live;
    } else {
        give_up(lua, device, error);
    }
}

static void carry_nowhere(void *context, const void *bytes, uint16_t size) {
    (void)context;
    (void)bytes;
    (void)size;
}

static void open_nothing(void *context, uint32_t baud) {
    (void)context;
    (void)baud;
}

static bool is_among(const char *const *names, const device_t *device) {
    return names != NULL && g_strv_contains(names, device->name);
}

static bool wire_port(scenario_t *scenario, device_t *device) {
    const bridge_t *bridge = scenario->options.bridge;
    for (guint i = 0; bridge != NULL && bridge->wires != NULL && i < bridge->wires->len; i++) {
        uart_wire_t *wire = bridge->wires->pdata[i];
        if (strcmp(wire->device, device->name) == 0) {
            uart_wire_connect(wire, device);
            scenario->is_live = scenario->has_wires = true;
            return true;
        }
    }
    if (is_among(scenario->options.wired, device)) {
        uart_join_outside(uart_of(device), (uart_outside_t){carry_nowhere, open_nothing, NULL});
        return true;
    }
    return false;
}

void placing_fit_parts(lua_State *lua, device_t *device, const placing_t *placing) {
    GError *error = NULL;
    scenario_t *scenario = scenario_of(lua);
    outsider_t outsider = {.name = device->name,
                           .is_live = placing->line != NULL ? scenario->options.live_boards
                                                            : placing->process.live,
                           .is_wired = wire_port(scenario, device),
                           .real = placing->line != NULL ? placing->line->spec->real : NULL};
    outsider.is_taped = outsider.is_live || placing->line != NULL || placing->process.remote;
    g_array_append_vals(scenario->outsider_facts, &outsider,
                        outsider.is_taped || outsider.is_wired);
    if (is_among(scenario->options.fed, device)) {
        radio_feed_only(device->radio);
    }
    if (placing->engine >= ENGINE_BOARD && !bench_fit_parts(scenario, device, placing, &error)) {
        give_up(lua, device, error);
    }
    bench_check_infrared(lua);
}
