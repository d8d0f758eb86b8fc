#include "bridge.h"

#include "base/status.h"

#include <poll.h>
#include <string.h>

bool address_parse(const char *text, ENetAddress *address, GError **error) {
    const char *colon = strchr(text, ':');
    g_autofree char *host = g_strndup(text, strcspn(text, ":"));
    guint64 port = JOIN_PORT;
    if (colon != NULL && !g_ascii_string_to_unsigned(colon + 1, 10, 0, UINT16_MAX, &port, NULL)) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "'%s' is not HOST or HOST:PORT (IPv4 only)", text);
        return false;
    }
    if (enet_address_set_host(address, host) != 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot find the host '%s'", host);
        return false;
    }
    address->port = (enet_uint16)port;
    return true;
}

bool bridge_open(bridge_t *bridge, GError **error) {
    const char *usual = bridge->has_remotes ? "127.0.0.1" : "127.0.0.1:0";
    ENetAddress address;
    if (bridge->hub == NULL &&
        address_parse(bridge->listen != NULL ? bridge->listen : usual, &address, error)) {
        bridge->hub = hub_new(&address, error);
    }
    if (bridge->hub != NULL && bridge->has_remotes && bridge->lobby == NULL) {
        bridge->lobby = lobby_new(bridge->hub, bridge->scenario, bridge->tell);
    }
    return bridge->hub != NULL;
}

void bridge_close(bridge_t *bridge) {
    g_clear_pointer(&bridge->lobby, lobby_free);
    g_clear_pointer(&bridge->hub, hub_free);
}

void bridge_service(const bridge_t *bridge, uint64_t wait_us) {
    /* ENet's own waits are whole milliseconds. */
    if (!hub_service(bridge->hub, (uint32_t)(wait_us / 1000)) && wait_us > 0 && wait_us < 1000) {
        ppoll(&(struct pollfd){hub_socket(bridge->hub), POLLIN, 0}, 1,
              &(struct timespec){.tv_nsec = (long)wait_us * 1000}, NULL);
        hub_service(bridge->hub, 0);
    }
    if (bridge->lobby != NULL) {
        lobby_attend(bridge->lobby);
    }
}
