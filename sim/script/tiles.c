/* tiles{}: a field of tiles on the table's grid. */
#include "actors.h"
#include "args.h"

#include "links/tile.h"

#define FARTHEST_CELL 1000000
#define FIELD_GAP_PITCHES 2
#define OWN_KEYS "count", "layout", "cells", "cell", "name", "shuffled"

typedef enum {
    LAYOUT_CLUSTER,
    LAYOUT_LINE,
    LAYOUT_RING,
    LAYOUT_BLOB,
} layout_t;

static cell_t arg_cell(lua_State *lua, int index, const char *what) {
    double pair[2];
    arg_pair(lua, index, what, FARTHEST_CELL, pair);
    cell_t cell = {(int32_t)pair[0], (int32_t)pair[1]};
    if (cell.q != pair[0] || cell.r != pair[1]) {
        raise_mistake(lua, "%s is two whole numbers, as in { 2, -1 }", what);
    }
    return cell;
}

/* Round a hexagon whose opposite sides are equal. */
static void lay_ring(cell_t *cells, uint32_t count) {
    cell_t cell = {0, 0};
    for (int side = 0; side < TILE_FACES; side++) {
        for (uint32_t left = (count / 2 + 2 - (uint32_t)side % 3) / 3; left > 0; left--) {
            *cells++ = cell;
            cell = cell_beside(cell, side);
        }
    }
}

/* Each tile takes a free cell beside those before it. */
static void lay_blob(cell_t *cells, uint32_t count, uint64_t key) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GArray) rim = g_array_new(FALSE, FALSE, sizeof(cell_t));
    g_array_append_val(rim, ((cell_t){0, 0}));
    g_hash_table_add(seen, g_new0(gint64, 1));
    for (uint32_t i = 0; i < count; i++) {
        guint chosen = (guint)draw_between(draw(key, i), 0, rim->len - 1);
        cells[i] = g_array_index(rim, cell_t, chosen);
        g_array_remove_index_fast(rim, chosen);
        for (int side = 0; side < TILE_FACES; side++) {
            cell_t next = cell_beside(cells[i], side);
            gint64 next_key = cell_key(next);
            g_array_append_vals(
                rim, &next, g_hash_table_add(seen, g_memdup2(&next_key, sizeof next_key)) ? 1 : 0);
        }
    }
}

static uint64_t layout_key(const world_t *world) {
    return draw_key(world->seed, DRAW_LAYOUT, world->devices->len);
}

static void lay_out(lua_State *lua, cell_t *cells, uint32_t count) {
    layout_t layout =
        (layout_t)field_choice(lua, 1, "layout", NAMES("cluster", "line", "ring", "blob"), 0);
    if (layout == LAYOUT_RING && (count < TILE_FACES || count % 2 != 0)) {
        raise_mistake(lua, "a ring takes an even number of tiles, from 6 up");
    }
    for (uint32_t i = 0; i < count; i++) {
        cells[i] = layout == LAYOUT_LINE ? (cell_t){(int32_t)i, 0} : cell_of_spiral(i);
    }
    if (layout == LAYOUT_RING) {
        lay_ring(cells, count);
    } else if (layout == LAYOUT_BLOB) {
        lay_blob(cells, count, layout_key(scenario_of(lua)->world));
    }
}

/* In half pitches, which tells how far right a cell lies. */
static int32_t across(cell_t cell) {
    return 2 * cell.q + cell.r;
}

/* The tile that lies farthest to the right, or NULL. */
static const device_t *find_rightmost(const world_t *world) {
    const device_t *rightmost = NULL;
    for (guint i = 0; i < world->devices->len; i++) {
        const device_t *device = world_device(world, i);
        if (device->tile != NULL && !tile_is_removed(device->tile) &&
            (rightmost == NULL || device->place.x_m > rightmost->place.x_m)) {
            rightmost = device;
        }
    }
    return rightmost;
}

/* A field that is given no place lies apart from those before it. */
static cell_t read_origin(lua_State *lua, const cell_t *cells, uint32_t count) {
    const device_t *rightmost = find_rightmost(scenario_of(lua)->world);
    if (push_field(lua, 1, "cell")) {
        return arg_cell(lua, -1, "cell");
    }
    if (rightmost == NULL || push_field(lua, 1, "cells")) {
        return (cell_t){0, 0};
    }
    int32_t leftmost = 0;
    for (uint32_t i = 0; i < count; i++) {
        leftmost = MIN(leftmost, across(cells[i]));
    }
    return (cell_t){(across(cell_nearest(rightmost->place)) - leftmost + 1) / 2 + FIELD_GAP_PITCHES,
                    0};
}

/* Lua owns the array. */
static cell_t *read_cells(lua_State *lua, uint32_t *count) {
    bool is_listed = push_field(lua, 1, "cells");
    int list = lua_gettop(lua);
    if (is_listed == push_field(lua, 1, "count") || (is_listed && push_field(lua, 1, "layout"))) {
        raise_mistake(lua, "tiles takes either 'count', with a 'layout' if you like, or 'cells'");
    }
    *count = (uint32_t)(is_listed ? arg_list(lua, list, "cells")
                                  : field_integer(lua, 1, "count", 1, MOST_TILES, 0));
    cell_t *cells = lua_newuserdatauv(lua, *count * sizeof *cells, 0);
    for (uint32_t i = 0; is_listed && i < *count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, list, i + 1);
        cells[i] = arg_cell(lua, -1, "a cell");
    }
    if (!is_listed) {
        lay_out(lua, cells, *count);
    }
    cell_t origin = read_origin(lua, cells, *count);
    for (uint32_t i = 0; i < *count; i++) {
        cells[i] = (cell_t){cells[i].q + origin.q, cells[i].r + origin.r};
    }
    return cells;
}

static void check_free(lua_State *lua, const cell_t *cells, uint32_t count) {
    const world_t *world = scenario_of(lua)->world;
    lua_newtable(lua);
    for (guint i = 0; i < world->devices->len + count; i++) {
        const device_t *device = i < world->devices->len ? world_device(world, i) : NULL;
        if (device != NULL && (device->tile == NULL || tile_is_removed(device->tile))) {
            continue;
        }
        cell_t cell = device != NULL ? cell_nearest(device->place) : cells[i - world->devices->len];
        if (lua_rawgeti(lua, -1, cell_key(cell)) != LUA_TNIL && device == NULL) {
            raise_mistake(lua, "the cell { %d, %d } has a tile already", cell.q, cell.r);
        }
        lua_pop(lua, 1);
        lua_pushboolean(lua, true);
        lua_rawseti(lua, -2, cell_key(cell));
    }
    lua_pop(lua, 1);
}

static void set_place(lua_State *lua, place_t place) {
    push_pair(lua, place.x_m, place.y_m);
    lua_setfield(lua, -2, "at");
}

/* Goes on from `number` to the first that no device has. */
static void set_name(lua_State *lua, const char *stem, int *number) {
    while (g_hash_table_contains(scenario_of(lua)->actors_by_name,
                                 lua_pushfstring(lua, "%s%d", stem, ++*number))) {
        lua_pop(lua, 1);
    }
    lua_setfield(lua, -2, "name");
}

static int add_tiles(lua_State *lua) {
    require_player(lua);
    arg_options(lua, 1, "tiles",
                NAMES(OWN_KEYS, "kind", "firmware", "like", "blinklib", "include", "defines",
                      "loop_time", "boot_time", "drift", "heading", "powered"),
                0);
    uint32_t count = 0;
    const cell_t *cells = read_cells(lua, &count);
    check_free(lua, cells, count);
    const char *stem = field_name(lua, 1, "name", "tile");
    bool is_shuffled = field_flag(lua, 1, "shuffled", false);
    uint64_t key = ~layout_key(scenario_of(lua)->world);
    lua_newtable(lua);
    int options = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
        if (!g_strv_contains(NAMES(OWN_KEYS), lua_tostring(lua, -2))) {
            lua_pushvalue(lua, -1);
            lua_setfield(lua, options, lua_tostring(lua, -3));
        }
    }
    if (!push_field(lua, 1, "kind") && !push_field(lua, 1, "like")) {
        lua_pushliteral(lua, "tile");
        lua_setfield(lua, options, "kind");
    }
    lua_createtable(lua, (int)count, 0);
    for (int i = 0, number = 0; i < (int)count; i++) {
        lua_pushcfunction(lua, devices_add);
        lua_pushvalue(lua, options);
        set_name(lua, stem, &number);
        set_place(lua, cell_place(cells[i]));
        if (is_shuffled) {
            lua_pushinteger(
                lua, 60 * (lua_Integer)draw_between(draw(key, (uint64_t)i), 0, TILE_FACES - 1));
            lua_setfield(lua, -2, "heading");
        }
        lua_call(lua, 1, 1);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

/* Leaves a table for tiles{} on the stack, above that function. */
static void begin_one_tile(lua_State *lua, cell_t cell) {
    lua_pushcfunction(lua, add_tiles);
    lua_newtable(lua);
    lua_pushinteger(lua, 1);
    lua_setfield(lua, -2, "count");
    push_pair(lua, cell.q, cell.r);
    lua_setfield(lua, -2, "cell");
}

int tiles_add_like(lua_State *lua) {
    const actor_t *actor = actor_of(scenario_of(lua), (uint32_t)lua_tointeger(lua, 1));
    begin_one_tile(lua, cell_nearest((place_t){lua_tonumber(lua, 2), lua_tonumber(lua, 3), 0}));
    lua_rawgeti(lua, LUA_REGISTRYINDEX, actor->object);
    lua_setfield(lua, -2, "like");
    lua_call(lua, 1, 0);
    return 0;
}

int tiles_add_for_sketch(lua_State *lua) {
    const scenario_t *scenario = scenario_of(lua);
    const scenario_options_t *options = &scenario->options;
    begin_one_tile(lua, (cell_t){0, 0});
    lua_pushinteger(lua, options->count);
    lua_setfield(lua, -2, "count");
    lua_pushstring(lua, options->path);
    lua_setfield(lua, -2, "firmware");
    lua_pushstring(lua, options->blinklib);
    lua_setfield(lua, -2, "blinklib");
    lua_call(lua, 1, 0);
    if (options->has_relay) {
        /* There it touches that one tile and no other. */
        begin_one_tile(lua, cell_beside(cell_nearest(find_rightmost(scenario->world)->place), 0));
        lua_pushliteral(lua, "relay");
        lua_setfield(lua, -2, "kind");
        lua_pushliteral(lua, "relay");
        lua_setfield(lua, -2, "name");
        lua_pushstring(lua, options->blinklib);
        lua_setfield(lua, -2, "blinklib");
        lua_call(lua, 1, 0);
    }
    return 0;
}

void tiles_open(lua_State *lua) {
    lua_register(lua, "tiles", add_tiles);
}
