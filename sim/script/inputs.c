/* A person's input, on its way from the windows into the world. */
#include "actors.h"
#include "players.h"

#include "links/tile.h"
#include "parts/analog.h"
#include "parts/button.h"
#include "world/faults.h"

#include <string.h>

#define HAND_TURN_US 30000U

enum {
    MOST_WAITING_KEYS = 4
};

/* Takes a device and the number of one of its kind's controls. */
static int start_control(lua_State *lua) {
    actor_t *actor = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, actor->kind->table);
    lua_getfield(lua, -1, "controls");
    lua_geti(lua, -1, lua_tointeger(lua, 2) + 1);
    lua_getfield(lua, -1, "run");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, actor->object);
    actor->controller = player_start(lua, 1);
    actor->controller->controlled = actor;
    return 0;
}

void actor_run_next_control(scenario_t *scenario, actor_t *actor) {
    actor->controller = NULL;
    if (actor->controls.length == 0) {
        return;
    }
    lua_pushcfunction(scenario->lua, start_control);
    lua_pushlightuserdata(scenario->lua, actor);
    lua_pushinteger(scenario->lua, GPOINTER_TO_UINT(g_queue_pop_head(&actor->controls)));
    int code = call_protected(scenario, 2, 0);
    if (code != LUA_OK) {
        fail_from_error(scenario->lua, code);
    }
}

/* One hand does one thing at a time, so keys wait their turn. */
static void use_control(scenario_t *scenario, actor_t *actor, uint32_t number) {
    if (actor->controls.length == MOST_WAITING_KEYS) {
        return;
    }
    const char *label = actor->kind->look.controls[number].label;
    TRACE(&scenario->world->trace, EVENT_CONTROL, .time_us = scenario->world->now_us,
          .device = actor->device->index, .number = number, .data = label,
          .size = (uint32_t)strlen(label));
    g_queue_push_tail(&actor->controls,
                      GUINT_TO_POINTER(number)); // NOLINT(performance-no-int-to-ptr)
    if (actor->controller == NULL) {
        actor_run_next_control(scenario, actor);
    }
}

static void cut(faults_t *faults, const input_t *input) {
    if (input->value != 0) {
        fault_t *fault = faults_make(faults, FAULT_PARTITION, 2);
        fault->from_count = 1;
        fault->members[0] = input->device;
        fault->members[1] = input->number;
        faults_schedule(faults, fault);
        return;
    }
    for (guint i = 0; i < faults->partitions->len; i++) {
        const fault_t *partition = faults->partitions->pdata[i];
        if (partition_separates(partition, input->device, input->number) ||
            partition_separates(partition, input->number, input->device)) {
            faults_schedule(faults, faults_make_heal(faults, partition));
        }
    }
}

static void tune_radio(radio_t *radio, const input_t *input) {
    radio_settings_t settings = *radio_settings(radio);
    if (input->kind == INPUT_LOSS) {
        settings.loss = input->value;
    } else {
        uint64_t spread_us = settings.latency_most_us - settings.latency_least_us;
        settings.latency_least_us = (uint64_t)input->value;
        settings.latency_most_us = settings.latency_least_us + spread_us;
    }
    radio_configure(radio, &settings);
}

static int start_adding(lua_State *lua) {
    const input_t *input = lua_touserdata(lua, 1);
    lua_pushcfunction(lua, tiles_add_like);
    lua_pushinteger(lua, input->device);
    lua_pushnumber(lua, input->place.x_m);
    lua_pushnumber(lua, input->place.y_m);
    player_start(lua, 3);
    return 0;
}

/* At once, so that the next one finds its cell taken. */
static void add_tile(scenario_t *scenario, const input_t *input) {
    lua_pushcfunction(scenario->lua, start_adding);
    lua_pushlightuserdata(scenario->lua, (input_t *)input);
    int code = call_protected(scenario, 1, 0);
    if (code != LUA_OK) {
        fail_from_error(scenario->lua, code);
    }
    players_settle(scenario);
}

static void handle_device(scenario_t *scenario, actor_t *actor, const input_t *input) {
    device_t *device = actor->device;
    void *part = device_part_numbered(device, input->number);
    bool is_for_part = input->kind == INPUT_BUTTON || input->kind == INPUT_CLICK ||
                       input->kind == INPUT_ANALOG || input->kind == INPUT_TURN;
    if (is_for_part && ((const part_t *)part)->is_real) {
        return;
    }
    switch (input->kind) {
    case INPUT_CONTROL:
        use_control(scenario, actor, input->number);
        break;
    case INPUT_BUTTON:
        button_set(part, input->value != 0);
        break;
    case INPUT_CLICK:
        button_click(part, BUTTON_CLICK_US);
        break;
    case INPUT_ADD:
        add_tile(scenario, input);
        break;
    case INPUT_REMOVE:
        tile_set_removed(device->tile, true);
        break;
    case INPUT_ANALOG:
        analog_set(part, (uint16_t)input->value);
        break;
    case INPUT_TURN:
        imu_turn(part, input->attitude, HAND_TURN_US);
        break;
    case INPUT_MOVE:
        device_move(device, input->place);
        break;
    default:
        (input->value != 0 ? device_power_on : device_power_off)(device);
    }
}

void scenario_input(scenario_t *scenario, const input_t *input) {
    bool tunes = input->kind == INPUT_LOSS || input->kind == INPUT_LATENCY;
    if (scenario->over || (scenario->real_radio != NULL && (tunes || input->kind == INPUT_CUT))) {
        return;
    }
    if (tunes) {
        tune_radio(scenario->radio, input);
    } else if (input->kind == INPUT_FACES_LOSS) {
        table_set_loss(table_of(scenario->world), input->value);
    } else if (input->kind == INPUT_CUT) {
        cut(scenario->world->faults, input);
    } else {
        handle_device(scenario, actor_of(scenario, input->device), input);
    }
}
