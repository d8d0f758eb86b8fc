/* Devices, their parts and their kinds, as a scenario sees them. */
#pragma once

#include "script.h"

#define ACTOR_TYPE "device"

/* ---- actors.c */

/* Pushes the device's Lua object. */
actor_t *actor_add(lua_State *lua, device_t *device, kind_t *kind);
void actor_release(actor_t *actor);
/* NULL if the value is no device. */
actor_t *actor_at(lua_State *lua, int index);
/* A device, or its name. */
actor_t *arg_actor(lua_State *lua, int index, const char *what);
actor_t *arg_actor_self(lua_State *lua);
/* The device's index, or NO_DEVICE if the field is nil. */
uint32_t field_device(lua_State *lua, int table, const char *key);
/* From `at` and `heading` in the table. */
place_t read_place(lua_State *lua, int table, place_t place);

/* NULL while the device is being made. */
static inline actor_t *actor_of(const scenario_t *scenario, uint32_t index) {
    return index < scenario->actors->len ? scenario->actors->pdata[index] : NULL;
}

/* Raises a mistake inside a condition or a decoder, which must only look. */
void require_player(lua_State *lua);

/* ---- actor_fields.c */

/* Whether every device has a field of this name. */
bool actor_has_builtin(const char *name);

/* ---- logs.c */

void logs_hear(scenario_t *scenario, const event_t *event);
int logs_logged(lua_State *lua);
int logs_list(lua_State *lua);
int logs_wait(lua_State *lua);

/* ---- parts.c */

/* Whether the value came from button{}, pixels{} or the like. */
bool parts_is_spec(lua_State *lua, int index);
/* Pushes its copy on another pin, or returns false. */
bool parts_push_moved(lua_State *lua, int index, uint8_t pin);
void parts_add(lua_State *lua, int spec, device_t *device, const char *name);
/* Whether it is what a part without a declaration is called. */
bool parts_is_pin_name(const char *name);
void parts_push(lua_State *lua, part_t *part);

/* ---- kinds.c */

/* From a shipped kind's name, a file's path, or a table. */
kind_t *arg_kind(lua_State *lua, int index);
/* The keys, with those that the kind named in the table at `device` takes beside them. */
const char *const *kinds_add_options(lua_State *lua, int device, const char *const *keys);
/* What the kind's vary() makes for that device, or else the kind itself. */
kind_t *kinds_vary(lua_State *lua, kind_t *kind, int device, bool is_sketch);

/* ---- decoding.c */

/* Pushes the fields that the sender's kind finds in a packet, or nil. May raise an error. */
void decoding_push_fields(lua_State *lua, uint32_t origin, const uint8_t *bytes, uint32_t size);

/* ---- drawing.c */

/* The controls, drawing and icon of the kind in the table. */
void drawing_read_look(lua_State *lua, int table, look_t *look);
/* That the parts and keys which it names exist. */
void drawing_check(lua_State *lua, const look_t *look, const shape_t *shape,
                   const device_t *device);
void drawing_open(lua_State *lua);

/* ---- devices.c */

/* device {} itself. */
int devices_add(lua_State *lua);

/* ---- bases.c */

/* The scenario of bare firmware. */
int bases_add_bare(lua_State *lua);
int bases_start_plays(lua_State *lua);
/* Pushes a table that finds each device by its name. */
void bases_push_devices(lua_State *lua);

/* ---- tiles.c */

/* Takes a tile's index, and the x and y of its copy. */
int tiles_add_like(lua_State *lua);
/* The scenario of a bare sketch. */
int tiles_add_for_sketch(lua_State *lua);

/* ---- vars.c */

void vars_push(lua_State *lua, actor_t *actor);
/* Its name, `between`, and its value. */
void vars_append(const actor_t *actor, uint32_t number, const char *between, GString *out);

/* ---- controls.c */

/* An INPUT_CONTROL or INPUT_RELEASE. */
void controls_handle(scenario_t *scenario, actor_t *actor, const input_t *input);
