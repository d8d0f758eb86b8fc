#include "board_line.h"

#include <string.h>

#define SILENCE_SECONDS 5
#define FIRST_RETRY_US 25000 /* above the 16 ms for which a USB adapter may hold bytes back */
#define LAST_RETRY_US 250000
#define LONGEST_STEP_US 300000
#define BITS_IN_FLIGHT (FRAMES_WINDOW * INT64_C(10))
#define MOST_UNREAD_BYTES (4U * WIRE_LARGEST_PAYLOAD)
#define MOST_UNSENT_BYTES 4096U

static void put_byte(void *context, uint8_t byte) {
    g_byte_array_append(((board_line_t *)context)->unsent, &byte, 1);
}

board_line_t *board_line_new(board_spec_t *spec) {
    board_line_t *line = g_new(board_line_t, 1);
    *line = (board_line_t){.spec = spec,
                           .frames = {.put = put_byte, .context = line},
                           .session = (uint16_t)g_random_int(),
                           .unsent = g_byte_array_new(),
                           .unread = g_byte_array_new()};
    return line;
}

void board_line_close(board_line_t *line) {
    g_clear_pointer(&line->port, serial_port_close);
    line->frames.is_open = line->is_fresh = false;
    g_byte_array_set_size(line->unsent, 0);
}

static void lose_port(board_line_t *line) {
    line->trouble = "its port has gone; was it unplugged?";
    board_line_close(line);
}

static void send_unsent(board_line_t *line) {
    if (line->port == NULL || line->unsent->len == 0) {
        return;
    }
    int size = serial_port_write(line->port, line->unsent->data, line->unsent->len);
    if (size == SERIAL_GONE) {
        lose_port(line);
        return;
    }

    /* What a stuck port will not take is lost, as on a bad line. */
    g_byte_array_remove_range(
        line->unsent, 0, line->unsent->len > MOST_UNSENT_BYTES ? line->unsent->len : (guint)size);
}

void board_line_free(board_line_t *line) {
    if (line->frames.is_open) {
        frames_signal(&line->frames, FRAME_LEAVE, 0);
        send_unsent(line);
    }
    board_line_close(line);
    g_byte_array_unref(line->unsent);
    g_byte_array_unref(line->unread);
    g_free(line->path);
    board_spec_free(line->spec);
    g_free(line);
}

static void note_progress(board_line_t *line) {
    line->quiet_us = 0;
    line->retry_us =
        FIRST_RETRY_US + BITS_IN_FLIGHT * (gint64)G_USEC_PER_SEC / line->spec->settings.baud;
    line->served_us = g_get_monotonic_time();
}

static void hear_frame(board_line_t *line, frame_kind_t kind) {
    frames_t *frames = &line->frames;
    if (kind == FRAME_CALLED && !frames->is_open && frames_session(frames) == line->session) {
        frames_open(frames);
        note_progress(line);
    } else if (kind == FRAME_NO_SESSION && frames->is_open) {
        line->trouble = "its board was reset: by its power, by another program, or by a stack "
                        "overflow or wild jump, which --on chip would name";
    }
    line->damaged_frames += frames->is_open && (kind == FRAME_DAMAGED || kind == FRAME_AGAIN);
    if (kind != FRAME_DAMAGED) {
        line->unanswered_us = 0;
    }
    while (frames_has_more(frames) && line->unread->len < MOST_UNREAD_BYTES) {
        uint8_t byte = frames_take(frames);
        g_byte_array_append(line->unread, &byte, 1);
    }
}

void board_line_exchange(board_line_t *line, uint64_t wait_us) {
    if (line->frames.is_open) {
        frames_flush(&line->frames);
    }
    send_unsent(line);
    uint8_t bytes[4096];
    int size = line->port != NULL ? serial_port_read(line->port, bytes, sizeof bytes, wait_us) : 0;
    if (size == SERIAL_GONE) {
        lose_port(line);
        return;
    }
    g_byte_array_remove_range(line->unread, 0, line->read_offset);
    line->read_offset = 0;

    line->noise_bytes += (guint)size;
    for (int i = 0; i < size; i++) {
        frame_kind_t kind = frames_hear(&line->frames, bytes[i]);
        if (kind != FRAME_NONE) {
            hear_frame(line, kind);
        }
    }
    send_unsent(line);
}

/* 0 after progress, else the time that has passed. Ctrl-Z or a laptop's sleep is not held against
 * the board. */
static gint64 serve(board_line_t *line, bool may_wait) {
    const frames_t *frames = &line->frames;
    uint8_t received = frames->received;
    uint8_t acked = frames->acked;
    board_line_exchange(line, may_wait ? (uint64_t)MAX(line->retry_us - line->quiet_us, 0) : 0);
    if (received != frames->received || acked != frames->acked) {
        note_progress(line);
        return 0;
    }
    gint64 now_us = g_get_monotonic_time();
    gint64 passed_us = CLAMP(now_us - line->served_us, 1, MAX(LONGEST_STEP_US, line->retry_us));
    line->served_us = now_us;
    line->quiet_us += passed_us;
    if (line->quiet_us >= line->retry_us && frames->is_open) {
        frames_repeat(&line->frames);

        line->quiet_us = 0;
        line->retry_us = MAX(line->retry_us, MIN(line->retry_us * 2, LAST_RETRY_US));
    }
    return passed_us;
}

static void judge_silence(board_line_t *line, gint64 silent_us) {
    if (silent_us > SILENCE_SECONDS * (gint64)G_USEC_PER_SEC && line->trouble == NULL) {
        line->trouble = "its board has not answered for " G_STRINGIFY(SILENCE_SECONDS) " s";
        line->is_wedged = true;
    }
}

int board_line_descriptor(const board_line_t *line) {
    return line->frames.is_open && line->trouble == NULL ? serial_port_descriptor(line->port) : -1;
}

void board_line_attend(board_line_t *line) {
    if (board_line_descriptor(line) >= 0) {
        gint64 passed_us = serve(line, false);
        line->unanswered_us += passed_us;
        judge_silence(line, line->unanswered_us);
        send_unsent(line);
    }
}

void board_line_check(board_line_t *line) {
    line->unanswered_us = MAX(line->unanswered_us, 1);
    line->quiet_us = line->retry_us;
    while (board_line_descriptor(line) >= 0 && line->unanswered_us > 0) {
        gint64 passed_us = serve(line, true);
        line->unanswered_us += line->unanswered_us > 0 ? passed_us : 0;
        judge_silence(line, line->unanswered_us);
    }
}

/* Until either stream has moved on. */
static bool await_progress(board_line_t *line) {
    note_progress(line);
    gint64 passed_us = 0;
    for (gint64 silent_us = 0; line->trouble == NULL && (passed_us = serve(line, true)) > 0;) {
        judge_silence(line, silent_us += passed_us);
    }
    return line->trouble == NULL;
}

static bool read_unread(void *context, void *bytes, uint32_t size) {
    board_line_t *line = context;
    if (size > line->unread->len - line->read_offset) {
        return false;
    }
    memcpy(bytes, line->unread->data + line->read_offset, size);
    line->read_offset += size;
    return true;
}

static bool read_bytes(void *context, void *bytes, uint32_t size) {
    board_line_t *line = context;
    line->is_fresh = false;
    while (!read_unread(line, bytes, size)) {

        if (!await_progress(line)) {
            return false;
        }
    }
    return true;
}

static void write_bytes(void *context, const void *bytes, uint32_t size) {
    board_line_t *line = context;

    for (uint32_t i = 0; i < size && line->trouble == NULL;) {
        if (frames_write(&line->frames, ((const uint8_t *)bytes)[i])) {
            i++;
        } else {
            await_progress(line);
        }
    }
}

wire_stream_t board_line_stream(board_line_t *line) {
    return (wire_stream_t){read_bytes, write_bytes, line};
}

bool board_line_peek(board_line_t *line, wire_header_t *header, const uint8_t **payload) {
    guint start = line->read_offset;
    bool is_whole = wire_read_header(&(wire_stream_t){read_unread, NULL, line}, header) &&
                    header->size <= line->unread->len - line->read_offset;
    *payload = is_whole ? line->unread->data + line->read_offset : NULL;
    line->read_offset = start;
    return is_whole;
}
