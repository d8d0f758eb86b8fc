/* Faults in Lua. Each function here reads a table, and raises a mistake for a bad one. */
#pragma once

#include "args.h"

#include "world/faults.h"

#define PASSAGE_KEYS "link", "from", "to", "packet", "attempt", "ack"

/* What stop() ends. All NULL if a list has taken the fault's place. */
typedef struct {
    fault_rule_t *rule;
    fault_t *partition, *heal;
} fault_handle_t;

/* ---- fault_timed.c: partitions, reboots, stalls and outages */

/* From `at`; now if there is none. */
uint64_t fault_read_start(lua_State *lua, int table);
/* Whether fault.list{} has taken the place of the scenario's own faults. */
bool fault_is_listed(lua_State *lua);
/* `kind_key` is a key that is allowed beside the fault's own, or NULL. */
fault_t *fault_read_timed(lua_State *lua, int table, fault_kind_t kind, const char *kind_key);
fault_handle_t fault_start_timed(lua_State *lua, int table, fault_t *fault);
/* Heals it now, or keeps it from beginning. */
void fault_stop_partition(scenario_t *scenario, const fault_handle_t *handle);

/* ---- fault_packets.c: drops, delays and their like */

passage_t fault_read_passage(lua_State *lua, int table);
/* The key that gives the fault's amount, or NULL. */
const char *fault_amount_key(fault_kind_t kind);
span_t fault_read_amount(lua_State *lua, int table, fault_kind_t kind);
/* As bench_cannot(), if the link is real. */
void fault_guard_real_links(lua_State *lua, uint8_t link);
/* Both add a rule, from the table at 1. */
fault_rule_t *fault_add_rule(lua_State *lua, fault_kind_t kind);
fault_rule_t *fault_add_burst(lua_State *lua);
/* fault.spare{} itself. */
int fault_spare(lua_State *lua);

/* ---- fault_list.c: exact lists, which may name devices that are made later */

/* fault.list{} itself. */
int fault_list(lua_State *lua);
void fault_hear_of_device(lua_State *lua);
/* Raises a mistake for a device that never was. */
int fault_finish(lua_State *lua);

/* The list on top of the stack stands for the links' chance, and the scenario's own faults stay. */
void fault_list_chance(lua_State *lua);
