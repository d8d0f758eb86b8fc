/* Parts in Lua: what button{} and its like take, and what a part can do. One row a kind. */
#include "actors.h"
#include "args.h"
#include "conditions.h"
#include "placing.h"

#include "links/tile.h"
#include "parts/analog.h"
#include "parts/button.h"
#include "parts/imu.h"
#include "parts/led.h"
#include "parts/pixels.h"
#include "parts/speaker.h"

#include <string.h>

#define SPEC_TYPE "part description"
#define PART_TYPE "part"
#define DEFAULT_IMU_NOISE_MG 30

typedef struct {
    part_kind_t kind;
    uint8_t pin;
    uint16_t count, noise, value;
    bool active_high;
} spec_t;

static void *part_to_read(lua_State *lua, part_kind_t kind) {
    part_t *part = *(part_t **)arg_self(lua, PART_TYPE, "gun.trigger:click()");
    if (part->kind != kind) {
        raise_mistake(lua, "%s is another kind of part", part->name);
    }
    scenario_t *scenario = scenario_of(lua);
    conditions_note_read(scenario, actor_of(scenario, part->device->index), SIGNAL_PART,
                         part->number);
    return part;
}

/* NULL if that would take a hand on real hardware. */
static void *part_to_change(lua_State *lua, part_kind_t kind) {
    require_player(lua);
    part_t *part = part_to_read(lua, kind);
    if (part->is_real) {
        bench_cannot(lua, "%s.%s is real, so the scenario cannot move it", part->device->name,
                     part->name);
    }
    return part->is_real ? NULL : part;
}

/* ---- button */

static void add_button(device_t *device, const char *name, const spec_t *spec) {
    button_add(device, name, spec->pin, spec->active_high);
}

static int button_pressed(lua_State *lua) {
    lua_pushboolean(lua, ((const button_t *)part_to_read(lua, PART_BUTTON))->pressed);
    return 1;
}

static int hold(lua_State *lua, bool pressed) {
    button_t *button = part_to_change(lua, PART_BUTTON);
    if (button != NULL) {
        button_set(button, pressed);
    }
    return 0;
}

static int press(lua_State *lua) {
    return hold(lua, true);
}

static int release(lua_State *lua) {
    return hold(lua, false);
}

static int click(lua_State *lua) {
    button_t *button = part_to_change(lua, PART_BUTTON);
    if (button != NULL) {
        button_click(button,
                     lua_isnoneornil(lua, 2) ? BUTTON_CLICK_US : arg_duration(lua, 2, "the hold"));
    }
    return 0;
}

/* ---- led, analog, speaker */

static void add_led(device_t *device, const char *name, const spec_t *spec) {
    led_add(device, name, spec->pin);
}

static int led_on(lua_State *lua) {
    lua_pushboolean(lua, ((const led_t *)part_to_read(lua, PART_LED))->on);
    return 1;
}

static void add_analog(device_t *device, const char *name, const spec_t *spec) {
    analog_set(analog_add(device, name, spec->pin, spec->noise), spec->value);
}

static int analog_value(lua_State *lua) {
    lua_pushinteger(lua, ((const analog_t *)part_to_read(lua, PART_ANALOG))->value);
    return 1;
}

static int set_analog(lua_State *lua) {
    analog_t *analog = part_to_change(lua, PART_ANALOG);
    if (analog != NULL) {
        analog_set(analog, (uint16_t)arg_integer(lua, 2, "the value", 0, HAL_ADC_MAX));
    }
    return 0;
}

static void add_speaker(device_t *device, const char *name, const spec_t *spec) {
    speaker_add(device, name, spec->pin);
}

static int speaker_hz(lua_State *lua) {
    lua_pushinteger(lua, ((const speaker_t *)part_to_read(lua, PART_SPEAKER))->hz);
    return 1;
}

/* ---- pixels */

static void add_pixels(device_t *device, const char *name, const spec_t *spec) {
    pixels_add(device, name, spec->pin, spec->count);
}

static const uint8_t *arg_pixel(lua_State *lua) {
    const pixels_t *pixels = part_to_read(lua, PART_PIXELS);
    return pixels->rgb + 3 * (arg_integer(lua, 2, "the pixel's number", 1, pixels->count) - 1);
}

static int push_color(lua_State *lua, const uint8_t *rgb) {
    char text[sizeof "#rrggbb"];
    g_snprintf(text, sizeof text, "#%02x%02x%02x", rgb[0], rgb[1], rgb[2]);
    lua_pushstring(lua, text);
    return 1;
}

static int pixel_color(lua_State *lua) {
    return push_color(lua, arg_pixel(lua));
}

static int pixel_rgb(lua_State *lua) {
    const uint8_t *rgb = arg_pixel(lua);
    for (int i = 0; i < 3; i++) {
        lua_pushinteger(lua, rgb[i]);
    }
    return 3;
}

static int pixel_count(lua_State *lua) {
    lua_pushinteger(lua, ((const pixels_t *)part_to_read(lua, PART_PIXELS))->count);
    return 1;
}

static int pixels_lit(lua_State *lua) {
    const pixels_t *pixels = part_to_read(lua, PART_PIXELS);
    lua_Integer lit = 0;
    for (size_t at = 0; at < (size_t)pixels->count * 3; at += 3) {
        lit += (pixels->rgb[at] | pixels->rgb[at + 1] | pixels->rgb[at + 2]) != 0;
    }
    lua_pushinteger(lua, lit);
    return 1;
}

/* ---- imu */

static void add_imu(device_t *device, const char *name, const spec_t *spec) {
    imu_add(device, name, spec->noise);
}

static attitude_t read_attitude(lua_State *lua) {
    scenario_t *scenario = scenario_of(lua);
    const imu_motion_t *motion = &((const imu_t *)part_to_read(lua, PART_IMU))->motion;
    if (scenario->world->now_us < motion->start_us + motion->duration_us) {
        conditions_note_poll(scenario);
    }
    return imu_attitude_at(motion, scenario->world->now_us);
}

static int imu_pitch(lua_State *lua) {
    lua_pushnumber(lua, read_attitude(lua).pitch_deg);
    return 1;
}

static int imu_roll(lua_State *lua) {
    lua_pushnumber(lua, read_attitude(lua).roll_deg);
    return 1;
}

static int turn(lua_State *lua) {
    imu_t *imu = part_to_change(lua, PART_IMU);
    if (imu == NULL) {
        return 0;
    }
    arg_options(lua, 2, "turn", NAMES("pitch", "roll", "over"), 0);
    attitude_t to = {field_number(lua, 2, "pitch", -180, 180, imu->motion.to.pitch_deg),
                     field_number(lua, 2, "roll", -360, 360, imu->motion.to.roll_deg)};
    imu_turn(imu, to, field_duration(lua, 2, "over", 0));
    return 0;
}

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

static const struct {
    const char *name;
    const char *const *keys;
    void (*add)(device_t *device, const char *name, const spec_t *spec);
    const luaL_Reg *fields, *methods;
    size_t state_offset;
} PART_TYPES[PART_KIND_COUNT] = {
    [PART_BUTTON] = {"button", NAMES("pin", "active"), add_button,
                     FUNCTIONS({"pressed", button_pressed}),
                     FUNCTIONS({"click", click}, {"press", press}, {"release", release}),
                     offsetof(button_t, pressed)},
    [PART_LED] = {"led", NAMES("pin"), add_led, FUNCTIONS({"on", led_on}), NO_FUNCTIONS,
                  offsetof(led_t, on)},
    [PART_ANALOG] = {"analog", NAMES("pin", "value", "noise"), add_analog,
                     FUNCTIONS({"value", analog_value}), FUNCTIONS({"set", set_analog}),
                     offsetof(analog_t, value)},
    [PART_PIXELS] = {"pixels", NAMES("pin", "count"), add_pixels,
                     FUNCTIONS({"count", pixel_count}, {"lit", pixels_lit}),
                     FUNCTIONS({"color", pixel_color}, {"rgb", pixel_rgb}), 0},
    [PART_SPEAKER] = {"speaker", NAMES("pin"), add_speaker, FUNCTIONS({"hz", speaker_hz}),
                      NO_FUNCTIONS, offsetof(speaker_t, hz)},
    [PART_IMU] = {"imu", NAMES("noise"), add_imu,
                  FUNCTIONS({"pitch", imu_pitch}, {"roll", imu_roll}), FUNCTIONS({"turn", turn}),
                  offsetof(imu_t, motion)},
    [PART_FACES] = {"faces", (const char *const[]){NULL}, add_faces,
                    FUNCTIONS({"all", shared_color}, {"removed", faces_removed}),
                    FUNCTIONS({"color", face_color}, {"value", face_value},
                              {"neighbour", face_neighbour}, {"remove", remove_tile},
                              {"put_back", put_back}, {"check_room", check_room}),
                    0},
};

static int describe_part(lua_State *lua) {
    part_kind_t kind = (part_kind_t)lua_tointeger(lua, lua_upvalueindex(1));
    const char *name = PART_TYPES[kind].name;
    const char *const *keys = PART_TYPES[kind].keys;
    arg_options(lua, 1, name, keys, 0);
    for (const char *const *key = NAMES("pin", "count"); *key != NULL; key++) {
        if (g_strv_contains(keys, *key)) {
            require_field(lua, 1, *key, name);
        }
    }
    spec_t spec = {
        .kind = kind,
        .pin = (uint8_t)field_integer(lua, 1, "pin", 0, HAL_PIN_COUNT - 1, NO_PIN),
        .count = (uint16_t)field_integer(lua, 1, "count", 1, UINT16_MAX, 0),
        .noise = (uint16_t)field_integer(lua, 1, "noise", 0, 2000,
                                         kind == PART_IMU ? DEFAULT_IMU_NOISE_MG : 0),
        .value = (uint16_t)field_integer(lua, 1, "value", 0, HAL_ADC_MAX, 0),
        .active_high = field_choice(lua, 1, "active", NAMES("low", "high"), 0),
    };
    *(spec_t *)lua_newuserdatauv(lua, sizeof spec, 0) = spec;
    luaL_setmetatable(lua, SPEC_TYPE);
    return 1;
}

bool parts_is_spec(lua_State *lua, int index) {
    return luaL_testudata(lua, index, SPEC_TYPE) != NULL;
}

void parts_add(lua_State *lua, int spec, device_t *device, const char *name) {
    const spec_t *wanted = lua_touserdata(lua, spec);
    for (const part_t *part = device->parts; part != NULL; part = part->next) {
        if (part->pin == wanted->pin && (part->pin != NO_PIN || part->kind == wanted->kind)) {
            raise_mistake(lua, "the parts '%s' and '%s' %s", part->name, name,
                          part->pin == NO_PIN ? "are of a kind that a device has once"
                                              : "are on the same pin");
        }
    }
    PART_TYPES[wanted->kind].add(device, name, wanted);
}

bool parts_is_pin_name(const char *name) {
    return g_str_has_prefix(name, "pin") &&
           g_ascii_string_to_unsigned(name + 3, 10, 0, HAL_PIN_COUNT - 1, NULL, NULL);
}

void parts_push(lua_State *lua, part_t *part) {
    *(part_t **)lua_newuserdatauv(lua, sizeof(part_t *), 0) = part;
    luaL_setmetatable(lua, PART_TYPE);
}

void parts_append_state(const part_t *part, GString *out) {
    if (part->kind == PART_PIXELS) {
        const pixels_t *pixels = (const pixels_t *)part;
        narrate_part_state(PART_PIXELS, pixels->rgb, pixels->count * 3U, out);
    } else if (part->kind == PART_FACES) {
        narrate_part_state(PART_FACES, tile_look((const tile_t *)part), 0, out);
    } else {
        narrate_part_state(part->kind, (const char *)part + PART_TYPES[part->kind].state_offset, 0,
                           out);
    }
}

static int index_part(lua_State *lua) {
    const part_t *part = *(part_t **)lua_touserdata(lua, 1);
    if (part->kind == PART_PIXELS && lua_type(lua, 2) == LUA_TNUMBER) {
        return pixel_color(lua);
    }
    return index_by_tables(lua, "field of a part", PART_TYPES[part->kind].fields,
                           PART_TYPES[part->kind].methods);
}

void parts_open(lua_State *lua) {
    define_type(lua, SPEC_TYPE, NO_FUNCTIONS);
    define_type(lua, PART_TYPE, FUNCTIONS({"__index", index_part}, {"__len", pixel_count}));
    for (part_kind_t kind = PART_BUTTON; kind < PART_KIND_COUNT; kind++) {
        lua_pushinteger(lua, kind);
        lua_pushcclosure(lua, describe_part, 1);
        lua_setglobal(lua, PART_TYPES[kind].name);
    }
}
