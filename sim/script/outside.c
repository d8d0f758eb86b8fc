/* Devices outside this process, between their turns: what joined programs send, and the wall clock
 * that a world with a live device must keep to. */
#include "actors.h"
#include "players.h"

#include "base/duration.h"
#include "engines/serial.h"

#include <hal/hal.h>
#include <string.h>

#define LONGEST_NAP_US 20000U
#define MOST_LAG_US 250000
#define COMPLAINT_EVERY_US (G_USEC_PER_SEC * INT64_C(10))

/* A joined program may only handle its own device. */
static bool is_allowed(input_kind_t kind) {
    return kind <= INPUT_TURN || kind == INPUT_POWER || kind == INPUT_CLICK ||
           kind == INPUT_RELEASE || kind == INPUT_KEY;
}

static void attend_berth(scenario_t *scenario, berth_t *berth) {

    if (berth->rejoined) {
        berth->rejoined = false;
        for (int is_on = 0; is_on <= 1; is_on++) {
            scenario_input(
                scenario,
                &(input_t){.kind = INPUT_POWER, .device = berth->device->index, .value = is_on});
        }
    }
    for (guint i = 0; i < berth->inputs->len; i++) {
        const uint32_t *numbers = g_array_index(berth->inputs, wire_header_t, i).numbers;
        input_t input = {
            .kind = (input_kind_t)MIN(numbers[0], INPUT_KIND_COUNT),
            .device = berth->device->index,
            .number = numbers[1],
            .value = numbers[2],
            .attitude = {CLAMP((int32_t)numbers[3], -180, 180),
                         CLAMP((int32_t)numbers[4], -360, 360)},
        };
        if (is_allowed(input.kind)) {
            scenario_input(scenario, &input);
        }
    }
    g_array_set_size(berth->inputs, 0);
}

/* The next berth of this world from `position` on, or NULL. */
static berth_t *next_berth(const scenario_t *scenario, guint *position) {
    const lobby_t *lobby = scenario->outsiders->len > 0 ? scenario->options.bridge->lobby : NULL;
    while (lobby != NULL && *position < lobby_berths(lobby)->len) {
        berth_t *berth = lobby_berths(lobby)->pdata[(*position)++];
        if (berth->device != NULL && berth->device->world == scenario->world) {
            return berth;
        }
    }
    return NULL;
}

const char *scenario_invitation(const scenario_t *scenario) {
    berth_t *berth = NULL;
    for (guint position = 0; (berth = next_berth(scenario, &position)) != NULL;) {
        if (berth->visitor == NULL) {
            return lobby_invite(scenario->options.bridge->lobby, berth);
        }
    }
    return NULL;
}

bool outside_awaits_join(scenario_t *scenario) {
    bool awaits = false;
    berth_t *berth = NULL;
    for (guint position = 0; (berth = next_berth(scenario, &position)) != NULL;) {
        if (berth->visitor == NULL) {
            lobby_invite(scenario->options.bridge->lobby, berth);
        }
        awaits |= !berth->was_taken;
    }
    if (awaits) {
        bridge_service(scenario->options.bridge, LONGEST_NAP_US);
    }
    return awaits;
}

static void blame(outcome_t *outcome, const char *name, const char *trouble) {
    g_autofree char *check = outcome->message;
    outcome->status = STATUS_BENCH;
    outcome->message =
        g_strdup_printf("%s was lost: %s%s%s", name, trouble,
                        check != NULL ? ", so this failed:\n" : "", check != NULL ? check : "");
}

void outside_blame_the_bench(scenario_t *scenario) {
    outcome_t *outcome = &scenario->outcome;
    const scenario_options_t *options = &scenario->options;
    berth_t *berth = NULL;
    for (guint position = 0; scenario->is_live && outcome->status == STATUS_FAILED &&
                             (berth = next_berth(scenario, &position)) != NULL;) {
        if (!lobby_hears(options->bridge->lobby, berth)) {
            blame(outcome, berth->name, "the joining side cannot be reached");
        }
    }
    for (guint i = 0; options->live_boards && scenario->is_test && !outcome->is_skipped &&
                      outcome->status <= STATUS_FAILED && i < scenario->outsiders->len;
         i++) {
        const device_t *device = scenario->outsiders->pdata[i];
        const char *trouble = serial_check(device);
        if (trouble != NULL) {
            blame(outcome, device->name, trouble);
        }
    }
}

static void attend_wire(scenario_t *scenario, uart_wire_t *wire) {
    const actor_t *actor = g_hash_table_lookup(scenario->actors_by_name, wire->device);
    if (actor != NULL && wire->was_opened) {
        scenario_input(scenario,
                       &(input_t){.kind = INPUT_UART_OPEN, .device = actor->device->index});
    }
    if (actor != NULL && wire->heard->len > 0) {
        scenario_input(scenario, &(input_t){.kind = INPUT_UART,
                                            .device = actor->device->index,
                                            .bytes = wire->heard->data,
                                            .size = wire->heard->len});
    }
    if (actor != NULL && wire->was_unplugged) {
        scenario->device_status = status_worst(scenario->device_status, STATUS_BENCH);
    }
    if (actor != NULL && wire->was_unplugged && scenario->is_test) {
        fail(scenario, STATUS_BENCH, "%s's port %s was unplugged", wire->device, wire->path);
    }
    wire->was_opened = wire->was_unplugged = false;
    g_byte_array_set_size(wire->heard, 0);
}

static void take_news(void *scenario, const gateway_news_t *news) {
    scenario_input(scenario, &(input_t){.kind = (input_kind_t)(INPUT_TCP_CONNECT + (int)news->kind),
                                        .device = NO_DEVICE,
                                        .number = news->id,
                                        .value = news->port,
                                        .bytes = news->bytes,
                                        .size = news->size});
}

static void take_route(void *scenario, const char *host) {
    scenario_input(scenario, &(input_t){.kind = INPUT_TCP_ROUTE,
                                        .device = NO_DEVICE,
                                        .bytes = (const uint8_t *)host,
                                        .size = (uint32_t)strlen(host)});
}

void scenario_open_sockets(scenario_t *scenario) {
    gateway_t *gateway =
        scenario->options.bridge != NULL ? scenario->options.bridge->gateway : NULL;
    if (gateway != NULL) {
        gateway_enter_world(gateway, scenario->world, take_route, scenario);
        scenario->has_gateway = true;
        /* Windows keep to the wall clock by themselves, and can still be paused. */
        scenario->is_live |= !scenario->options.has_windows;
    }
}

static void attend_devices(scenario_t *scenario) {
    for (guint i = 0; scenario->has_wires && i < scenario->options.bridge->wires->len; i++) {
        attend_wire(scenario, scenario->options.bridge->wires->pdata[i]);
    }
    if (scenario->has_gateway) {
        gateway_attend(scenario->options.bridge->gateway, take_news, scenario);
    }
    berth_t *berth = NULL;
    for (guint position = 0; (berth = next_berth(scenario, &position)) != NULL;) {
        attend_berth(scenario, berth);
    }
    for (guint i = 0; i < scenario->outsiders->len; i++) {
        device_t *device = scenario->outsiders->pdata[i];
        if (device->engine->wants_turn(device) && (device->wake_on & WAKE_FOR_AGENT) != 0 &&
            device->due_us > scenario->world->now_us) {
            scenario_input(scenario, &(input_t){.kind = INPUT_WAKE, .device = device->index});
        }
    }
    players_settle(scenario);
}

void outside_attend(scenario_t *scenario) {
    if (scenario->outsiders->len > 0 || scenario->has_wires || scenario->has_gateway) {
        bridge_service(scenario->options.bridge, 0);
        attend_devices(scenario);
    }
}

/* The virtual time that the wall clock has reached. */
static uint64_t wall_time_us(scenario_t *scenario) {
    gint64 wall_us = g_get_monotonic_time();
    gint64 now_us = (gint64)scenario->world->now_us;
    gint64 lag_us = wall_us - scenario->wall_start_us - now_us;
    if (lag_us > MOST_LAG_US) {
        /* Starting up, and waiting for a join, are no lag. */
        if (now_us > MOST_LAG_US && wall_us > scenario->complained_us + COMPLAINT_EVERY_US) {
            g_autofree char *line = g_strdup_printf(
                "the world fell %s behind the wall clock, and so behind its live devices",
                duration_format((uint64_t)lag_us / US_PER_MS * US_PER_MS).text);
            scenario->options.bridge->tell(line);
            scenario->complained_us = wall_us;
        }
        scenario->wall_start_us = wall_us - now_us;
    }
    return (uint64_t)(wall_us - scenario->wall_start_us);
}

uint64_t outside_pace(scenario_t *scenario, uint64_t until_us) {
    world_t *world = scenario->world;
    bool has_guests = scenario->outsiders->len > 0 && scenario->options.bridge->lobby != NULL;
    /* An input in the middle of an instant could not be given again at the same place. */
    if ((scenario->is_live || has_guests) && scenario->unfinished_us == world->now_us) {
        return world->now_us + 1;
    }
    if (!scenario->is_live) {
        /* In steps, so that a joined program is heard in a run at full speed too. */
        if (has_guests) {
            outside_attend(scenario);
        }
        /* A player that waits for a condition, or a guest, may act at any moment. */
        world->steady_until_us = has_guests || scenario->awaiting > 0 ? 0 : until_us;
        return has_guests ? MIN(until_us, world->now_us + US_PER_S) : until_us;
    }
    world->steady_until_us = 0;
    uint64_t next_us = MIN(agenda_next_us(&world->agenda) + 1, until_us);
    if (next_us > wall_time_us(scenario)) {
        attend_devices(scenario);
        next_us = MIN(agenda_next_us(&world->agenda) + 1, until_us);
    }
    uint64_t wall_us = wall_time_us(scenario);
    bridge_service(scenario->options.bridge, MIN(next_us - MIN(next_us, wall_us), LONGEST_NAP_US));
    return MIN(until_us, wall_time_us(scenario));
}
