/* Where `hexbench join` comes in. A device that runs remotely has a berth, and a joined program
 * keeps its berth from one test's world to the next. Everything that it sends is checked. */
#pragma once

#include "hub.h"
#include "notes.h"
#include "world/device.h"

typedef struct lobby lobby_t;
typedef struct visitor visitor_t;

typedef struct {
    listener_t listener;
    char *name, *invitation;
    uint64_t firmware;
    device_t *device;   /* NULL between worlds */
    visitor_t *visitor; /* NULL while nobody has joined */
    bool was_taken;     /* at any time */
    bool rejoined;      /* since this was last cleared */
    uint32_t token;     /* of the process that was asked for last */
    char ending[120];   /* how that ended; empty while it runs */
    GPtrArray *state;   /* the events that bring a new window up to date */
    GArray *inputs;     /* of wire_header_t, from its window */
} berth_t;

/* `tell` gets what the user should know, a line at a time. */
lobby_t *lobby_new(hub_t *hub, const char *scenario, void (*tell)(const char *line));
void lobby_free(lobby_t *lobby);
/* Handles all that has come. Call it after each hub_service(). */
void lobby_attend(lobby_t *lobby);
/* Of berth_t. */
const GPtrArray *lobby_berths(const lobby_t *lobby);

berth_t *lobby_open_berth(lobby_t *lobby, device_t *device, uint64_t firmware);
/* How to join an empty berth. The user is told once. */
const char *lobby_invite(lobby_t *lobby, berth_t *berth);
/* Waits until its visitor shows a sign of life, or is given up. */
bool lobby_hears(lobby_t *lobby, const berth_t *berth);
/* Has the visitor start the device's process anew. False if there is none. */
bool berth_spawn(berth_t *berth, uint32_t token);
void berth_close(berth_t *berth);
