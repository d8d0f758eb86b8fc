/* The parts by which a device is on a link. */
#include "actors.h"
#include "conditions.h"
#include "part_types.h"

#include "links/tile.h"
#include "links/uart.h"

#include <string.h>

#define LONGEST_RANGE_M 10000

/* ---- faces */

static void add_faces(device_t *device, const char *name, const spec_t *spec) {
    (void)spec;
    tile_add(device, name);
}

static uint8_t arg_face(lua_State *lua) {
    return (uint8_t)arg_integer(lua, 2, "the face", 0, TILE_FACES - 1);
}

static int push_face_color(lua_State *lua, uint16_t color) {
    uint8_t rgb[3];
    tile_color_to_rgb(color, rgb);
    return push_color(lua, rgb);
}

static int face_color(lua_State *lua) {
    const hal_tile_look_t *look = tile_look(part_to_read(lua, PART_FACES));
    return push_face_color(lua, look->colors[arg_face(lua)]);
}

static int shared_color(lua_State *lua) {
    const uint16_t *colors = tile_look(part_to_read(lua, PART_FACES))->colors;
    if (memcmp(colors, colors + 1, (TILE_FACES - 1) * sizeof *colors) == 0) {
        return push_face_color(lua, colors[0]);
    }
    lua_pushliteral(lua, "mixed");
    return 1;
}

static int face_value(lua_State *lua) {
    const hal_tile_look_t *look = tile_look(part_to_read(lua, PART_FACES));
    lua_pushinteger(lua, look->values[arg_face(lua)]);
    return 1;
}

static int face_neighbour(lua_State *lua) {
    tile_t *tile = part_to_read(lua, PART_FACES);
    const device_t *neighbour = tile_neighbour(tile, arg_face(lua));
    conditions_note_poll(scenario_of(lua));
    if (neighbour != NULL) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, actor_of(scenario_of(lua), neighbour->index)->object);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int faces_removed(lua_State *lua) {
    lua_pushboolean(lua, tile_is_removed(part_to_read(lua, PART_FACES)));
    return 1;
}

static int set_removed(lua_State *lua, bool is_removed) {
    require_player(lua);
    tile_set_removed(part_to_read(lua, PART_FACES), is_removed);
    return 0;
}

static int remove_tile(lua_State *lua) {
    return set_removed(lua, true);
}

static int put_back(lua_State *lua) {
    return set_removed(lua, false);
}

static int check_room(lua_State *lua) {
    part_t *part = part_to_read(lua, PART_FACES);
    const device_t *below = tile_overlapped((tile_t *)part);
    if (below != NULL) {
        scenario_of(lua)->blames_caller = true;
        raise_mistake(lua, "%s was put down on %s", part->device->name, below->name);
    }
    return 0;
}

/* ---- ir_emitter, ir_receiver */

static void read_emitter(lua_State *lua, spec_t *spec) {
    spec->aim = (ir_aim_t){(float)field_number(lua, 1, "direction", -360, 360, 0),
                           (float)field_number(lua, 1, "cone", 0.01, 360, 20),
                           (float)field_number(lua, 1, "range", 0.001, LONGEST_RANGE_M, 10)};
}

static void read_receiver(lua_State *lua, spec_t *spec) {
    spec->aim = (ir_aim_t){(float)field_number(lua, 1, "direction", -360, 360, 0),
                           (float)field_number(lua, 1, "view", 0.01, 360, 360), 0};
}

static void add_emitter(device_t *device, const char *name, const spec_t *spec) {
    ir_emitter_add(device, name, spec->pin, spec->aim);
}

static void add_receiver(device_t *device, const char *name, const spec_t *spec) {
    ir_receiver_add(device, name, spec->pin, spec->aim);
}

/* ---- uart */

static void add_uart(device_t *device, const char *name, const spec_t *spec) {
    (void)spec;
    uart_add_part(device, name);
}

static int uart_line(lua_State *lua) {
    const part_t *part = part_to_read(lua, PART_UART);
    lua_pushlstring(lua, ((const uart_heard_t *)part->state)->line,
                    part->state_size - offsetof(uart_heard_t, line));
    return 1;
}

static int uart_lines(lua_State *lua) {
    lua_pushinteger(
        lua, ((const uart_heard_t *)((const part_t *)part_to_read(lua, PART_UART))->state)->count);
    return 1;
}

static int feed(lua_State *lua) {
    const part_t *part = part_to_change(lua, PART_UART);
    const char *bytes = arg_text(lua, 2, "the bytes");
    if (part != NULL && lua_rawlen(lua, 2) > 0) {
        uart_deliver(part->device->uart, (const uint8_t *)bytes, lua_rawlen(lua, 2));
    }
    return 0;
}

const part_type_t LINK_PARTS[] = {
    {"faces", PART_FACES, NAMES(NULL), NULL, add_faces,
     FUNCTIONS({"all", shared_color}, {"removed", faces_removed}),
     FUNCTIONS({"color", face_color}, {"value", face_value}, {"neighbour", face_neighbour},
               {"remove", remove_tile}, {"put_back", put_back}, {"check_room", check_room})},
    {"ir_emitter", PART_EMITTER, NAMES("pin", "direction", "cone", "range"), read_emitter,
     add_emitter, NO_FUNCTIONS, NO_FUNCTIONS},
    {"ir_receiver", PART_RECEIVER, NAMES("pin", "direction", "view"), read_receiver, add_receiver,
     NO_FUNCTIONS, NO_FUNCTIONS},
    {"uart", PART_UART, NAMES(NULL), NULL, add_uart,
     FUNCTIONS({"line", uart_line}, {"lines", uart_lines}), FUNCTIONS({"feed", feed})},
    {0},
};
