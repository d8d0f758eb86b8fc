/* The parts that firmware drives, and a scenario reads. */
#include "conditions.h"
#include "part_types.h"

#include "parts/led.h"
#include "parts/pixels.h"
#include "parts/servo.h"
#include "parts/speaker.h"
#include "parts/speech.h"

/* ---- led, speaker, servo, speech */

static void add_led(device_t *device, const char *name, const spec_t *spec) {
    led_add(device, name, spec->pin);
}

static int led_on(lua_State *lua) {
    lua_pushboolean(lua, ((const led_t *)part_to_read(lua, PART_LED))->on);
    return 1;
}

static int led_level(lua_State *lua) {
    lua_pushinteger(lua, ((const led_t *)part_to_read(lua, PART_LED))->level);
    return 1;
}

static void add_speaker(device_t *device, const char *name, const spec_t *spec) {
    speaker_add(device, name, spec->pin);
}

static int speaker_hz(lua_State *lua) {
    lua_pushinteger(lua, ((const speaker_t *)part_to_read(lua, PART_SPEAKER))->hz);
    return 1;
}

static void add_servo(device_t *device, const char *name, const spec_t *spec) {
    servo_add(device, name, spec->pin);
}

static int servo_angle(lua_State *lua) {
    lua_pushinteger(lua, ((const servo_t *)part_to_read(lua, PART_SERVO))->degrees);
    return 1;
}

static void add_speech(device_t *device, const char *name, const spec_t *spec) {
    (void)spec;
    speech_add(device, name);
}

static int speech_caption(lua_State *lua) {
    lua_pushstring(lua, ((const speech_t *)part_to_read(lua, PART_SPEECH))->words);
    return 1;
}

static int speech_count(lua_State *lua) {
    lua_pushinteger(lua, ((const speech_t *)part_to_read(lua, PART_SPEECH))->count);
    return 1;
}

/* ---- pixels */

static void add_pixels(device_t *device, const char *name, const spec_t *spec) {
    pixels_add(device, name, spec->pin, (uint16_t)spec->number);
}

static const uint8_t *arg_pixel(lua_State *lua) {
    const pixels_t *pixels = part_to_read(lua, PART_PIXELS);
    return pixels->rgb + 3 * (arg_integer(lua, 2, "the pixel's number", 1, pixels->count) - 1);
}

int pixel_color(lua_State *lua) {
    return push_color(lua, arg_pixel(lua));
}

static int pixel_rgb(lua_State *lua) {
    const uint8_t *rgb = arg_pixel(lua);
    for (int i = 0; i < 3; i++) {
        lua_pushinteger(lua, rgb[i]);
    }
    return 3;
}

int pixel_count(lua_State *lua) {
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

static void read_pixels(lua_State *lua, spec_t *spec) {
    require_field(lua, 1, "count", "pixels");
    spec->number = (uint32_t)field_integer(lua, 1, "count", 1, UINT16_MAX, 0);
}

/* ---- oled, lcd, terminal */

static void read_oled(lua_State *lua, spec_t *spec) {
    uint8_t width = (uint8_t)field_integer(lua, 1, "width", 16, 128, 128);
    int64_t height = field_integer(lua, 1, "height", 8, 128, 32);
    if (height % 8 != 0) {
        raise_mistake(lua, "an OLED's height is a multiple of 8");
    }
    spec->display = display_oled(width, (uint8_t)height);
    spec->number = display_row_us(
        spec->display, (uint32_t)field_integer(lua, 1, "khz", 1, 100000, DISPLAY_USUAL_KHZ));
}

static void read_lcd(lua_State *lua, spec_t *spec) {
    uint8_t columns = (uint8_t)field_integer(lua, 1, "columns", 1, 40, 16);
    spec->display = display_lcd(columns, (uint8_t)field_integer(lua, 1, "rows", 1, 4, 2));
    spec->number = display_row_us(spec->display, DISPLAY_USUAL_KHZ);
}

static void read_terminal(lua_State *lua, spec_t *spec) {
    spec->display =
        (display_desc_t){DISPLAY_TERMINAL, (uint8_t)field_integer(lua, 1, "columns", 1, 200, 80),
                         (uint8_t)field_integer(lua, 1, "rows", 1, 100, 24), 0};
}

static void add_display(device_t *device, const char *name, const spec_t *spec) {
    display_add(device, name, spec->display, spec->number);
}

static int push_scratch(lua_State *lua) {
    lua_pushstring(lua, scenario_of(lua)->scratch->str);
    return 1;
}

static int display_row(lua_State *lua) {
    const display_t *display = part_to_read(lua, PART_DISPLAY);
    uint32_t row = (uint32_t)arg_integer(lua, 2, "the row", 1, display->desc.rows) - 1;
    display_append_row(display->state, row, g_string_truncate(scenario_of(lua)->scratch, 0));
    return push_scratch(lua);
}

static int display_text(lua_State *lua) {
    const display_t *display = part_to_read(lua, PART_DISPLAY);
    GString *text = g_string_truncate(scenario_of(lua)->scratch, 0);
    for (uint32_t row = 0; row < display->desc.rows; row++) {
        display_append_row(display->state, row, g_string_append(text, row > 0 ? "\n" : ""));
    }
    return push_scratch(lua);
}

static int display_pixel(lua_State *lua) {
    const display_t *display = part_to_read(lua, PART_DISPLAY);
    if (display->desc.width == 0) {
        raise_mistake(lua, "only an OLED, or an LCD that a sketch has drawn on, has pixels");
    }
    int64_t x = arg_integer(lua, 2, "x", 0, display->desc.width - 1);
    uint32_t y = (uint32_t)arg_integer(lua, 3, "y", 0, 8 * display->desc.rows - 1);
    const uint8_t *row = display->state + display_row_offset(display->desc, y / 8);
    lua_pushboolean(lua, row[0] == DISPLAY_BITS && (row[1 + x] >> y % 8 & 1) != 0);
    return 1;
}

static display_t *terminal_to_use(lua_State *lua) {
    display_t *display = part_to_change(lua, PART_DISPLAY);
    if (display != NULL && display->desc.look != DISPLAY_TERMINAL) {
        raise_mistake(lua, "only a terminal has keys");
    }
    return display;
}

static int type_text(lua_State *lua) {
    display_t *terminal = terminal_to_use(lua);
    const char *text = arg_text(lua, 2, "the text");
    if (terminal != NULL && terminal->key_count + lua_rawlen(lua, 2) > DISPLAY_MOST_KEYS) {
        raise_mistake(lua, "at most %u keys can wait at a terminal; let time pass",
                      DISPLAY_MOST_KEYS);
    }
    for (; terminal != NULL && *text != '\0'; text++) {
        display_press_key(terminal, (uint8_t)*text);
    }
    return 0;
}

static int press_arrow(lua_State *lua) {
    display_t *terminal = terminal_to_use(lua);
    int arrow = arg_choice(lua, 2, "arrow", NAMES("up", "down", "left", "right"));
    if (terminal != NULL) {
        display_press_key(terminal, (uint8_t)(HAL_KEY_UP + (unsigned)arrow));
    }
    return 0;
}

#define DISPLAY_FUNCTIONS                                                                          \
    add_display, FUNCTIONS({"text", display_text}),                                                \
        FUNCTIONS({"row", display_row}, {"pixel", display_pixel}, {"type", type_text},             \
                  {"arrow", press_arrow})

/* ---- screen */

static void read_screen(lua_State *lua, spec_t *spec) {
    spec->screen = (screen_desc_t){(uint16_t)field_integer(lua, 1, "width", 16, 4096, 320),
                                   (uint16_t)field_integer(lua, 1, "height", 16, 4096, 240)};
}

static void add_screen(device_t *device, const char *name, const spec_t *spec) {
    screen_add(device, name, spec->screen);
}

static int screen_text(lua_State *lua) {
    const screen_t *screen = part_to_read(lua, PART_SCREEN);
    screen_append_texts(screen->shown.bytes, screen->shown.size, "\n",
                        g_string_truncate(scenario_of(lua)->scratch, 0));
    return push_scratch(lua);
}

static int screen_frames(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)((const screen_t *)part_to_read(lua, PART_SCREEN))->frames);
    conditions_note_poll(scenario_of(lua));
    return 1;
}

/* A list of { sprite, x, y }. */
static int screen_sprites(lua_State *lua) {
    const screen_t *screen = part_to_read(lua, PART_SCREEN);
    hal_shape_t shape;
    lua_newtable(lua);
    for (uint32_t offset = 0;
         screen_next_shape(screen->shown.bytes, screen->shown.size, &offset, &shape);) {
        if (shape.sprite != 0) {
            lua_createtable(lua, 0, 3);
            lua_pushinteger(lua, shape.sprite);
            lua_setfield(lua, -2, "sprite");
            lua_pushinteger(lua, shape.x);
            lua_setfield(lua, -2, "x");
            lua_pushinteger(lua, shape.y);
            lua_setfield(lua, -2, "y");
            lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
        }
    }
    return 1;
}

const part_type_t OUTPUT_PARTS[] = {
    {"led", PART_LED, NAMES("pin"), NULL, add_led, FUNCTIONS({"on", led_on}, {"level", led_level}),
     NO_FUNCTIONS},
    {"pixels", PART_PIXELS, NAMES("pin", "count"), read_pixels, add_pixels,
     FUNCTIONS({"count", pixel_count}, {"lit", pixels_lit}),
     FUNCTIONS({"color", pixel_color}, {"rgb", pixel_rgb})},
    {"speaker", PART_SPEAKER, NAMES("pin"), NULL, add_speaker, FUNCTIONS({"hz", speaker_hz}),
     NO_FUNCTIONS},
    {"servo", PART_SERVO, NAMES("pin"), NULL, add_servo, FUNCTIONS({"angle", servo_angle}),
     NO_FUNCTIONS},
    {"speech", PART_SPEECH, NAMES(NULL), NULL, add_speech,
     FUNCTIONS({"caption", speech_caption}, {"count", speech_count}), NO_FUNCTIONS},
    {"oled", PART_DISPLAY, NAMES("width", "height", "khz"), read_oled, DISPLAY_FUNCTIONS},
    {"lcd", PART_DISPLAY, NAMES("columns", "rows"), read_lcd, DISPLAY_FUNCTIONS},
    {"terminal", PART_DISPLAY, NAMES("columns", "rows"), read_terminal, DISPLAY_FUNCTIONS},
    {"screen", PART_SCREEN, NAMES("width", "height"), read_screen, add_screen,
     FUNCTIONS({"text", screen_text}, {"frames", screen_frames}, {"sprites", screen_sprites}),
     NO_FUNCTIONS},
    {0},
};
