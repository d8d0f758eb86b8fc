/* The keys of a kind, each of which runs as a player; press_key() and release_key(). */
#include "actors.h"
#include "args.h"
#include "players.h"

#include <string.h>

enum {
    MOST_WAITING_KEYS = 4
};

static void run_next_control(scenario_t *scenario, actor_t *actor);

/* Takes a device, the number of one of its kind's controls, and the name of its function. */
static int start_control(lua_State *lua) {
    actor_t *actor = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, actor->kind->table);
    lua_getfield(lua, -1, "controls");
    lua_geti(lua, -1, lua_tointeger(lua, 2) + 1);
    lua_getfield(lua, -1, lua_tostring(lua, 3));
    lua_rawgeti(lua, LUA_REGISTRYINDEX, actor->object);
    player_t *player = player_start(lua, 1);
    player->is_key = true;
    if (!actor->kind->look.controls[lua_tointeger(lua, 2)].is_held) {
        actor->controller = player;
        player->controlled = actor;
        player->after_control = run_next_control;
    }
    return 0;
}

static void run_control(scenario_t *scenario, actor_t *actor, uint32_t number,
                        const char *function) {
    lua_pushcfunction(scenario->lua, start_control);
    lua_pushlightuserdata(scenario->lua, actor);
    lua_pushinteger(scenario->lua, number);
    lua_pushstring(scenario->lua, function);
    int code = call_protected(scenario, 3, 0);
    if (code != LUA_OK) {
        fail_from_error(scenario->lua, code);
        lua_pop(scenario->lua, 1); /* the player that pressed the key may press more */
    }
}

/* The key that was running has ended. */
static void run_next_control(scenario_t *scenario, actor_t *actor) {
    actor->controller = NULL;
    if (actor->controls.length > 0) {
        run_control(scenario, actor, GPOINTER_TO_UINT(g_queue_pop_head(&actor->controls)), "run");
    }
}

/* One hand does one thing at a time, so keys wait their turn, but for those that are held. */
static void use_control(scenario_t *scenario, actor_t *actor, uint32_t number) {
    bool is_held = actor->kind->look.controls[number].is_held;
    if (actor->controls.length == MOST_WAITING_KEYS && !is_held) {
        return;
    }
    const char *label = actor->kind->look.controls[number].label;
    TRACE(&scenario->world->trace, EVENT_CONTROL, .time_us = scenario->world->now_us,
          .device = actor->device->index, .number = number, .data = label,
          .size = (uint32_t)strlen(label));
    if (is_held) {
        run_control(scenario, actor, number, "run");
        return;
    }
    g_queue_push_tail(&actor->controls,
                      GUINT_TO_POINTER(number)); // NOLINT(performance-no-int-to-ptr)
    if (actor->controller == NULL) {
        run_next_control(scenario, actor);
    }
}

void controls_handle(scenario_t *scenario, actor_t *actor, const input_t *input) {
    if (actor->kind == NULL || input->number >= actor->kind->look.control_count) {
        return;
    }
    if (input->kind == INPUT_CONTROL) {
        use_control(scenario, actor, input->number);
    } else if (actor->kind->look.controls[input->number].is_held) {
        run_control(scenario, actor, input->number, "release");
    }
}

static int move_key(lua_State *lua, input_kind_t kind) {
    require_player(lua);
    actor_t *actor = arg_actor(lua, 1, "the device");
    name_list_t keys = name_list_push(lua);
    for (uint32_t i = 0; actor->kind != NULL && i < actor->kind->look.control_count; i++) {
        name_list_add(&keys, actor->kind->look.controls[i].key);
    }
    const input_t input = {.kind = kind, .number = (uint32_t)arg_choice(lua, 2, "key", keys.names)};
    controls_handle(scenario_of(lua), actor, &input);
    return 0;
}

static int press_key(lua_State *lua) {
    return move_key(lua, INPUT_CONTROL);
}

static int release_key(lua_State *lua) {
    return move_key(lua, INPUT_RELEASE);
}

void controls_open(lua_State *lua) {
    lua_register(lua, "press_key", press_key);
    lua_register(lua, "release_key", release_key);
}
