/* The links beside the radio, in Lua. */
#pragma once

#include "args.h"

#include "links/carrier.h"

#define CARRIER_TYPE "link between devices" /* a userdata that holds its link_id_t */

/* The fields `sent`, `received` and `lost`, of any link. */
extern const luaL_Reg LINK_COUNTS[];

/* It is made if this is its first use. */
carrier_t *carrier_of(world_t *world, link_id_t id);
void carriers_open(lua_State *lua);

/* ---- clients.c: a scenario as a TCP client */

int clients_connect(lua_State *lua);
void clients_open(lua_State *lua);
void clients_release(scenario_t *scenario);
