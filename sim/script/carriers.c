#include "carriers.h"

#include "actors.h"
#include "bench_limits.h"
#include "conditions.h"

#include "links/infrared.h"
#include "links/tcp.h"
#include "links/tile.h"
#include "links/uart.h"

#define WALL_TYPE "wall"
#define FARTHEST_M 1e6

carrier_t *carrier_of(world_t *world, link_id_t id) {
    static carrier_t *(*const MAKERS[LINK_ANY])(world_t *) = {[LINK_FACES] = table_of,
                                                              [LINK_INFRARED] = infrared_of,
                                                              [LINK_TCP] = tcp_of,
                                                              [LINK_UART] = uarts_of};
    return MAKERS[id](world);
}

/* ---- What all have */

static radio_counts_t counts_of(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    link_id_t id = *(const link_id_t *)lua_touserdata(lua, 1);
    const carrier_t *carrier = (const carrier_t *)scenario->world->carriers[id];
    conditions_note_poll(scenario);
    if (id == LINK_RADIO) {
        return radio_counts(scenario->radio);
    }
    return carrier != NULL ? carrier->counts : (radio_counts_t){0};
}

static int get_sent(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)counts_of(lua).sent);
    return 1;
}

static int get_received(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)counts_of(lua).received);
    return 1;
}

static int get_lost(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)counts_of(lua).lost);
    return 1;
}

const luaL_Reg LINK_COUNTS[] = {
    {"sent", get_sent}, {"received", get_received}, {"lost", get_lost}, {NULL, NULL}};

static void set_tcp(lua_State *lua) {
    tcp_settings_t *settings = tcp_settings(scenario_of(lua)->world);
    span_t latency = field_span(lua, 2, "latency",
                                (span_t){settings->latency_least_us, settings->latency_most_us});
    *settings = (tcp_settings_t){
        MAX(latency.least_us, 1), MAX(latency.most_us, 1),
        field_duration(lua, 2, "ack_delay", settings->ack_delay_us),
        (uint16_t)field_integer(lua, 2, "segment", 1, TCP_LARGEST_SEGMENT, settings->segment_bytes),
        (uint8_t)field_integer(lua, 2, "channel", 1, 13, settings->channel)};
}

static int set(lua_State *lua) {
    link_id_t id =
        *(const link_id_t *)arg_self(lua, CARRIER_TYPE, "link.infrared:set { loss = 0.1 }");
    require_player(lua);
    arg_options(lua, 2, LINK_NAMES[id],
                id == LINK_TCP ? NAMES("loss", "latency", "segment", "ack_delay", "channel")
                               : NAMES("loss"),
                0);
    if (id == LINK_TCP) {
        set_tcp(lua);
    } else if (id == LINK_INFRARED) {
        bench_guard_infrared(lua, "change its settings");
    }
    if (push_field(lua, 2, "loss")) {
        carrier_set_loss(carrier_of(scenario_of(lua)->world, id),
                         field_number(lua, 2, "loss", 0, 1, 0));
    }
    return 0;
}

/* ---- Infrared */

static spot_m_t arg_spot(lua_State *lua, int index, const char *what) {
    double pair[2];
    arg_pair(lua, index, what, FARTHEST_M, pair);
    return (spot_m_t){pair[0], pair[1]};
}

static int reaches(lua_State *lua) {
    arg_self(lua, CARRIER_TYPE, "link.infrared:reaches(ada, bo)");
    bench_guard_infrared(lua, "tell who is in sight");
    conditions_note_poll(scenario_of(lua));
    const device_t *from = arg_actor(lua, 2, "the sender")->device;
    lua_pushboolean(lua, infrared_reaches(from, arg_actor(lua, 3, "the receiver")->device));
    return 1;
}

static int is_blocked(lua_State *lua) {
    arg_self(lua, CARRIER_TYPE, "link.infrared:blocked(ada.at, { 3, 4 })");
    conditions_note_poll(scenario_of(lua));
    spot_m_t from = arg_spot(lua, 2, "the first place");
    lua_pushboolean(lua, infrared_is_blocked(scenario_of(lua)->world, from,
                                             arg_spot(lua, 3, "the second place")));
    return 1;
}

static spot_m_t field_end(lua_State *lua, const char *key) {
    require_field(lua, 1, key, "a wall");
    push_field(lua, 1, key);
    return arg_spot(lua, -1, key);
}

static int add_wall(lua_State *lua) {
    world_t *world = scenario_of(lua)->world;
    require_player(lua);
    arg_options(lua, 1, "wall", NAMES("from", "to", "reflects"), 0);
    bench_guard_infrared(lua, "put up a wall");
    wall_t wall = {field_end(lua, "from"), field_end(lua, "to"),
                   field_number(lua, 1, "reflects", 0, 1, 0)};
    if (infrared_walls(world)->len == MOST_WALLS) {
        raise_mistake(lua, "a world has at most %u walls", MOST_WALLS);
    }
    *(uint32_t *)lua_newuserdatauv(lua, sizeof(uint32_t), 0) = infrared_add_wall(world, wall);
    luaL_setmetatable(lua, WALL_TYPE);
    return 1;
}

static int remove_wall(lua_State *lua) {
    require_player(lua);
    infrared_remove_wall(scenario_of(lua)->world,
                         *(const uint32_t *)arg_self(lua, WALL_TYPE, "door:remove()"));
    return 0;
}

static int index_wall(lua_State *lua) {
    return index_by_tables(lua, "field of a wall", NO_FUNCTIONS,
                           FUNCTIONS({"remove", remove_wall}));
}

/* ---- UART */

static int join_uarts(lua_State *lua) {
    arg_self(lua, CARRIER_TYPE, "link.uart:connect(pc, uno)");
    require_player(lua);
    device_t *ends[] = {arg_actor(lua, 2, "one end")->device,
                        arg_actor(lua, 3, "the other end")->device};
    if (ends[0] == ends[1]) {
        raise_mistake(lua, "a serial line needs two devices");
    }
    bool are_outside[] = {uart_is_outside(uart_of(ends[0])), uart_is_outside(uart_of(ends[1]))};
    if (!are_outside[0] && !are_outside[1]) {
        uart_join(ends[0]->uart, ends[1]->uart);
    } else if (are_outside[0] != are_outside[1]) {
        /* What is at the port takes its place. */
        device_power_off(ends[are_outside[0]]);
    }
    return 0;
}

static int part_uarts(lua_State *lua) {
    arg_self(lua, CARRIER_TYPE, "link.uart:disconnect(uno)");
    require_player(lua);
    uart_join(uart_of(arg_actor(lua, 2, "the device")->device), NULL);
    return 0;
}

static int index_carrier(lua_State *lua) {
    const luaL_Reg *const methods[LINK_ANY] = {
        [LINK_FACES] = FUNCTIONS({"set", set}),
        [LINK_INFRARED] = FUNCTIONS({"set", set}, {"reaches", reaches}, {"blocked", is_blocked}),
        [LINK_TCP] = FUNCTIONS({"set", set}, {"connect", clients_connect}),
        [LINK_UART] = FUNCTIONS({"set", set}, {"connect", join_uarts}, {"disconnect", part_uarts}),
    };
    return index_by_tables(lua, "field of the link", LINK_COUNTS,
                           methods[*(const link_id_t *)lua_touserdata(lua, 1)]);
}

void carriers_open(lua_State *lua) {
    define_type(lua, CARRIER_TYPE, FUNCTIONS({"__index", index_carrier}));
    define_type(lua, WALL_TYPE, FUNCTIONS({"__index", index_wall}));
    lua_register(lua, "wall", add_wall);
}
