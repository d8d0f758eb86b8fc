/* A reliable stream of bytes over one ENet peer, for either end. */
#ifndef HAL_PORTS_ENET_STREAM_H
#define HAL_PORTS_ENET_STREAM_H

#include <enet/enet.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    ENET_STREAM_PACKET_BYTES = 1200, /* below ENet's size for fragments */
    ENET_STREAM_MOST_WAITING = 8192, /* packets that have come and not been read */
};

typedef struct {
    ENetPeer *peer; /* NULL while there is none */
    uint8_t unsent[ENET_STREAM_PACKET_BYTES];
    uint32_t unsent_size;
    ENetPacket *first, *last; /* chained by their user data */
    uint32_t waiting, read_offset;
} enet_stream_t;

static inline bool is_loopback(const ENetAddress *address) {
    return ENET_NET_TO_HOST_32(address->host) >> 24 == 127;
}

/* With ENet's limits on sizes lowered. */
ENetHost *enet_stream_host(const ENetAddress *address, size_t peers);
/* For connecting to that world alone. */
ENetHost *enet_stream_client(const ENetAddress *world);
void enet_stream_open(enet_stream_t *stream, ENetPeer *peer);
/* Drops the peer at once, and all that is unread. */
void enet_stream_close(enet_stream_t *stream);

void enet_stream_write(enet_stream_t *stream, const void *bytes, uint32_t size);
void enet_stream_flush(enet_stream_t *stream);
/* Takes over a packet that came. False if the peer floods. */
bool enet_stream_accept(enet_stream_t *stream, ENetPacket *packet);
/* Returns how many bytes there were, up to `size`. */
uint32_t enet_stream_take(enet_stream_t *stream, void *bytes, uint32_t size);
void enet_stream_discard(enet_stream_t *stream);

#endif
