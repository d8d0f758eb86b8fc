#include "enet_stream.h"

#include <string.h>

/* A process under a debugger answers nothing, for as long as a person likes. ENet's clock allows
 * differences of less than a day. */
#define PATIENCE_MS (20U * 3600 * 1000)

ENetHost *enet_stream_host(const ENetAddress *address, size_t peers) {
    ENetHost *host = enet_initialize() == 0 ? enet_host_create(address, peers, 1, 0, 0) : NULL;
    if (host != NULL) {
        host->maximumPacketSize = ENET_STREAM_PACKET_BYTES;
        host->maximumWaitingData = (size_t)1 << 20;
    }
    return host;
}

ENetHost *enet_stream_client(const ENetAddress *world) {
    /* Left without an address, it would be open to the whole network. */
    const ENetAddress own = {.host = is_loopback(world) ? world->host : ENET_HOST_ANY};
    return enet_stream_host(&own, 1);
}

void enet_stream_open(enet_stream_t *stream, ENetPeer *peer) {
    memset(stream, 0, sizeof *stream);
    stream->peer = peer;
    enet_peer_timeout(peer, UINT32_C(1) << 20, PATIENCE_MS, PATIENCE_MS);
    enet_peer_ping_interval(peer, PATIENCE_MS);
    /* Left alone, the throttle narrows the window whenever an answer takes long. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

static void drop_first(enet_stream_t *stream) {
    ENetPacket *packet = stream->first;
    stream->first = packet->userData;
    stream->waiting--;
    stream->read_offset = 0;
    enet_packet_destroy(packet);
}

void enet_stream_discard(enet_stream_t *stream) {
    while (stream->first != NULL) {
        drop_first(stream);
    }
}

void enet_stream_close(enet_stream_t *stream) {
    enet_stream_discard(stream);
    stream->unsent_size = 0;
    if (stream->peer != NULL) {
        stream->peer->data = NULL;
        enet_peer_reset(stream->peer);
        stream->peer = NULL;
    }
}

static void queue_unsent(enet_stream_t *stream) {
    if (stream->unsent_size > 0 && stream->peer != NULL) {
        ENetPacket *packet =
            enet_packet_create(stream->unsent, stream->unsent_size, ENET_PACKET_FLAG_RELIABLE);
        if (packet != NULL && enet_peer_send(stream->peer, 0, packet) != 0) {
            enet_packet_destroy(packet);
        }
    }
    stream->unsent_size = 0;
}

void enet_stream_write(enet_stream_t *stream, const void *bytes, uint32_t size) {
    const uint8_t *next = bytes;
    while (size > 0) {
        uint32_t room = ENET_STREAM_PACKET_BYTES - stream->unsent_size;
        uint32_t part = size < room ? size : room;
        memcpy(stream->unsent + stream->unsent_size, next, part);
        stream->unsent_size += part;
        next += part;
        size -= part;
        if (part == room) {
            queue_unsent(stream);
        }
    }
}

void enet_stream_flush(enet_stream_t *stream) {
    queue_unsent(stream);
    if (stream->peer != NULL) {
        enet_host_flush(stream->peer->host);
    }
}

bool enet_stream_accept(enet_stream_t *stream, ENetPacket *packet) {
    packet->userData = NULL;
    if (stream->first == NULL) {
        stream->first = packet;
    } else {
        stream->last->userData = packet;
    }
    stream->last = packet;
    return ++stream->waiting <= ENET_STREAM_MOST_WAITING;
}

uint32_t enet_stream_take(enet_stream_t *stream, void *bytes, uint32_t size) {
    uint32_t taken = 0;
    while (taken < size && stream->first != NULL) {
        uint32_t left = (uint32_t)stream->first->dataLength - stream->read_offset;
        uint32_t part = size - taken < left ? size - taken : left;
        if (part > 0) {
            memcpy((uint8_t *)bytes + taken, stream->first->data + stream->read_offset, part);
        }
        taken += part;
        stream->read_offset += part;
        if (part == left) {
            drop_first(stream);
        }
    }
    return taken;
}
