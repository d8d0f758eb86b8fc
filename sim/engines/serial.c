#include "serial.h"

#include "agent_link.h"
#include "base/status.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    serial_desc_t desc;
    bridge_t *bridge;
    agent_link_t agent;
} serial_t;

static bool has_more(void *line) {
    wire_header_t header;
    const uint8_t *payload = NULL;
    return board_line_peek(line, &header, &payload);
}

static const char *name_of_ability(uint8_t abilities) {
    /* In the order of the WIRE_HAS_ bits. */
    static const char *const NAMES[] = {"pins",     "pixels",    "a motion sensor", "a radio",
                                        "infrared", "a display", "a servo"};
    return NAMES[g_bit_nth_lsf(abilities, -1)];
}

static bool check_greeting(const serial_t *serial, GError **error) {
    const serial_desc_t *desc = &serial->desc;
    const board_line_t *line = desc->line;
    const greeting_t *greeting = &line->greeting;
    g_autofree char *identity = g_strdup_printf("%016" PRIx64, program_identity(desc->program));
    uint8_t lacking = serial->agent.real.abilities & (uint8_t)~greeting->abilities;
    if (greeting->version != WIRE_VERSION || strcmp(greeting->identity, identity) != 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH,
                    "the board on %s has stale firmware: %s%s%s. Flash it:\n  %s", line->path,
                    greeting->firmware, greeting->firmware[0] != '\0' ? ", " : "",
                    greeting->version != WIRE_VERSION
                        ? "from another version of hexbench"
                        : "not built from the sources as they are now",
                    desc->flash_command);
    } else if (lacking != 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH,
                    "the firmware on %s has no driver for %s, so that cannot be real. %s",
                    line->path, name_of_ability(lacking),
                    greeting->abilities == 0
                        ? "It takes the Arduino port, which 'hexbench flash --export DIR' writes"
                        : "Include one in the sketch; a radio takes an ESP");
    } else {
        return true;
    }
    return false;
}

/* Waiting for a board is not held against the test. */
static bool restart(const serial_t *serial, GError **error) {
    gint64 start_us = g_get_monotonic_time();
    bool is_fresh = board_line_restart(serial->desc.line, error);
    if (serial->bridge->deadline_us != 0) {
        serial->bridge->deadline_us += g_get_monotonic_time() - start_us;
    }
    return is_fresh && check_greeting(serial, error);
}

static void take_turn(alarm_t *alarm) {
    device_t *device = device_begin_turn(alarm);
    serial_t *serial = device->runner;
    board_line_t *line = serial->desc.line;
    g_autoptr(GError) error = NULL;
    const char *trouble = NULL;
    turn_end_t end = TURN_LOST;
    if ((serial->agent.greeted || restart(serial, &error)) && line->trouble == NULL) {
        end = agent_link_run_turn(&serial->agent, device, &trouble);
    }
    if (serial->desc.live) {
        board_line_exchange(line, 0);
    }
    if (end == TURN_LOST) {
        trouble = line->trouble != NULL ? line->trouble : trouble;
        device_note_crash(device, error != NULL ? error->message : trouble);
        serial->agent.greeted = false;
    }
    if (bridge_is_overdue(serial->bridge)) {
        world_interrupt(device->world);
    }
    device_end_turn(device, end);
}

static bool wants_turn(device_t *device) {
    const serial_t *serial = device->runner;
    board_line_t *line = serial->desc.line;
    return serial->desc.live && serial->agent.greeted && (has_more(line) || line->trouble != NULL);
}

static void reset(device_t *device) {
    serial_t *serial = device->runner;
    /* In lock-step the board stands still by itself. */
    if (serial->desc.live && serial->agent.greeted && serial->desc.line->trouble == NULL) {
        restart(serial, NULL);
    }
    serial->agent.greeted = false;
}

static void release(device_t *device) {
    serial_t *serial = device->runner;
    reset(device);
    serial->desc.line->is_taken = false;
    agent_link_release(&serial->agent);
}

static void refuse_call(device_t *device, const char *reason) {
    g_string_assign(((serial_t *)device->runner)->agent.refusal, reason);
}

static bool mentions(const device_t *device, const char *text) {
    return program_mentions(((const serial_t *)device->runner)->desc.program, text);
}

static const engine_t SERIAL_ENGINE = {take_turn, reset,      release, refuse_call,
                                       mentions,  wants_turn, NULL};

void serial_install(device_t *device, bridge_t *bridge, const serial_desc_t *desc) {
    serial_t *serial = world_alloc(device->world, sizeof *serial);
    *serial = (serial_t){.desc = *desc, .bridge = bridge};
    desc->line->is_taken = true;
    agent_link_init(&serial->agent, board_line_stream(desc->line), desc->live ? has_more : NULL);
    serial->agent.is_taped = true;
    device_set_engine(device, &SERIAL_ENGINE, serial);
}

bool serial_use_real(device_t *device, const real_t *real, GError **error) {
    serial_t *serial = device->runner;
    serial->agent.real = *real;
    return !serial->desc.line->is_fresh || check_greeting(serial, error);
}

const char *serial_check(const device_t *device) {
    const serial_t *serial = device->runner;
    if (device->engine != &SERIAL_ENGINE || !serial->agent.greeted) {
        return NULL;
    }
    board_line_check(serial->desc.line);
    return serial->desc.line->trouble;
}
