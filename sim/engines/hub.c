#include "hub.h"

#include "base/status.h"

#include <sys/random.h>

/* Beyond the lines, for peers that are still connecting. */
enum {
    SPARE_PEERS = 32
};

struct hub {
    ENetHost *host;
    GPtrArray *lines;
};

hub_t *hub_new(GError **error) {
    ENetHost *host = enet_stream_host(HUB_MOST_LINES + SPARE_PEERS);
    if (host == NULL) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot listen on loopback: %s",
                    g_strerror(errno));
        return NULL;
    }
    hub_t *hub = g_new(hub_t, 1);
    *hub = (hub_t){host, g_ptr_array_new()};
    return hub;
}

void hub_free(hub_t *hub) {
    enet_host_destroy(hub->host);
    g_ptr_array_unref(hub->lines);
    g_free(hub);
}

uint16_t hub_port(const hub_t *hub) {
    return hub->host->address.port;
}

static line_t *line_with_token(const hub_t *hub, uint32_t token) {
    for (guint i = 0; i < hub->lines->len; i++) {
        if (((const line_t *)hub->lines->pdata[i])->token == token) {
            return hub->lines->pdata[i];
        }
    }
    return NULL;
}

bool hub_add_line(hub_t *hub, line_t *line) {
    if (hub->lines->len == HUB_MOST_LINES) {
        return false;
    }
    *line = (line_t){0};
    while (getrandom(&line->token, sizeof line->token, 0) < 0 ||
           line_with_token(hub, line->token) != NULL) {
    }
    g_ptr_array_add(hub->lines, line);
    return true;
}

void hub_remove_line(hub_t *hub, line_t *line) {
    enet_stream_close(&line->stream);
    g_ptr_array_remove(hub->lines, line);
}

static void take_peer(const hub_t *hub, const ENetEvent *event) {
    line_t *line = line_with_token(hub, event->data);
    if (line == NULL || line->stream.peer != NULL) {
        enet_peer_disconnect_now(event->peer, 0);
        return;
    }
    enet_stream_open(&line->stream, event->peer);
    event->peer->data = line;
}

void hub_service(hub_t *hub, uint32_t wait_ms) {
    ENetEvent event;
    for (int result = enet_host_service(hub->host, &event, wait_ms); result > 0;
         result = enet_host_check_events(hub->host, &event)) {
        line_t *line = event.peer->data;
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            take_peer(hub, &event);
        } else if (line == NULL) {
            enet_packet_destroy(event.packet);
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT ||
                   !enet_stream_accept(&line->stream, event.packet)) {
            enet_stream_close(&line->stream);
            line->is_broken = true;
        }
    }
}
