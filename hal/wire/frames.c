#include "frames.h"

/* As in SLIP, RFC 1055. */
#define END 0xC0U
#define ESCAPE 0xDBU
#define ESCAPED_END 0xDCU
#define ESCAPED_ESCAPE 0xDDU

#define CHECK_START UINT32_C(0xFFFFFFFF)
/* The check is sent inverted, or a zero byte at its end could be doubled unnoticed. */
#define CHECK_END UINT32_C(0x00003C56)
#define CHECK_BYTES 4

enum {
    KIND,
    OFFSET,
    ACK,
    HEAD_BYTES
};

/* A CRC of 32 bits whose polynomial, 0xAF, is so sparse that a byte needs no table and no loop. */
static uint32_t add_to_check(uint32_t check, uint8_t byte) {
    uint16_t top = (uint8_t)(check >> 24 ^ byte);
    uint16_t twice = (uint16_t)(top ^ top << 2);
    return check << 8 ^ (uint16_t)(twice ^ twice << 1 ^ twice << 5);
}

/* ---- Sending */

static void put_escaped(const frames_t *frames, uint8_t byte) {
    if (byte == END || byte == ESCAPE) {
        frames->put(frames->context, ESCAPE);
        byte = byte == END ? ESCAPED_END : ESCAPED_ESCAPE;
    }
    frames->put(frames->context, byte);
}

static void put_frame(const frames_t *frames, uint8_t kind, uint8_t offset, uint8_t ack,
                      uint8_t size) {
    const uint8_t head[HEAD_BYTES] = {kind, offset, ack};
    uint32_t check = CHECK_START;
    for (uint8_t i = 0; i < (uint8_t)(HEAD_BYTES + size); i++) {
        uint8_t byte = i < HEAD_BYTES ? head[i] : frames->out[offset++ % FRAMES_WINDOW];
        check = add_to_check(check, byte);
        put_escaped(frames, byte);
    }
    for (uint8_t i = 0; i < CHECK_BYTES; i++, check <<= 8) {
        put_escaped(frames, (uint8_t) ~(check >> 24));
    }
    frames->put(frames->context, END);
}

/* At least one frame. */
static void put_unsent(frames_t *frames, uint8_t kind) {
    do {
        uint8_t size = (uint8_t)(frames->written - frames->sent);
        size = size < FRAMES_PAYLOAD ? size : (uint8_t)FRAMES_PAYLOAD;
        put_frame(frames, kind, frames->sent, frames->taken, size);
        frames->sent = (uint8_t)(frames->sent + size);
        kind = FRAME_DATA;
    } while (frames->sent != frames->written);
    frames->told = frames->taken;
}

/* The first END closes whatever the other end has half heard. */
static void put_unconfirmed(frames_t *frames, uint8_t kind) {
    frames->put(frames->context, END);
    frames->sent = frames->acked;
    put_unsent(frames, kind);
}

void frames_repeat(frames_t *frames) {
    put_unconfirmed(frames, FRAME_AGAIN);
}

void frames_signal(frames_t *frames, frame_kind_t kind, uint16_t session) {
    frames->put(frames->context, END);
    put_frame(frames, (uint8_t)kind, (uint8_t)session, (uint8_t)(session >> 8), 0);
}

bool frames_write(frames_t *frames, uint8_t byte) {
    if ((uint8_t)(frames->written - frames->acked) == FRAMES_WINDOW) {
        return false;
    }
    frames->out[frames->written++ % FRAMES_WINDOW] = byte;
    if ((uint8_t)(frames->written - frames->sent) == FRAMES_PAYLOAD) {
        put_unsent(frames, FRAME_DATA);
    }
    return true;
}

void frames_flush(frames_t *frames) {
    if (frames->sent != frames->written ||
        (uint8_t)(frames->taken - frames->told) >= FRAMES_PAYLOAD) {
        put_unsent(frames, FRAME_DATA);
    }
}

/* ---- Receiving */

void frames_open(frames_t *frames) {
    frames->acked = frames->sent = frames->written = 0;
    frames->told = frames->taken = frames->received = 0;
    frames->has_asked_again = false;
    frames->is_open = true;
}

uint16_t frames_session(const frames_t *frames) {
    return (uint16_t)((uint16_t)frames->head[ACK] << 8 | frames->head[OFFSET]);
}

static uint8_t room_for_more(const frames_t *frames) {
    return (uint8_t)(FRAMES_WINDOW - (uint8_t)(frames->received - frames->taken));
}

/* Data goes straight to the free part of `in`, and counts only once its frame is whole. */
static void gather(frames_t *frames, uint8_t byte) {
    frames->check = add_to_check(frames->length == 0 ? CHECK_START : frames->check, byte);
    uint8_t offset = (uint8_t)(frames->head[OFFSET] + frames->length - HEAD_BYTES);
    if (frames->length < HEAD_BYTES) {
        frames->head[frames->length] = byte;
    } else if ((uint8_t)(offset - frames->received) < room_for_more(frames)) {
        frames->in[offset % FRAMES_WINDOW] = byte;
    }
    frames->length = (uint8_t)(frames->length + (frames->length < UINT8_MAX));
}

static void accept(frames_t *frames, uint8_t size) {
    uint8_t known = (uint8_t)(frames->received - frames->head[OFFSET]);
    if (known < size && size - known <= room_for_more(frames)) {
        frames->received = (uint8_t)(frames->head[OFFSET] + size);
        frames->has_asked_again = false;
    }
    if ((uint8_t)(frames->head[ACK] - frames->acked) <= (uint8_t)(frames->sent - frames->acked)) {
        frames->acked = frames->head[ACK];
    }
}

static frame_kind_t end_frame(frames_t *frames) {
    uint8_t size = (uint8_t)(frames->length - HEAD_BYTES - CHECK_BYTES);
    uint8_t kind = frames->head[KIND];
    if (size > FRAMES_PAYLOAD || frames->check != CHECK_END || kind == FRAME_NONE ||
        kind > FRAME_LEAVE) {
        kind = FRAME_DAMAGED;
    }
    if (frames->is_open && kind <= FRAME_AGAIN) {
        accept(frames, size);
    }
    if (frames->is_open && kind == FRAME_AGAIN) {
        put_unconfirmed(frames, FRAME_DATA);
    } else if (frames->is_open && kind == FRAME_DAMAGED && !frames->has_asked_again) {
        frames->has_asked_again = true;
        frames_repeat(frames);
    }
    return (frame_kind_t)kind;
}

frame_kind_t frames_hear(frames_t *frames, uint8_t byte) {
    frame_kind_t kind = FRAME_NONE;
    if (byte == END) {
        kind = frames->length > 0 ? end_frame(frames) : FRAME_NONE;
        frames->length = 0;
    } else if (frames->is_escaped && byte != ESCAPED_END && byte != ESCAPED_ESCAPE) {
        frames->length = UINT8_MAX;
    } else if (frames->is_escaped) {
        gather(frames, byte == ESCAPED_END ? END : ESCAPE);
    } else if (byte != ESCAPE) {
        gather(frames, byte);
    }
    frames->is_escaped = byte == ESCAPE;
    return kind;
}
