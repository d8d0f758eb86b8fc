#include "serial.h"

#include "../wire/frames.h"

#include <stddef.h>

#define HANG_TICKS (2000U / SERIAL_TICK_MS)

static frames_t frames;
static uint16_t session;
static volatile bool is_waiting;
static bool has_stopped;

static void put(void *context, uint8_t byte) {
    (void)context;
    port_put(byte);
}

/* Up to the end of the next frame. */
static frame_kind_t hear(void) {
    frame_kind_t kind = FRAME_NONE;
    int16_t byte = 0;
    while (kind == FRAME_NONE && (byte = port_get()) != SERIAL_NO_BYTE) {
        kind = frames_hear(&frames, (uint8_t)byte);
    }
    return kind;
}

/* ---- Outside a session */

static bool is_called(void) {
    frames.put = put;
    frame_kind_t kind = hear();
    if (kind == FRAME_DATA || kind == FRAME_AGAIN) {
        frames_signal(&frames, FRAME_NO_SESSION, 0);
    }
    return kind == FRAME_CALL;
}

bool serial_await_call(uint32_t limit_ms) {
    for (uint32_t start_ms = port_millis(); !is_called(); port_idle(1000)) {
        if (port_millis() - start_ms > limit_ms) {
            return false;
        }
    }
    session = frames_session(&frames);
    frames_signal(&frames, FRAME_CALLED, session);
    frames_open(&frames);
    return true;
}

void serial_watch_for_call(void) {
    if (is_called()) {
        port_restart();
    }
}

/* ---- In one */

static void attend(uint32_t limit_us) {
    is_waiting = true;
    frames_flush(&frames);
    frame_kind_t kind = hear();
    if (kind == FRAME_CALL && frames_session(&frames) == session) {
        frames_signal(&frames, FRAME_CALLED, session);
    } else if (kind == FRAME_CALL || kind == FRAME_LEAVE) {
        port_restart();
    } else if (kind == FRAME_NONE && limit_us > 0) {
        port_idle(limit_us);
    }
}

static bool read_bytes(void *context, void *bytes, uint32_t size) {
    (void)context;
    for (uint8_t *byte = bytes; size > 0; size--) {
        /* It may have stopped halfway through an answer, and the rest would be nonsense. */
        while (!frames_has_more(&frames) || has_stopped) {
            attend(UINT32_MAX);
        }
        *byte++ = frames_take(&frames);
    }
    is_waiting = false;
    return true;
}

static void write_bytes(void *context, const void *bytes, uint32_t size) {
    (void)context;
    is_waiting = true;
    for (const uint8_t *byte = bytes; size > 0; size--, byte++) {
        while (!frames_write(&frames, *byte)) {
            attend(UINT32_MAX);
        }
    }
    is_waiting = false;
}

const wire_stream_t PORT_STREAM = {read_bytes, write_bytes, NULL};

bool port_await(uint32_t limit_us) {
#if AGENT_HAS_BOARD
    limit_us = real_attend(limit_us);
#endif
    attend(frames_has_more(&frames) ? 0 : limit_us);
    is_waiting = false;
    return frames_has_more(&frames);
}

void port_leave(uint8_t kind) {
    if (kind == WIRE_STOP || kind == WIRE_NULL_POINTER) {
        port_stop(kind == WIRE_STOP ? WIRE_CAUSE_IN_TEXT : WIRE_CAUSE_NULL);
    }
    port_restart();
}

bool serial_tick(void) {
    static uint8_t ticks;
    ticks = !agent_has_progressed() && frames.is_open && !is_waiting ? (uint8_t)(ticks + 1) : 0;
    return ticks == HANG_TICKS;
}

void port_stop(uint8_t cause) {
    if (frames.is_open) {
        has_stopped = true;
        agent_report_crash(cause, "");
    }
    for (;;) {
        serial_watch_for_call();
        port_idle(1000);
    }
}
