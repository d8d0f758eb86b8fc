/* What a world and a joined program tell each other beside the agent's stream: wire messages, one
 * to an ENet packet, so that reading one never waits. docs/protocol.md describes them. */
#pragma once

#include "ports/enet/enet_stream.h"
#include "wire/wire.h"

#define NOTE_LARGEST_PAYLOAD 1100U
#define JOIN_PORT 7570U
#define JOIN_CODE_LETTERS 8U
/* The connect data of a joined program. An agent's is its token. */
#define VISITOR_TOKEN 0U

typedef enum {
    /* From the joined program. */
    NOTE_JOIN = 1, /* version; payload: the code, a zero, and the device that it wants, if any */
    NOTE_READY,    /* the firmware's identity: low, high */
    NOTE_DIED,     /* token; payload: how the device's process ended */
    NOTE_INPUT,    /* kind, number, value, pitch, roll */
    /* From the world. */
    NOTE_OFFER, /* payload: the device's name */
    NOTE_WELCOME,
    NOTE_REFUSED, /* payload: why */
    NOTE_SPAWN,   /* token, heap bytes */
    NOTE_EVENT,   /* kind, number, code, value, time: low, high; payload: the name, a zero, the data
                   */
    NOTE_GOODBYE,
} note_kind_t;

typedef struct {
    wire_header_t header;
    _Alignas(8) char payload[NOTE_LARGEST_PAYLOAD + 2]; /* with two zeros after it */
} note_t;

/* A longer payload is cut. */
void note_send(enet_stream_t *stream, note_kind_t kind, const uint32_t *numbers, uint8_t count,
               const void *payload, size_t size);
/* False if nothing waits. A packet that holds no note has the kind 0. */
bool note_take(enet_stream_t *stream, note_t *note);
/* A joined program and its world each give the other up after a few silent seconds. */
void note_expect_liveness(const enet_stream_t *stream);
/* Whether the other side has left a packet unanswered for too long. */
bool note_is_overdue(const enet_stream_t *stream);

/* The text after the payload's first zero. */
const char *note_second_text(const note_t *note);
