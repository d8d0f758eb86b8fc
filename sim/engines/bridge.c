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
    for (guint i = 0; bridge->lines != NULL && i < bridge->lines->len; i++) {
        const board_line_t *line = bridge->lines->pdata[i];
        if (line->damaged_frames > 0) {
            g_autofree char *news = g_strdup_printf("the line to %s damaged %" G_GUINT64_FORMAT
                                                    " frames, which were sent again",
                                                    line->path, line->damaged_frames);
            bridge->tell(news);
        }
    }
    g_clear_pointer(&bridge->gateway, gateway_free);
    g_clear_pointer(&bridge->lobby, lobby_free);
    g_clear_pointer(&bridge->hub, hub_free);
    g_clear_pointer(&bridge->lines, g_ptr_array_unref);
    g_clear_pointer(&bridge->wires, g_ptr_array_unref);
}

static guint count_of(const GPtrArray *array) {
    return array != NULL ? array->len : 0;
}

/* ENet's own waits are whole milliseconds, and know of no port. */
static void await_any(const bridge_t *bridge, uint64_t wait_us) {
    struct pollfd *sources =
        g_newa(struct pollfd, count_of(bridge->lines) + count_of(bridge->wires) + 1);
    nfds_t count = 0;
    sources[count++] =
        (struct pollfd){bridge->hub != NULL ? hub_socket(bridge->hub) : -1, POLLIN, 0};
    for (guint i = 0; i < count_of(bridge->lines); i++) {
        sources[count++] =
            (struct pollfd){board_line_descriptor(bridge->lines->pdata[i]), POLLIN, 0};
    }
    for (guint i = 0; i < count_of(bridge->wires); i++) {
        sources[count++] =
            (struct pollfd){uart_wire_descriptor(bridge->wires->pdata[i]), POLLIN, 0};
    }
    ppoll(sources, count, &(struct timespec){.tv_nsec = (long)wait_us * 1000}, NULL);
}

void bridge_service(const bridge_t *bridge, uint64_t wait_us) {
    bool has_ports = count_of(bridge->lines) + count_of(bridge->wires) > 0;
    uint32_t wait_ms = has_ports ? 0 : (uint32_t)(wait_us / 1000);
    if ((bridge->hub == NULL || !hub_service(bridge->hub, wait_ms)) && wait_us > 0 &&
        wait_ms == 0) {
        await_any(bridge, wait_us);
        if (bridge->hub != NULL) {
            hub_service(bridge->hub, 0);
        }
    }
    for (guint i = 0; i < count_of(bridge->lines); i++) {
        board_line_attend(bridge->lines->pdata[i]);
    }
    for (guint i = 0; i < count_of(bridge->wires); i++) {
        uart_wire_attend(bridge->wires->pdata[i]);
    }
    if (bridge->lobby != NULL) {
        lobby_attend(bridge->lobby);
    }
}
