/* draw.rect{} and its like, and a kind's look. Each shape is checked where it is written. */
#include "actors.h"
#include "args.h"

#include "base/nearest.h"

#include <stdlib.h>
#include <string.h>

#define SHAPE_TYPE "shape"
#define USUAL_LASTING_US 300000U
#define COORDINATE_LIMIT 10000.0
#define COMMON_KEYS "at", "when", "after", "lasting"
#define PAINTED_KEYS COMMON_KEYS, "color", "outline", "outline_width"

enum {
    DEEPEST = 16,
    MOST_SHAPES = 20000,
    MOST_POINTS = 256,
};

typedef struct {
    shape_t shape;
    uint32_t depth, total;
} checked_shape_t;

static const struct {
    const char *name;
    const char *const *keys, *const *needed;
} SHAPE_TYPES[] = {
    [SHAPE_GROUP] = {"group",
                     NAMES(COMMON_KEYS, "angle", "scale", "pitch", "roll", "x", "y", "turn"),
                     NAMES(NULL)},
    [SHAPE_RECT] = {"rect", NAMES(PAINTED_KEYS, "size", "radius", "key", "grip", "x", "y"),
                    NAMES("size")},
    [SHAPE_CIRCLE] = {"circle", NAMES(PAINTED_KEYS, "radius", "key", "grip"), NAMES("radius")},
    [SHAPE_LINE] = {"line", NAMES(COMMON_KEYS, "to", "width", "end_width", "color"), NAMES("to")},
    [SHAPE_POLYGON] = {"polygon", NAMES(PAINTED_KEYS, "points"), NAMES("points")},
    [SHAPE_GLOW] = {"glow", NAMES(COMMON_KEYS, "radius", "color"), NAMES("radius")},
    [SHAPE_TEXT] = {"text", NAMES(COMMON_KEYS, "text", "height", "color", "align", "bold"),
                    NAMES("text")},
    [SHAPE_PIXEL] = {"pixel", NAMES(COMMON_KEYS, "part", "number", "radius"),
                     NAMES("part", "radius")},
    [SHAPE_BAR] = {"bar", NAMES(COMMON_KEYS, "size", "radius", "color", "probe", "full"),
                   NAMES("size", "probe", "full")},
    [SHAPE_DISPLAY] = {"display", NAMES(COMMON_KEYS, "part", "size"), NAMES("part", "size")},
    [SHAPE_CONFETTI] = {"confetti", NAMES(COMMON_KEYS, "size"), NAMES("size")},
};

static point_t arg_point(lua_State *lua, int index, const char *what) {
    double pair[2];
    arg_pair(lua, index, what, COORDINATE_LIMIT, pair);
    return (point_t){(float)pair[0], (float)pair[1]};
}

static point_t field_point(lua_State *lua, int table, const char *key, point_t absent) {
    if (push_field(lua, table, key)) {
        absent = arg_point(lua, -1, key);
        lua_pop(lua, 1);
    }
    return absent;
}

static float field_length(lua_State *lua, const char *key, float absent) {
    return (float)field_number(lua, 1, key, 0, COORDINATE_LIMIT, (double)absent);
}

static color_t field_color(lua_State *lua, const char *key, color_t absent) {
    const char *text = field_name(lua, 1, key, NULL);
    if (text == NULL) {
        return absent;
    }
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[0] != '#' || text[1 + digits] != '\0' || (digits != 6 && digits != 8)) {
        raise_mistake(lua, "%s must be \"#rrggbb\" or \"#rrggbbaa\", not \"%s\"", key, text);
    }
    unsigned long rgba = strtoul(text + 1, NULL, 16);
    rgba = digits == 6 ? rgba << 8 | 0xFF : rgba;
    return (color_t){(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8),
                     (uint8_t)rgba};
}

/* Letters, digits and these. The rest belong to the windows themselves. */
static const char *field_key(lua_State *lua, int table) {
    const char *key = field_name(lua, table, "key", NULL);
    if (key == NULL) {
        return NULL;
    }
    if (strlen(key) == 1 && g_ascii_isalnum(*key)) {
        return world_intern(scenario_of(lua)->world, (const char[]){g_ascii_toupper(*key), '\0'});
    }
    static const char *const NAMED[] = {"Up", "Down", "Left", "Right", "Return", NULL};
    for (const char *const *named = NAMED; *named != NULL; named++) {
        if (g_ascii_strcasecmp(key, *named) == 0) {
            return *named;
        }
    }
    raise_mistake(lua, "a key is a letter, a digit, Up, Down, Left, Right or Return; not '%s'",
                  key);
}

static void read_guards(lua_State *lua, shape_t *shape) {
    if (!push_field(lua, 1, "when")) {
        return;
    }
    arg_type(lua, -1, LUA_TTABLE, "when");
    shape->guard_count = (uint32_t)stable_order_push_keys(lua, -1);
    shape_guard_t *guards =
        world_alloc(scenario_of(lua)->world, shape->guard_count * sizeof *guards);
    shape->guards = guards;
    for (uint32_t i = 0; i < shape->guard_count; i++, lua_pop(lua, 2)) {
        lua_rawgeti(lua, -1, i + 1);
        const char *name = arg_name(lua, -1, "a name in 'when'");
        double range[2];
        if (lua_getfield(lua, -3, name) == LUA_TTABLE) {
            arg_pair(lua, -1, name, INT32_MAX, range);
        } else {
            range[0] = range[1] = arg_number(lua, -1, name, INT32_MIN, INT32_MAX);
        }
        guards[i] = (shape_guard_t){name, (int32_t)range[0], (int32_t)range[1]};
    }
    lua_pop(lua, 2);
}

static void read_points(lua_State *lua, shape_t *shape) {
    if (!push_field(lua, 1, "points")) {
        return;
    }
    lua_Integer count = arg_list(lua, -1, "points");
    if (count < 3 || count > MOST_POINTS) {
        raise_mistake(lua, "a polygon has 3 to %d points", MOST_POINTS);
    }
    point_t *points = world_alloc(scenario_of(lua)->world, (size_t)count * sizeof *points);
    for (lua_Integer i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i + 1);
        points[i] = arg_point(lua, -1, "a point");
    }
    shape->points = points;
    shape->point_count = (uint32_t)count;
    lua_pop(lua, 1);
}

static void read_children(lua_State *lua, int table, checked_shape_t *group) {
    size_t count = lua_rawlen(lua, table);
    shape_t *children =
        world_alloc(scenario_of(lua)->world, MIN(count, MOST_SHAPES) * sizeof *children);
    for (size_t i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, table, (lua_Integer)i + 1);
        const checked_shape_t *child = luaL_testudata(lua, -1, SHAPE_TYPE);
        if (child == NULL) {
            raise_mistake(lua, "item %zu of a drawing must be made by draw.rect {} or the like",
                          i + 1);
        }
        group->depth = MAX(group->depth, child->depth + 1);
        group->total += child->total + 1;
        if (group->depth > DEEPEST || group->total > MOST_SHAPES) {
            raise_mistake(lua, "a drawing has at most %d shapes, in groups %d deep", MOST_SHAPES,
                          DEEPEST);
        }
        children[i] = child->shape;
    }
    group->shape.children = children;
    group->shape.child_count = (uint32_t)count;
}

static void read_source(lua_State *lua, shape_t *shape) {
    for (const char *const *key = NAMES("part", "probe", "pitch", "roll"); *key != NULL; key++) {
        shape->source = field_name(lua, 1, *key, shape->source);
    }
    if (shape->kind == SHAPE_GROUP) {
        shape->number = field_name(lua, 1, "roll", NULL) != NULL;
    } else {
        shape->number = (int32_t)field_integer(lua, 1, shape->kind == SHAPE_BAR ? "full" : "number",
                                               1, INT32_MAX, 1);
    }
}

static int make_shape(lua_State *lua) {
    shape_kind_t kind = (shape_kind_t)lua_tointeger(lua, lua_upvalueindex(1));
    arg_options(lua, 1, SHAPE_TYPES[kind].name, SHAPE_TYPES[kind].keys,
                kind == SHAPE_GROUP ? LUA_MAXINTEGER : 0);
    for (const char *const *key = SHAPE_TYPES[kind].needed; *key != NULL; key++) {
        require_field(lua, 1, *key, SHAPE_TYPES[kind].name);
    }
    const color_t none = {0};
    const color_t light = {230, 233, 240, 255};
    bool may_be_hollow = kind == SHAPE_RECT || kind == SHAPE_CIRCLE || kind == SHAPE_POLYGON;
    float width = field_length(lua, "width", 1);
    checked_shape_t checked = {
        .shape = {
            .kind = kind,
            .at = field_point(lua, 1, "at", (point_t){0}),
            .extent = field_point(lua, 1, kind == SHAPE_LINE ? "to" : "size", (point_t){0}),
            .radius = kind == SHAPE_LINE ? width / 2 : field_length(lua, "radius", 0),
            .end_radius = field_length(lua, "end_width", width) / 2,
            .color = field_color(lua, "color", may_be_hollow ? none : light),
            .outline = field_color(lua, "outline", none),
            .outline_width = field_length(lua, "outline_width", 1),
            .angle_deg = (float)field_number(lua, 1, "angle", -360, 360, 0),
            .scale = (float)field_number(lua, 1, "scale", 0.01, 100, 1),
            .text = field_name(lua, 1, "text", NULL),
            .text_size = (float)field_number(lua, 1, "height", 4, 96, 13),
            .align = (align_t)field_choice(lua, 1, "align", NAMES("left", "center", "right"), 0),
            .bold = field_flag(lua, 1, "bold", false),
            .key = field_key(lua, 1),
            .grip = field_name(lua, 1, "grip", NULL),
            .across = field_name(lua, 1, "x", NULL),
            .down = field_name(lua, 1, "y", NULL),
            .turn = field_name(lua, 1, "turn", NULL),
            .after = field_name(lua, 1, "after", NULL),
            .lasting_us = (float)field_duration(lua, 1, "lasting", USUAL_LASTING_US),
        }};
    read_source(lua, &checked.shape);
    if (checked.shape.source != NULL || checked.shape.key != NULL || checked.shape.grip != NULL ||
        (kind == SHAPE_RECT && (checked.shape.across != NULL || checked.shape.down != NULL))) {
        checked.shape.where = places_where(lua, false);
    }
    read_guards(lua, &checked.shape);
    read_points(lua, &checked.shape);
    read_children(lua, 1, &checked);
    *(checked_shape_t *)lua_newuserdatauv(lua, sizeof checked, 0) = checked;
    luaL_setmetatable(lua, SHAPE_TYPE);
    return 1;
}

static shape_t field_drawing(lua_State *lua, int table, const char *key) {
    checked_shape_t group = {.shape = {.kind = SHAPE_GROUP, .scale = 1}};
    if (push_field(lua, table, key)) {
        arg_list(lua, -1, key);
        read_children(lua, lua_gettop(lua), &group);
        lua_pop(lua, 1);
    }
    return group.shape;
}

static void read_controls(lua_State *lua, int table, look_t *look) {
    if (!push_field(lua, table, "controls")) {
        return;
    }
    look->control_count = (uint32_t)arg_list(lua, -1, "controls");
    control_t *controls =
        world_alloc(scenario_of(lua)->world, look->control_count * sizeof *controls);
    look->controls = controls;
    for (uint32_t i = 0; i < look->control_count; i++, lua_pop(lua, 2)) {
        lua_rawgeti(lua, -1, i + 1);
        arg_options(lua, -1, "a control", NAMES("key", "label", "run", "release"), 0);
        require_field(lua, -1, "key", "a control");
        require_field(lua, -1, "label", "a control");
        controls[i] = (control_t){field_key(lua, -1), field_name(lua, -1, "label", NULL), false};
        if (push_field(lua, -1, "release")) {
            arg_type(lua, -1, LUA_TFUNCTION, "a control's release");
            controls[i].is_held = true;
            lua_pop(lua, 1);
        }
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (g_strcmp0(controls[earlier].key, controls[i].key) == 0) {
                raise_mistake(lua, "two controls have the key %s", controls[i].key);
            }
        }
        lua_getfield(lua, -1, "run");
        arg_type(lua, -1, LUA_TFUNCTION, "a control's run");
    }
    lua_pop(lua, 1);
}

void drawing_read_look(lua_State *lua, int table, look_t *look) {
    look->size = field_point(lua, table, "size", (point_t){440, 300});
    if (look->size.x < 1 || look->size.y < 1) {
        raise_mistake(lua, "a drawing's size must be at least { 1, 1 }");
    }
    look->hint = field_name(lua, table, "hint", NULL);
    look->drawing = field_drawing(lua, table, "drawing");
    look->icon = field_drawing(lua, table, "icon");
    read_controls(lua, table, look);
}

static void check_part(lua_State *lua, const shape_t *shape, const char *name,
                       const device_t *device) {
    nearest_t nearest = nearest_to(name);
    for (const part_t *part = device->parts; part != NULL; part = part->next) {
        if (strcmp(part->name, name) == 0) {
            return;
        }
        nearest_offer(&nearest, part->name);
    }
    /* Those appear when the firmware drives their pin. */
    if (!parts_is_pin_name(name)) {
        raise_mistake(
            lua, "the shape at %s names '%s', which is no part of %s%s", shape->where, name,
            device->name,
            nearest.best != NULL ? lua_pushfstring(lua, "; did you mean '%s'?", nearest.best) : "");
    }
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by DEEPEST
void drawing_check(lua_State *lua, const look_t *look, const shape_t *shape,
                   const device_t *device) {
    if (shape->source != NULL && shape->kind != SHAPE_BAR) {
        check_part(lua, shape, shape->source, device);
    }
    const char *const held[] = {shape->grip, shape->across, shape->down};
    for (size_t i = 0; i < (shape->kind == SHAPE_RECT ? G_N_ELEMENTS(held) : 1); i++) {
        if (held[i] != NULL) {
            check_part(lua, shape, held[i], device);
        }
    }
    if (shape->key != NULL && look_control_of_key(look, shape->key) == NULL &&
        !g_ascii_isdigit(*shape->key)) {
        raise_mistake(lua, "the shape at %s has the key %s, which no control has", shape->where,
                      shape->key);
    }
    for (uint32_t i = 0; i < shape->child_count; i++) {
        drawing_check(lua, look, &shape->children[i], device);
    }
}

static int index_draw(lua_State *lua) {
    const char *names[G_N_ELEMENTS(SHAPE_TYPES) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(SHAPE_TYPES); i++) {
        names[i] = SHAPE_TYPES[i].name;
    }
    lua_pushinteger(lua, arg_choice(lua, 2, "shape", names));
    lua_pushcclosure(lua, make_shape, 1);
    return 1;
}

void drawing_open(lua_State *lua) {
    define_type(lua, SHAPE_TYPE, NO_FUNCTIONS);
    define_global_object(lua, "draw", index_draw);
}
