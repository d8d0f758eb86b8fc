#include "hub.h"

#include "base/status.h"
#include "notes.h"

#include <sys/random.h>

/* Beyond the lines, for peers that are still connecting. */
enum {
    SPARE_PEERS = 32
};

struct hub {
    ENetHost *host;
    GPtrArray *lines;
    line_t *(*admit)(void *context);
    void *context;
};

hub_t *hub_new(const ENetAddress *address, GError **error) {
    ENetHost *host = enet_stream_host(address, HUB_MOST_LINES + SPARE_PEERS);
    if (host == NULL) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH,
                    "cannot listen on UDP port %u: %s; choose another with --listen", address->port,
                    g_strerror(errno));
        return NULL;
    }
    hub_t *hub = g_new(hub_t, 1);
    *hub = (hub_t){.host = host, .lines = g_ptr_array_new()};
    return hub;
}

void hub_free(hub_t *hub) {
    enet_host_destroy(hub->host);
    g_ptr_array_unref(hub->lines);
    g_free(hub);
}

const ENetAddress *hub_address(const hub_t *hub) {
    return &hub->host->address;
}

int hub_socket(const hub_t *hub) {
    return hub->host->socket;
}

void hub_admit_visitors(hub_t *hub, line_t *(*admit)(void *context), void *context) {
    hub->admit = admit;
    hub->context = context;
}

static line_t *line_with_token(const hub_t *hub, uint32_t token) {
    for (guint i = 0; i < hub->lines->len; i++) {
        if (((const line_t *)hub->lines->pdata[i])->token == token) {
            return hub->lines->pdata[i];
        }
    }
    return NULL;
}

void hub_renew_line(hub_t *hub, line_t *line) {
    uint32_t token = 0;
    while (getrandom(&token, sizeof token, 0) < 0 || token == VISITOR_TOKEN ||
           line_with_token(hub, token) != NULL) {
    }
    enet_stream_close(&line->stream);
    line->token = token;
    line->is_broken = false;
}

bool hub_add_line(hub_t *hub, line_t *line) {
    if (hub->lines->len == HUB_MOST_LINES) {
        return false;
    }
    *line = (line_t){0};
    hub_renew_line(hub, line);
    g_ptr_array_add(hub->lines, line);
    return true;
}

void hub_remove_line(hub_t *hub, line_t *line) {
    enet_stream_close(&line->stream);
    g_ptr_array_remove(hub->lines, line);
}

static void take_peer(const hub_t *hub, const ENetEvent *event) {
    bool is_visitor = event->data == VISITOR_TOKEN && hub->admit != NULL;
    line_t *line = is_visitor ? hub->admit(hub->context) : line_with_token(hub, event->data);
    if (line == NULL || line->stream.peer != NULL) {
        enet_peer_disconnect_now(event->peer, 0);
        return;
    }
    enet_stream_open(&line->stream, event->peer);
    event->peer->data = line;
    if (is_visitor) {
        note_expect_liveness(&line->stream);
    }
}

bool hub_service(hub_t *hub, uint32_t wait_ms) {
    ENetEvent event;
    bool came = false;
    for (int result = enet_host_service(hub->host, &event, wait_ms); result > 0;
         result = enet_host_check_events(hub->host, &event)) {
        line_t *line = event.peer->data;
        came = true;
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
    return came;
}
