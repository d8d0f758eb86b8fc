/* link.tcp:connect(): a scenario as a client, for what no firmware would send. */
#include "actors.h"
#include "carriers.h"
#include "conditions.h"

#include "links/tcp.h"

#define CLIENT_TYPE "TCP client"
#define FIRST_ADDRESS 0x0AFF0001U /* 10.255.0.1 */
#define MOST_UNREAD_BYTES ((size_t)1024 * 1024)
#define MOST_CLIENTS 1000000U

typedef struct {
    GString *unread;
    bool is_closed;
} client_t;

struct clients {
    listener_t listener;
    GArray *all;
};

static void hear(listener_t *listener, const event_t *event) {
    GArray *all = OWNER_OF(listener, struct clients, listener)->all;
    if (event->number - TCP_FIRST_OUTSIDE_ID >= all->len) {
        return;
    }
    client_t *client = &g_array_index(all, client_t, event->number - TCP_FIRST_OUTSIDE_ID);
    client->is_closed |= event->code == TCP_CLOSES;
    if (event->code == TCP_SENDS && client->unread->len < MOST_UNREAD_BYTES) {
        g_string_append_len(client->unread, event->data, event->size);
    }
}

static void clear_client(void *client) {
    g_string_free(((client_t *)client)->unread, TRUE);
}

int clients_connect(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    arg_self(lua, CARRIER_TYPE, "link.tcp:connect(server, 9000)");
    require_player(lua);
    device_t *device = arg_actor(lua, 2, "the server")->device;
    uint16_t port = (uint16_t)arg_integer(lua, 3, "the port", 1, UINT16_MAX);
    if (scenario->clients == NULL) {
        scenario->clients = world_alloc(scenario->world, sizeof *scenario->clients);
        *scenario->clients = (struct clients){{.mask = EVENT_BIT(EVENT_OUTSIDE), .hear = hear},
                                              g_array_new(FALSE, FALSE, sizeof(client_t))};
        g_array_set_clear_func(scenario->clients->all, clear_client);
        trace_attach(&scenario->world->trace, &scenario->clients->listener);
    }
    uint32_t number = scenario->clients->all->len;
    if (number == MOST_CLIENTS) {
        raise_mistake(lua, "a scenario makes at most %u connections", MOST_CLIENTS);
    }
    g_array_append_val(scenario->clients->all, ((client_t){g_string_new(NULL), false}));
    tcp_outside_connect(scenario->world, TCP_FIRST_OUTSIDE_ID + number, device, port,
                        FIRST_ADDRESS + number);
    *(uint32_t *)lua_newuserdatauv(lua, sizeof number, 0) = number;
    luaL_setmetatable(lua, CLIENT_TYPE);
    return 1;
}

static uint32_t arg_number_of_self(lua_State *lua) {
    return *(const uint32_t *)arg_self(lua, CLIENT_TYPE, "client:write \"H:1;\"");
}

static client_t *client_to_read(lua_State *lua) {
    conditions_note_poll(scenario_of(lua));
    return &g_array_index(scenario_of(lua)->clients->all, client_t, arg_number_of_self(lua));
}

static int get_unread(lua_State *lua) {
    const GString *unread = client_to_read(lua)->unread;
    lua_pushlstring(lua, unread->str, unread->len);
    return 1;
}

static int get_closed(lua_State *lua) {
    lua_pushboolean(lua, client_to_read(lua)->is_closed);
    return 1;
}

static int read_bytes(lua_State *lua) {
    require_player(lua);
    get_unread(lua);
    g_string_truncate(client_to_read(lua)->unread, 0);
    return 1;
}

static int write_bytes(lua_State *lua) {
    require_player(lua);
    uint32_t id = TCP_FIRST_OUTSIDE_ID + arg_number_of_self(lua);
    const char *bytes = arg_text(lua, 2, "the bytes");
    lua_pushinteger(lua, tcp_outside_write(scenario_of(lua)->world, id, bytes,
                                           (uint32_t)MIN(lua_rawlen(lua, 2), UINT32_MAX)));
    return 1;
}

static int close_client(lua_State *lua) {
    require_player(lua);
    tcp_outside_close(scenario_of(lua)->world, TCP_FIRST_OUTSIDE_ID + arg_number_of_self(lua));
    return 0;
}

static int index_client(lua_State *lua) {
    return index_by_tables(
        lua, "field of a client", FUNCTIONS({"unread", get_unread}, {"closed", get_closed}),
        FUNCTIONS({"read", read_bytes}, {"write", write_bytes}, {"close", close_client}));
}

void clients_open(lua_State *lua) {
    define_type(lua, CLIENT_TYPE, FUNCTIONS({"__index", index_client}));
}

void clients_release(scenario_t *scenario) {
    if (scenario->clients != NULL) {
        g_array_unref(scenario->clients->all);
    }
}
