/* Real TCP sockets for a world: real clients reach a simulated server, and simulated clients a real
 * one. Nothing here blocks, and IPv4 is all that it knows. */
#pragma once

#include "links/tcp.h"

typedef struct gateway gateway_t;

typedef struct {
    enum {
        GATEWAY_CONNECTS,
        GATEWAY_ANSWERS,
        GATEWAY_SENDS,
        GATEWAY_CLOSES
    } kind;
    uint32_t id;
    uint16_t port;        /* in the world */
    const uint8_t *bytes; /* for the first two, the address as a uint32_t */
    uint32_t size;
} gateway_news_t;

gateway_t *gateway_new(void (*tell)(const char *line));
void gateway_free(gateway_t *gateway);

/* From [HOST:]PORT[=PORT]: the second port is the one in the world, if that differs. */
bool gateway_accept(gateway_t *gateway, const char *text, GError **error);
/* Each port at which firmware listens is opened on loopback too, if it is free. */
void gateway_accept_on_loopback(gateway_t *gateway);
/* From NAME=[HOST:]PORT: where connections to that name or address go. */
bool gateway_route(gateway_t *gateway, const char *text, GError **error);

/* `route` is told each name that lies outside. */
void gateway_enter_world(gateway_t *gateway, world_t *world,
                         void (*route)(void *context, const char *host), void *context);
/* Closes the world's connections. */
void gateway_leave_world(gateway_t *gateway);
/* It is asked often, and at least each 20 ms. */
void gateway_attend(gateway_t *gateway, void (*take)(void *context, const gateway_news_t *news),
                    void *context);
