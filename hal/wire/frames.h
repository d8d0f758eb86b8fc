/* A reliable stream of bytes over a serial line that flips, loses and doubles them. Both ends use
 * this. It has no clock: the world's end notices silence. C99, no heap.
 * docs/protocol.md describes the frames. */
#ifndef HAL_WIRE_FRAMES_H
#define HAL_WIRE_FRAMES_H

#include <stdbool.h>
#include <stdint.h>

#define FRAMES_WINDOW 128U /* half of what an offset of one byte can count */
#define FRAMES_PAYLOAD 48U /* so that a frame fits an Arduino's buffer of 63 bytes */

typedef enum {
    FRAME_NONE, /* no frame ends at this byte */
    FRAME_DATA,
    FRAME_AGAIN,      /* send again all that is unconfirmed */
    FRAME_CALL,       /* from the world: begin the session of this number, from a reset */
    FRAME_CALLED,     /* it has begun, and what follows belongs to it */
    FRAME_NO_SESSION, /* from a board, to any other frame outside a session */
    FRAME_LEAVE,      /* from the world: reset, and do not wait for a call */
    FRAME_DAMAGED
} frame_kind_t;

typedef struct {
    void (*put)(void *context, uint8_t byte);
    void *context;
    bool is_open;                  /* otherwise data is ignored */
    uint8_t acked, sent, written;  /* offsets in the outgoing stream */
    uint8_t told, taken, received; /* and in the incoming one */
    uint32_t check;                /* of the frame that is coming in */
    uint8_t head[3];
    uint8_t length;
    bool is_escaped;
    bool has_asked_again; /* since new data last came; asking at each damage could feed on itself */
    uint8_t out[FRAMES_WINDOW], in[FRAMES_WINDOW];
} frames_t;

/* Begins both streams anew. */
void frames_open(frames_t *frames);
/* Takes a byte from the line. In an open session, it answers what asks for an answer. */
frame_kind_t frames_hear(frames_t *frames, uint8_t byte);
/* The number in the FRAME_CALL or FRAME_CALLED that has just ended. */
uint16_t frames_session(const frames_t *frames);
/* Sends a frame that has no data. */
void frames_signal(frames_t *frames, frame_kind_t kind, uint16_t session);
/* Sends again all that is unconfirmed, and asks the other end to do the same. */
void frames_repeat(frames_t *frames);

/* False if the window is full. */
bool frames_write(frames_t *frames, uint8_t byte);
/* Before any wait: sends what was held back, and makes room in the other end's window. */
void frames_flush(frames_t *frames);

static inline bool frames_has_more(const frames_t *frames) {
    return frames->taken != frames->received;
}

/* There must be more. */
static inline uint8_t frames_take(frames_t *frames) {
    return frames->in[frames->taken++ % FRAMES_WINDOW];
}

#endif
