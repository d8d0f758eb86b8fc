/* device{}: from a table, and the table of its kind, to a running device. */
#include "actors.h"
#include "device_table.h"
#include "fault.h"
#include "placing.h"
#include "sketch_keys.h"

#include "base/duration.h"
#include "links/tile.h"
#include "links/uart.h"

#include <string.h>

#define MILLIS_WRAP_US ((UINT64_C(1) << 32) * US_PER_MS)
#define TILE_DRIFT_PPM 20000 /* its clock has no crystal */
#define RESONATOR_PPM 5000U
#define CRYSTAL_PPM 50U
#define MOST_LOOP_TIME_US (3600 * US_PER_S)

static void read_clock(lua_State *lua, device_desc_t *desc) {
    uint64_t loop_time_us = field_duration(lua, device_table_holder(lua, "loop_time"), "loop_time",
                                           desc->board->loop_time_us);
    if (loop_time_us == 0 || loop_time_us > MOST_LOOP_TIME_US) {
        raise_mistake(lua, "loop_time must be from 1us to 1h");
    }
    desc->loop_time_us = (uint32_t)loop_time_us;
    desc->boot_time_us = field_duration(lua, device_table_holder(lua, "boot_time"), "boot_time", 0);
    desc->drift_ppm =
        (int32_t)field_integer(lua, device_table_holder(lua, "drift"), "drift",
                               -DEVICE_MAX_DRIFT_PPM, DEVICE_MAX_DRIFT_PPM, desc->drift_ppm);
    uint64_t wraps_in_us = field_duration(lua, OPTIONS, "wraps_in", MILLIS_WRAP_US);
    if (wraps_in_us > MILLIS_WRAP_US) {
        raise_mistake(lua, "wraps_in must be under 49.7 days, which is when millis() wraps anyway");
    }
    desc->clock_start_us = MILLIS_WRAP_US - wraps_in_us;
}

static void read_identity(lua_State *lua, const kind_t *kind, device_desc_t *desc) {
    scenario_t *scenario = scenario_of(lua);
    uint32_t number = scenario->actors->len + 1;
    if (number > WORLD_MAX_DEVICES) {
        raise_mistake(lua, "a world has at most %u devices", WORLD_MAX_DEVICES);
    }
    desc->name = field_name(lua, OPTIONS, "name", NULL);
    if (desc->name == NULL) {
        desc->name =
            lua_pushfstring(lua, "%s%d", kind != NULL ? kind->name : "device", (int)number);
    }
    if (g_hash_table_contains(scenario->actors_by_name, desc->name)) {
        raise_mistake(lua, "there is a device named '%s' already", desc->name);
    }
    desc->id = (uint32_t)field_integer(lua, OPTIONS, "id", 1, UINT32_MAX, number);
    const device_t *other = world_device_with_id(scenario->world, desc->id);
    if (other != NULL) {
        raise_mistake(lua, "%s has the id %u already; give %s another", other->name, desc->id,
                      desc->name);
    }
}

/* What the scenario has chosen stays, and a tile's clock goes by the seed as it is. */
static void vary_clock(const scenario_t *scenario, device_desc_t *desc) {
    uint32_t index = scenario->actors->len;
    if (strcmp(desc->board->name, "blink") == 0) {
        return;
    }
    if (desc->drift_ppm == 0) {
        desc->drift_ppm =
            (int32_t)varying_amount(scenario, VARY_DRIFT, index, desc->name,
                                    desc->board->is_avr ? RESONATOR_PPM : CRYSTAL_PPM);
    }
    if (desc->clock_start_us == 0) {
        uint64_t wraps_in_us =
            (uint64_t)varying_amount(scenario, VARY_WRAP, index, desc->name, 0) % MILLIS_WRAP_US;
        desc->clock_start_us = wraps_in_us > 0 ? MILLIS_WRAP_US - wraps_in_us : 0;
    }
}

static void power_first(scenario_t *scenario, device_t *device) {
    uint64_t late_us = scenario->loaded ? 0
                                        : (uint64_t)varying_amount(scenario, VARY_BOOT,
                                                                   device->index, device->name, 0);
    /* Within one instant, players act before devices boot. */
    scenario->latest_boot_us = MAX(scenario->latest_boot_us, late_us + (late_us > 0));
    device->boot_time_us += late_us;
    device_power_on(device);
    device->boot_time_us -= late_us;
}

/* `pins` names parts of the table at `parts`. */
static void move_parts(lua_State *lua, int parts) {
    int top = lua_gettop(lua);
    if (!push_field(lua, OPTIONS, "pins")) {
        return;
    }
    arg_type(lua, -1, LUA_TTABLE, "pins");
    lua_Integer count = stable_order_push_keys(lua, -1);
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, top + 2)) {
        lua_rawgeti(lua, top + 2, i);
        const char *name = arg_text(lua, -1, "a part's name in pins");
        lua_getfield(lua, top + 1, name);
        uint8_t pin = (uint8_t)arg_integer(lua, -1, name, 0, HAL_PIN_COUNT - 1);
        lua_getfield(lua, parts, name);
        if (!parts_push_moved(lua, -1, pin)) {
            raise_mistake(lua, "pins: the device has no part '%s' that takes one pin", name);
        }
        lua_setfield(lua, parts, name);
    }
    lua_settop(lua, top);
}

static bool is_verb(lua_State *lua, const char *name) {
    int top = lua_gettop(lua);
    bool is = push_field(lua, KIND, "verbs") && push_field(lua, -1, name);
    lua_settop(lua, top);
    return is;
}

static void add_parts(lua_State *lua, device_t *device) {
    lua_Integer count = device_table_merge(lua, "parts");
    move_parts(lua, lua_gettop(lua) - 1);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 2)) {
        lua_rawgeti(lua, -1, i);
        const char *name = arg_name(lua, -1, "a part's name");
        lua_getfield(lua, -3, name);
        if (!parts_is_spec(lua, -1)) {
            raise_mistake(lua, "the part '%s' must be made by button {}, pixels {} or the like",
                          name);
        }
        if (actor_has_builtin(name)) {
            raise_mistake(lua, "every device has a '%s' of its own; give the part another name",
                          name);
        }
        if (is_verb(lua, name)) {
            raise_mistake(lua, "'%s' is a verb of this kind; give the part another name", name);
        }
        parts_add(lua, -1, device, name);
    }
    lua_pop(lua, 2);
}

static void add_monitor(device_t *device) {
    if (device_part(device, PART_UART, NO_PIN) == NULL) {
        uart_add_part(device, "serial");
    }
    TRACE(&device->world->trace, EVENT_MARK, .time_us = device->world->now_us,
          .device = device->index, .name = MONITOR_MARK, .value = 1);
}

int devices_add(lua_State *lua) {
    require_player(lua);
    arg_options(
        lua, OPTIONS, "device",
        kinds_add_options(lua, OPTIONS,
                          NAMES("name", "kind", "firmware", "like", "board", "at", "heading",
                                "parts", "id", "include", "defines", "blinklib", "loop_time",
                                "boot_time", "drift", "wraps_in", "powered", "address", "files",
                                "libraries", "pins", "mac", "versions")),
        0);
    kind_t *kind = NULL;
    firmware_t *firmware = device_read_firmware(lua, &kind);
    device_desc_t desc = {.board = device_read_board(lua, firmware),
                          .place = read_place(lua, OPTIONS, (place_t){0})};
    bool is_tile = library_is_blinks(firmware->source.library);
    if (is_tile) {
        const world_t *world = scenario_of(lua)->world;
        uint64_t bits = draw_key(world->seed, DRAW_TILE_CLOCK, world->devices->len);
        desc.drift_ppm =
            (int32_t)draw_between(bits, 0, 2 * (uint64_t)TILE_DRIFT_PPM) - TILE_DRIFT_PPM;
    }
    bool powered = field_flag(lua, OPTIONS, "powered", true);
    read_clock(lua, &desc);
    read_identity(lua, kind, &desc);
    vary_clock(scenario_of(lua), &desc);
    GHashTable *files = device_read_files(lua, kind);
    const char *address = field_name(lua, OPTIONS, "address", NULL);
    sketch_keys_t keys =
        sketch_keys_read(lua, device_table_holder(lua, "mac"), device_table_holder(lua, "versions"),
                         library_is_arduino(firmware->source.library));
    placing_t placing = placing_prepare(lua, firmware, &desc);

    world_t *world = scenario_of(lua)->world;
    device_t *device = device_add(world, &desc);
    device->files = files;
    device->address = address;
    sketch_keys_apply(&keys, device);
    actor_t *actor = actor_add(lua, device, kind);
    actor->firmware = firmware;
    actor->chip = placing.chip;
    placing_install(lua, device, &placing);
    sketch_keys_vary(&keys, scenario_of(lua), device);
    add_parts(lua, device);
    if (library_is_arduino(firmware->source.library)) {
        add_monitor(device);
    }
    if (is_tile && device->tile == NULL) {
        raise_mistake(lua, "a sketch needs a tile's parts: a button, and faces {}");
    }
    if (device->tile != NULL) {
        tile_connect_button(device->tile);
    }
    placing_fit_parts(lua, device, &placing);
    if (kind != NULL && !kind->is_checked) {
        drawing_check(lua, &kind->look, &kind->look.drawing, device);
        drawing_check(lua, &kind->look, &kind->look.icon, device);
        kind->is_checked = true;
    }
    if (kind != NULL) {
        TRACE(&world->trace, EVENT_LOOK, .time_us = world->now_us, .device = device->index,
              .data = &kind->look, .size = sizeof kind->look);
    }
    fault_hear_of_device(lua);
    if (powered) {
        power_first(scenario_of(lua), device);
    }
    return 1;
}

void devices_open(lua_State *lua) {
    lua_register(lua, "device", devices_add);
}
