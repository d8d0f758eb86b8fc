/* A person's input, on its way from the windows into the world. */
#include "actors.h"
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

static void handle_device(scenario_t *scenario, actor_t *actor, const input_t *input) {
    device_t *device = actor->device;
    switch (input->kind) {
    case INPUT_CONTROL:
    case INPUT_RELEASE:
        controls_handle(scenario, actor, input);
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
