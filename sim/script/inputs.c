/* A person's input, on its way from the windows into the world. */
#include "actors.h"
#include "args.h"
#include "carriers.h"
#include "players.h"

#include "links/tcp.h"
#include "links/tile.h"
#include "links/uart.h"
#include "parts/analog.h"
#include "parts/button.h"
#include "parts/display.h"
#include "parts/piezo.h"
#include "parts/sonar.h"
#include "world/faults.h"

#include <string.h>

#define HAND_TURN_US 30000U

enum {
    MOST_WAITING_KEYS = 4
};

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

void actor_run_next_control(scenario_t *scenario, actor_t *actor) {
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
        settings.loss = CLAMP(input->value, 0, 1);
    } else {
        uint64_t spread_us = settings.latency_most_us - settings.latency_least_us;
        settings.latency_least_us = (uint64_t)CLAMP(input->value, 0, 1e12);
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

static void add_tile(scenario_t *scenario, const input_t *input) {
    lua_pushcfunction(scenario->lua, start_adding);
    lua_pushlightuserdata(scenario->lua, (input_t *)input);
    int code = call_protected(scenario, 1, 0);
    if (code != LUA_OK) {
        fail_from_error(scenario->lua, code);
    }
}

static void set_level(part_t *part, uint16_t level) {
    if (part->kind == PART_ANALOG) {
        analog_set((analog_t *)part, MIN(level, HAL_ADC_MAX));
    } else if (part->kind == PART_PIEZO) {
        piezo_hit((piezo_t *)part, MIN(level, PIEZO_HARDEST));
    } else if (part->kind == PART_SONAR) {
        sonar_set((sonar_t *)part, level);
    }
}

static void handle_part(part_t *part, const input_t *input) {
    if (part == NULL || part->is_real) {
        return;
    }
    uint16_t value = (uint16_t)CLAMP(input->value, 0, UINT16_MAX);
    if (input->kind == INPUT_LEVEL) {
        set_level(part, value);
    } else if (input->kind == INPUT_BUTTON && part->kind == PART_BUTTON) {
        button_set((button_t *)part, value != 0);
    } else if (input->kind == INPUT_CLICK && part->kind == PART_BUTTON) {
        button_click((button_t *)part, BUTTON_CLICK_US);
    } else if (input->kind == INPUT_TURN && part->kind == PART_IMU) {
        imu_turn((imu_t *)part, input->attitude, HAND_TURN_US);
    } else if (input->kind == INPUT_KEY && part->kind == PART_DISPLAY) {
        display_press_key((display_t *)part, (uint8_t)value);
    }
}

static void handle_control(scenario_t *scenario, actor_t *actor, const input_t *input) {
    if (actor->kind == NULL || input->number >= actor->kind->look.control_count) {
        return;
    }
    if (input->kind == INPUT_CONTROL) {
        use_control(scenario, actor, input->number);
    } else if (actor->kind->look.controls[input->number].is_held) {
        run_control(scenario, actor, input->number, "release");
    }
}

static void handle_device(scenario_t *scenario, actor_t *actor, const input_t *input) {
    device_t *device = actor->device;
    switch (input->kind) {
    case INPUT_CONTROL:
    case INPUT_RELEASE:
        handle_control(scenario, actor, input);
        break;
    case INPUT_ADD:
    case INPUT_REMOVE:
        if (device->tile != NULL && input->kind == INPUT_ADD) {
            add_tile(scenario, input);
        } else if (device->tile != NULL) {
            tile_set_removed(device->tile, true);
        }
        break;
    case INPUT_CUT:
        if (actor_of(scenario, input->number) != NULL && scenario->real_radio == NULL) {
            cut(scenario->world->faults, input);
        }
        break;
    case INPUT_MOVE:
        device_move(device, input->place);
        break;
    case INPUT_POWER:
        (input->value != 0 && (device->tile == NULL || !tile_is_removed(device->tile))
             ? device_power_on
             : device_power_off)(device);
        break;
    case INPUT_UART:
        uart_deliver(uart_of(device), input->bytes, input->size);
        break;
    case INPUT_UART_OPEN:
        uart_note_far_open(uart_of(device));
        break;
    case INPUT_WAKE:
        device_wake(device, WAKE_FOR_AGENT, scenario->world->now_us);
        break;
    case INPUT_SPARE:
        faults_spare(scenario->world->faults,
                     (passage_t){.from = input->device,
                                 .to = (uint32_t)CLAMP(input->value, 0, NO_DEVICE),
                                 .packet = input->number});
        break;
    case INPUT_PACKET:
        if (actor_of(scenario, input->number) != NULL) {
            radio_feed(device->radio, actor_of(scenario, input->number)->device, input->bytes,
                       input->size);
        }
        break;
    default:
        handle_part(device_part_numbered(device, input->number), input);
    }
}

static void handle_socket(world_t *world, const input_t *input) {
    uint32_t address = 0;
    if (input->size == sizeof address) {
        memcpy(&address, input->bytes, sizeof address);
    }
    if (input->kind == INPUT_TCP_CONNECT) {
        tcp_outside_connect(world, input->number, NULL,
                            (uint16_t)CLAMP(input->value, 0, UINT16_MAX), address);
    } else if (input->kind == INPUT_TCP_ANSWER) {
        tcp_outside_answer(world, input->number, address);
    } else if (input->kind == INPUT_TCP_BYTES) {
        tcp_outside_write(world, input->number, input->bytes, input->size);
    } else if (input->kind == INPUT_TCP_CLOSE) {
        tcp_outside_close(world, input->number);
    } else if (input->size > 0) {
        g_autofree char *host = g_strndup((const char *)input->bytes, input->size);
        tcp_route_outside(world, host);
    }
}

static void tune_link(scenario_t *scenario, const input_t *input) {
    if (input->kind == INPUT_LOSS && input->number != LINK_RADIO && input->number < LINK_ANY) {
        carrier_set_loss(carrier_of(scenario->world, (link_id_t)input->number),
                         CLAMP(input->value, 0, 1));
    } else if (scenario->real_radio == NULL) {
        tune_radio(scenario->radio, input);
    }
}

static void handle_input(scenario_t *scenario, const input_t *input) {
    if (input->kind >= INPUT_TCP_CONNECT && input->kind <= INPUT_TCP_ROUTE) {
        handle_socket(scenario->world, input);
    } else if (input->kind == INPUT_LOSS || input->kind == INPUT_LATENCY) {
        tune_link(scenario, input);
    } else if (actor_of(scenario, input->device) != NULL) {
        handle_device(scenario, actor_of(scenario, input->device), input);
    }
}

/* Inputs come over the network and from files too, so one that fits nothing does nothing. */
void scenario_input(scenario_t *scenario, const input_t *input) {
    players_settle(scenario);
    if (!scenario->over && input->kind < INPUT_KIND_COUNT) {
        input_trace(input, scenario->world);
        handle_input(scenario, input);
        players_settle(scenario);
    }
}

bool scenario_aim_input(const scenario_t *scenario, input_t *input, const char *name) {
    const actor_t *actor = actor_of(scenario, input->device);
    if (actor != NULL && input_is_for_control(input)) {
        const control_t *control =
            actor->kind != NULL ? look_control_of_key(&actor->kind->look, name) : NULL;
        input->number = control != NULL ? (uint32_t)(control - actor->kind->look.controls) : 0;
        return control != NULL;
    }
    for (const part_t *part = actor != NULL ? actor->device->parts : NULL; part != NULL;
         part = part->next) {
        if (strcmp(part->name, name) == 0) {
            input->number = part->number;
            return true;
        }
    }
    return false;
}

/* ---- The same keys, for a scenario */

static int move_key(lua_State *lua, input_kind_t kind) {
    require_player(lua);
    actor_t *actor = arg_actor(lua, 1, "the device");
    name_list_t keys = name_list_push(lua);
    for (uint32_t i = 0; actor->kind != NULL && i < actor->kind->look.control_count; i++) {
        name_list_add(&keys, actor->kind->look.controls[i].key);
    }
    const input_t input = {.kind = kind, .number = (uint32_t)arg_choice(lua, 2, "key", keys.names)};
    handle_control(scenario_of(lua), actor, &input);
    return 0;
}

static int press_key(lua_State *lua) {
    return move_key(lua, INPUT_CONTROL);
}

static int release_key(lua_State *lua) {
    return move_key(lua, INPUT_RELEASE);
}

void inputs_open(lua_State *lua) {
    lua_register(lua, "press_key", press_key);
    lua_register(lua, "release_key", release_key);
}
