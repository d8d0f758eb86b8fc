#include "notes.h"

#include <enet/time.h>
#include <glib.h>
#include <string.h>

enum {
    PING_MS = 500,
    GIVE_UP_MS = 6000,
};

static void write_bytes(void *stream, const void *bytes, uint32_t size) {
    enet_stream_write(stream, bytes, size);
}

void note_send(enet_stream_t *stream, note_kind_t kind, const uint32_t *numbers, uint8_t count,
               const void *payload, size_t size) {
    wire_write(&(wire_stream_t){.write = write_bytes, .context = stream}, (uint8_t)kind, numbers,
               count, payload, (uint32_t)MIN(size, NOTE_LARGEST_PAYLOAD));
    enet_stream_flush(stream);
}

typedef struct {
    uint8_t bytes[ENET_STREAM_PACKET_BYTES];
    uint32_t size, offset;
} packet_reader_t;

static bool read_bytes(void *context, void *bytes, uint32_t size) {
    packet_reader_t *reader = context;
    if (size > reader->size - reader->offset) {
        return false;
    }
    memcpy(bytes, reader->bytes + reader->offset, size);
    reader->offset += size;
    return true;
}

bool note_take(enet_stream_t *stream, note_t *note) {
    if (stream->first == NULL) {
        return false;
    }
    packet_reader_t reader = {.offset = 0};
    /* Asking for at least a byte also takes an empty packet. */
    reader.size = enet_stream_take(
        stream, reader.bytes, (uint32_t)CLAMP(stream->first->dataLength, 1, sizeof reader.bytes));
    memset(note, 0, sizeof *note);
    if (!wire_read_header(&(wire_stream_t){.read = read_bytes, .context = &reader},
                          &note->header) ||
        note->header.size > NOTE_LARGEST_PAYLOAD ||
        !read_bytes(&reader, note->payload, note->header.size)) {
        memset(note, 0, sizeof *note);
    }
    return true;
}

void note_expect_liveness(const enet_stream_t *stream) {
    enet_peer_ping_interval(stream->peer, PING_MS);
    enet_peer_timeout(stream->peer, 0, GIVE_UP_MS, GIVE_UP_MS);
}

/* ENet looks at its own limit only when a packet is due again, and doubles that pause each time. */
bool note_is_overdue(const enet_stream_t *stream) {
    const ENetPeer *peer = stream->peer;
    return peer != NULL && peer->earliestTimeout != 0 &&
           ENET_TIME_DIFFERENCE(peer->host->serviceTime, peer->earliestTimeout) >= GIVE_UP_MS;
}

const char *note_second_text(const note_t *note) {
    return note->payload + strlen(note->payload) + 1;
}
