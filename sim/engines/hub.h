/* The world's ENet host, and one line for each device that connects to it. */
#pragma once

#include "ports/enet/enet_stream.h"

#include <glib.h>

#define HUB_MOST_LINES 256U

typedef struct hub hub_t;

typedef struct {
    enet_stream_t stream;
    uint32_t token; /* only a peer that connects with this is taken */
    bool is_broken;
} line_t;

hub_t *hub_new(const ENetAddress *address, GError **error);
/* After its lines. */
void hub_free(hub_t *hub);
const ENetAddress *hub_address(const hub_t *hub);
int hub_socket(const hub_t *hub);
/* `admit` gives the line for a peer that comes with VISITOR_TOKEN, or NULL to turn it away. */
void hub_admit_visitors(hub_t *hub, line_t *(*admit)(void *context), void *context);

/* False if the hub is full. */
bool hub_add_line(hub_t *hub, line_t *line);
/* Closes it, and shuts out whoever had the old token. */
void hub_renew_line(hub_t *hub, line_t *line);
void hub_remove_line(hub_t *hub, line_t *line);
/* Handles what has come for any line, waiting up to that long for the first of it.
 * False if nothing came. */
bool hub_service(hub_t *hub, uint32_t wait_ms);
