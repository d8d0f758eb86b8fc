/* The world's ENet host, on loopback, and one line for each device that connects to it. */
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

hub_t *hub_new(GError **error);
/* After its lines. */
void hub_free(hub_t *hub);
uint16_t hub_port(const hub_t *hub);

/* False if the hub is full. */
bool hub_add_line(hub_t *hub, line_t *line);
void hub_remove_line(hub_t *hub, line_t *line);
/* Handles what has come for any line, waiting up to that long for the first of it. */
void hub_service(hub_t *hub, uint32_t wait_ms);
