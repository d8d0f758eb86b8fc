/* The world's end of a serial line to an agent: a reliable stream, in sessions that each begin with
 * a reset of the board. It lasts from one test to the next, and through an unplug. */
#pragma once

#include "board_spec.h"
#include "wire/frames.h"
#include "wire/wire.h"

typedef struct {
    uint32_t version;
    uint8_t abilities; /* WIRE_HAS_ bits */
    /* From the build; each may be "". */
    char identity[17], firmware[33], board[17];
} greeting_t;

typedef struct {
    board_spec_t *spec;
    char *path;          /* where it was last found, or NULL */
    serial_port_t *port; /* NULL while it is closed */
    bool is_pty;
    greeting_t greeting;
    const char *trouble; /* that ended the session, or NULL */
    bool is_fresh;       /* the greeting waits in the stream, and nothing has been said since */
    bool was_reached;
    bool is_returning; /* its port is worth waiting for */
    bool is_wedged;    /* it fell silent, so a call will not reset it */
    unsigned failed_restarts;

    /* For whoever uses it: */
    bool is_taken, was_wanted;
    uint64_t flashed; /* the identity of what this run has uploaded, or 0 */

    frames_t frames;
    uint16_t session;
    GByteArray *unsent, *unread;
    guint read_offset;
    gint64 served_us, quiet_us, unanswered_us, retry_us;
    uint64_t noise_bytes;    /* since the call began */
    uint64_t damaged_frames; /* in sessions, either way */
} board_line_t;

/* Takes over the spec. */
board_line_t *board_line_new(board_spec_t *spec);
/* The board is left to run by itself. */
void board_line_free(board_line_t *line);
/* So that another program can have the port. */
void board_line_close(board_line_t *line);

/* ---- board_call.c */

/* Makes the line fresh, by whatever it takes: a call, the control lines, the power command. */
bool board_line_restart(board_line_t *line, GError **error);

/* ---- In a session */

/* Its read fails, with `trouble` set, when the board is silent for 5 s, resets or is unplugged. */
wire_stream_t board_line_stream(board_line_t *line);
/* Sends what was held back, and takes what has come, waiting up to that long for it. */
void board_line_exchange(board_line_t *line, uint64_t wait_us);
/* The same without a wait, for a live board: it also asks a quiet one whether it is still there. */
void board_line_attend(board_line_t *line);
/* Asks, and waits for an answer or for `trouble`. */
void board_line_check(board_line_t *line);
/* What to wait on before that; -1 outside a session. */
int board_line_descriptor(const board_line_t *line);
/* The first message, if the whole of it has come. It stays in the stream. */
bool board_line_peek(board_line_t *line, wire_header_t *header, const uint8_t **payload);
