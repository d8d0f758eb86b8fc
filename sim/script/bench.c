/* Devices on boards: how they are installed, and what of them is real. */
#include "actors.h"
#include "flashing.h"
#include "placing.h"

#include "base/nearest.h"
#include "base/text.h"
#include "engines/serial.h"
#include "links/real_infrared.h"
#include "parts/display.h"
#include "parts/sonar.h"

#include <hal/hal.h>
#include <string.h>

static uint64_t pins_of(const part_t *part) {
    uint64_t pins = part->pin != NO_PIN ? UINT64_C(1) << part->pin : 0;
    return part->kind == PART_SONAR ? pins | UINT64_C(1) << ((const sonar_t *)part)->desc.echo_pin
                                    : pins;
}

/* The WIRE_HAS_ bit that a board needs for it, or 0 if no port has such hardware. */
static uint8_t ability_for(const part_t *part) {
    static const uint8_t ABILITIES[PART_KIND_COUNT] = {
        [PART_BUTTON] = WIRE_HAS_PINS,     [PART_LED] = WIRE_HAS_PINS,
        [PART_ANALOG] = WIRE_HAS_PINS,     [PART_SPEAKER] = WIRE_HAS_PINS,
        [PART_PIEZO] = WIRE_HAS_PINS,      [PART_SONAR] = WIRE_HAS_PINS,
        [PART_PIXELS] = WIRE_HAS_PIXELS,   [PART_IMU] = WIRE_HAS_IMU,
        [PART_EMITTER] = WIRE_HAS_IR,      [PART_RECEIVER] = WIRE_HAS_IR,
        [PART_DISPLAY] = WIRE_HAS_DISPLAY, [PART_SERVO] = WIRE_HAS_SERVO};
    bool lacks_driver =
        part->kind == PART_DISPLAY && display_look(((const display_t *)part)->desc) != DISPLAY_OLED;
    return lacks_driver ? 0 : ABILITIES[part->kind];
}

static void make_real(part_t *part, real_t *real) {
    part->is_real = true;
    real->pins |= pins_of(part);
    real->abilities |= ability_for(part);
    if (ability_for(part) == WIRE_HAS_IR) {
        real_infrared_start(part->device->world);
    }
}

static bool read_real(device_t *device, const char *name, real_t *real, GError **error) {
    bool is_all = g_ascii_strcasecmp(name, "all") == 0;
    bool is_infrared = g_ascii_strcasecmp(name, "infrared") == 0;
    bool is_known =
        is_all || is_infrared || *name == '\0' || g_ascii_strcasecmp(name, "radio") == 0;
    nearest_t nearest = nearest_to(name);
    for (part_t *part = device->parts; part != NULL; part = part->next) {
        bool is_named = strcmp(part->name, name) == 0;
        uint8_t ability = ability_for(part);
        nearest_offer(&nearest, part->name);
        if (ability != 0 && (is_all || is_named || (is_infrared && ability == WIRE_HAS_IR))) {
            make_real(part, real);
            is_known = true;
        } else if (is_named) {
            g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                        "'%s' cannot be real: no port has a driver for that sort of part", name);
            return false;
        }
    }
    if (!is_known && parts_is_pin_name(name)) {
        real->pins |= UINT64_C(1) << g_ascii_strtoull(name + strlen("pin"), NULL, 10);
        real->abilities |= WIRE_HAS_PINS;
    } else if (!is_known) {
        nearest_offer(&nearest, "radio");
        nearest_offer(&nearest, "infrared");
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "there is no part '%s' to be real; did you mean '%s'?", name, nearest.best);
        return false;
    }
    return true;
}

static void trace_board(const device_t *device, const board_line_t *line, const real_t *real,
                        bool is_live) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s%s on %s, %s", line->is_pty ? "emulated " : "",
                    line->greeting.board[0] != '\0' ? line->greeting.board : "board", line->path,
                    is_live ? "live" : "in lock-step");
    const char *separator = "; its own ";
    uint64_t unnamed = real->pins;
    for (const part_t *part = device->parts; part != NULL; part = part->next) {
        if (part->is_real) {
            g_string_append_printf(text, "%s%s", separator, part->name);
            unnamed &= ~pins_of(part);
            separator = ", ";
        }
    }
    for (unsigned pin = 0; pin < HAL_PIN_COUNT; pin++) {
        if ((unnamed >> pin & 1) != 0) {
            g_string_append_printf(text, "%spin%u", separator, pin);
            separator = ", ";
        }
    }
    if (real->radio != NULL) {
        g_string_append_printf(text, "%sradio", separator);
    }
    g_string_append(text, real->abilities == 0 ? "; parts and radio simulated" : "");
    TRACE(&device->world->trace, EVENT_BOARD, .time_us = device->world->now_us,
          .device = device->index, .data = text->str, .size = (uint32_t)text->len);
}

static const char *flash_command(const scenario_t *scenario, const device_t *device,
                                 const board_line_t *line) {
    const scenario_options_t *options = &scenario->options;
    g_autoptr(GString) command = g_string_new("hexbench flash ");
    text_append_shell_word(command,
                           options->shown_path != NULL ? options->shown_path : options->path);
    const board_spec_t *spec = line->spec;
    const char *board = spec->board != NULL ? spec->board : line->greeting.board;
    const cross_t *cross = cross_for_port(board);
    bool takes_avrdude = cross_is_avr(cross) && spec->real == NULL;
    if (spec->flash != NULL || takes_avrdude) {
        append_board_options(spec, command);
    } else {
        text_append_shell_word(g_string_append(command, " --device "), device->name);
        g_string_append_printf(command, " --baud %u", spec->settings.baud);
    }
    if (spec->board == NULL || (spec->flash == NULL && !takes_avrdude)) {
        bool is_known = cross != NULL || g_str_has_prefix(board, "esp");
        text_append_shell_word(g_string_append(command, " --board "), is_known ? board : "arduino");
    }
    if (spec->flash == NULL && !takes_avrdude) {
        g_string_append(command, cross != NULL && spec->real == NULL ? " --hex firmware.hex"
                                                                     : " --export sketches");
        g_string_append(command, "    # and upload that");
    }
    return world_intern(scenario->world, command->str);
}

void append_board_options(const board_spec_t *spec, GString *out) {
    if (spec->file != NULL) {
        text_append_shell_word(g_string_append(out, " --bench "), spec->file);
        return;
    }
    g_autofree char *place = g_strconcat(spec->device != NULL ? spec->device : "",
                                         spec->device != NULL ? "=" : "", spec->port, NULL);
    text_append_shell_word(g_string_append(out, " --on "), place);
    if (spec->settings.baud != SERIAL_USUAL_BAUD) {
        g_string_append_printf(out, " --baud %u", spec->settings.baud);
    }
}

bool bench_install(scenario_t *scenario, device_t *device, const placing_t *placing,
                   GError **error) {
    const scenario_options_t *options = &scenario->options;
    board_line_t *line = placing->line;
    if (line->is_taken) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "a board plays one device; say which, as in --on %s=%s", device->name,
                    line->spec->port);
        return false;
    }
    line->was_wanted = true;
    if (options->flashes && !flash_board(scenario, line, placing->firmware, device, error)) {
        return false;
    }
    /* So that a mistake in the bench shows once, before any test. */
    if (!line->was_reached && !board_line_restart(line, error)) {
        return false;
    }
    serial_install(device, options->bridge,
                   &(serial_desc_t){line, placing->firmware->program,
                                    flash_command(scenario, device, line), options->live_boards});
    scenario->is_live |= options->live_boards;
    scenario->has_boards = true;
    return true;
}

bool bench_fit_parts(const scenario_t *scenario, device_t *device, const placing_t *placing,
                     GError **error) {
    const board_line_t *line = placing->line;
    const char *listed = line != NULL ? line->spec->real : placing->tape->real;
    real_t real = {.radio = scenario->real_radio,
                   .abilities = scenario->real_radio != NULL ? WIRE_HAS_RADIO : 0};
    g_auto(GStrv) names = g_strsplit_set(listed != NULL ? listed : "", ", \t", -1);
    for (char **name = names; *name != NULL; name++) {
        if (!read_real(device, *name, &real, error)) {
            return false;
        }
    }
    if (line == NULL) {
        tape_use_real(device, &real);
        return true;
    }
    trace_board(device, line, &real, scenario->options.live_boards);
    return serial_use_real(device, &real, error);
}
