/* From a board in any state to one that has just reset and greeted, or to the reason why not. */
#include "board_line.h"

#include "base/duration.h"
#include "base/status.h"

#include <stdio.h>
#include <string.h>

#define CALL_EVERY_US 20000
#define CALL_BITS 200 /* a call and its answer */
#define SOFT_RESET_US 2000000
#define BOOT_US 4000000
/* A bootloader may take calls for commands, and wait for as long as they keep coming. */
#define HUSH_FROM_US 1200000
#define HUSH_UNTIL_US 2700000
#define OTHER_BAUD_US 120000
#define REPLUG_US 5000000
#define REPLUG_STEP_US 100000
#define PATIENT_RESTARTS 2U /* after so many have failed, a dead board costs each test little */
#define HASTY_US 300000

static const uint32_t OTHER_BAUDS[] = {115200, 57600,  9600,   19200,  38400,  230400,
                                       250000, 460800, 500000, 921600, 1000000};

static bool read_greeting(board_line_t *line) {
    wire_header_t hello;
    const uint8_t *payload = NULL;
    if (!board_line_peek(line, &hello, &payload) || hello.kind != WIRE_HELLO) {
        return false;
    }
    greeting_t *greeting = &line->greeting;
    *greeting = (greeting_t){hello.numbers[WIRE_A], (uint8_t)hello.numbers[WIRE_B], "", "", ""};
    g_autofree char *text = g_strndup((const char *)payload, hello.size);
    g_strcanon(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS " _.-", '?');
    (void)sscanf(text, "%16s %32s %16s", greeting->identity, greeting->firmware, greeting->board);
    return true;
}

static bool call(board_line_t *line, uint32_t baud, gint64 limit_us, bool hushes) {
    line->session++;
    line->frames.is_open = false;
    line->frames.taken = line->frames.received;
    line->trouble = NULL;
    line->noise_bytes = line->read_offset = 0;
    g_byte_array_set_size(line->unread, 0);
    gint64 every_us = CALL_EVERY_US + CALL_BITS * (gint64)G_USEC_PER_SEC / baud;
    gint64 start_us = g_get_monotonic_time();
    gint64 next_us = 0;
    for (gint64 at_us = 0; at_us < limit_us && line->trouble == NULL;
         at_us = g_get_monotonic_time() - start_us) {
        bool is_hushed = hushes && at_us > HUSH_FROM_US && at_us < HUSH_UNTIL_US;
        if (at_us >= next_us && line->frames.is_open) {
            frames_repeat(&line->frames);
        } else if (at_us >= next_us && !is_hushed) {
            frames_signal(&line->frames, FRAME_CALL, line->session);
        }
        next_us = at_us >= next_us ? at_us + every_us : next_us;
        board_line_exchange(line, (uint64_t)(next_us - at_us));
        if (read_greeting(line)) {
            return true;
        }
        /* It reset again, as one may whose port has just been opened. */
        if (line->port != NULL && line->trouble != NULL) {
            line->trouble = NULL;
            line->frames.is_open = false;
            line->read_offset = line->unread->len;
        }
    }
    line->frames.is_open = false;
    return false;
}

static bool open_port(board_line_t *line, gint64 limit_us, GError **error) {
    board_line_close(line);
    for (gint64 waited_us = 0;; waited_us += REPLUG_STEP_US) {
        GError **last_error = waited_us >= limit_us ? error : NULL;
        char *path = board_spec_find_port(line->spec, last_error);
        if (path != NULL) {
            g_free(line->path);
            line->path = path;
            line->port = serial_port_open(path, &line->spec->settings, last_error);
        }
        if (line->port != NULL || waited_us >= limit_us) {
            line->is_pty = line->port != NULL ? serial_port_is_pty(line->port) : line->is_pty;
            return line->port != NULL;
        }
        g_usleep(REPLUG_STEP_US);
    }
}

/* 0 if it answers at none. */
static uint32_t find_baud(board_line_t *line) {
    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_BAUDS) && line->port != NULL; i++) {
        uint32_t baud = OTHER_BAUDS[i];
        if (baud != line->spec->settings.baud && serial_port_set_baud(line->port, baud) &&
            call(line, baud, OTHER_BAUD_US + (gint64)G_USEC_PER_SEC * 2 * FRAMES_WINDOW * 10 / baud,
                 false)) {
            return baud;
        }
    }
    return 0;
}

static void explain_silence(board_line_t *line, bool searches, GError **error) {
    uint32_t baud = line->spec->settings.baud;
    bool was_noisy = line->noise_bytes > 0;
    uint32_t other = searches ? find_baud(line) : 0;
    if (line->port == NULL) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "%s: %s", line->path, line->trouble);
    } else if (other != 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH,
                    "wrong baud rate: the board on %s answers at %u baud, not %u; say %s%u",
                    line->path, other, baud,
                    line->spec->file != NULL ? "in the bench file: baud = " : "--baud ", other);
    } else {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH,
                    "the board on %s %s at %u baud. Does it run firmware from 'hexbench flash', "
                    "at that baud rate?",
                    line->path, was_noisy ? "sends only noise" : "does not answer", baud);
    }
    board_line_close(line);
}

static bool give_up_for_now(const board_line_t *line, GError **error) {
    g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "the board on %s still does not answer",
                line->path);
    return false;
}

static bool open_and_call(board_line_t *line, bool may_be_replugged, GError **error) {
    const board_spec_t *spec = line->spec;
    bool is_patient = line->failed_restarts < PATIENT_RESTARTS;
    if (!open_port(line, may_be_replugged && is_patient ? REPLUG_US : 0, error)) {
        return false;
    }
    gint64 limit_us = BOOT_US + (gint64)spec->boot_time_us;
    if (call(line, spec->settings.baud, is_patient ? limit_us : HASTY_US, true)) {
        return true;
    }
    if (!is_patient && line->port != NULL) {
        return give_up_for_now(line, error);
    }
    explain_silence(line, !line->was_reached, error);
    return false;
}

static bool try_all(board_line_t *line, GError **error) {
    const board_spec_t *spec = line->spec;
    bool is_patient = line->failed_restarts < PATIENT_RESTARTS;
    if (line->port != NULL && !line->is_wedged &&
        call(line, spec->settings.baud,
             is_patient ? SOFT_RESET_US + (gint64)spec->boot_time_us : HASTY_US, false)) {
        return true;
    }
    line->is_wedged = false;
    if (line->port != NULL && !is_patient) {
        /* To open it anew would reset a board that is only slow, and so for ever. */
        return give_up_for_now(line, error);
    }
    if (line->port != NULL) {
        serial_port_pulse_reset(line->port);
    }
    bool has_power = spec->power != NULL && is_patient;
    if (open_and_call(line, line->was_reached || line->is_returning, has_power ? NULL : error) ||
        !has_power) {
        return line->frames.is_open;
    }
    const char *variables[] = {"HEXBENCH_PORT", line->path != NULL ? line->path : "", NULL};
    return board_spec_run(spec, "the power command", spec->power, variables, error) &&
           open_and_call(line, true, error);
}

bool board_line_restart(board_line_t *line, GError **error) {
    if (line->is_fresh) {
        /* It may have been reset or unplugged while it waited. */
        board_line_exchange(line, 0);
    }
    line->is_fresh = (line->is_fresh && line->trouble == NULL) || try_all(line, error);
    line->was_reached |= line->is_fresh;
    line->failed_restarts = line->is_fresh ? 0 : line->failed_restarts + 1;
    line->unanswered_us = 0;
    return line->is_fresh;
}
