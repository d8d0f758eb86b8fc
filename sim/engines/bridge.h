/* All that devices outside this process share, from one world to the next: the ENet host, which is
 * opened when it is first needed, the lobby, and the lines to boards. */
#pragma once

#include "gateway.h"
#include "hil/board_line.h"
#include "lobby.h"
#include "uart_wire.h"

typedef struct {
    const char *listen;   /* HOST[:PORT] for remote devices; NULL is loopback */
    const char *scenario; /* as a joining user would name it */
    void (*tell)(const char *line);
    bool has_remotes;
    hub_t *hub;
    lobby_t *lobby;
    GPtrArray *lines;   /* of board_line_t; may be NULL */
    GPtrArray *wires;   /* of uart_wire_t; the same */
    gateway_t *gateway; /* may be NULL */
    gint64 deadline_us; /* by the wall clock, for a test on boards; or 0 */
} bridge_t;

static inline bool bridge_is_overdue(const bridge_t *bridge) {
    return bridge->deadline_us != 0 && g_get_monotonic_time() > bridge->deadline_us;
}

bool bridge_open(bridge_t *bridge, GError **error);
void bridge_close(bridge_t *bridge);
/* Handles what has come, waiting up to that long, which is under a second, for the first of it. */
void bridge_service(const bridge_t *bridge, uint64_t wait_us);

/* The port is JOIN_PORT unless the text gives one. */
bool address_parse(const char *text, ENetAddress *address, GError **error);
