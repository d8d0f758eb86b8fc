/* device{}: from a table, and the table of its kind, to a running device. */
#include "actors.h"
#include "args.h"
#include "placing.h"
#include "sketch_keys.h"

#include "base/duration.h"
#include "base/files.h"
#include "compile/sketch_board.h"
#include "links/tile.h"
#include "links/uart.h"

#include <glib/gstdio.h>
#include <string.h>

#define MILLIS_WRAP_US ((UINT64_C(1) << 32) * US_PER_MS)
#define MOST_FILE_BYTES ((size_t)64 * 1024 * 1024)
#define TILE_DRIFT_PPM 20000 /* its clock has no crystal */
#define RESONATOR_PPM 5000U
#define CRYSTAL_PPM 50U
#define MOST_LOOP_TIME_US (3600 * US_PER_S)

enum {
    OPTIONS = 1,
    KIND = 2, /* the kind's table, or an empty one */
    MOST_WORDS = 2000,
};

/* The device's own table wins over its kind's. */
static int holder_of(lua_State *lua, const char *key) {
    if (!push_field(lua, OPTIONS, key)) {
        return KIND;
    }
    lua_pop(lua, 1);
    return OPTIONS;
}

/* Pushes a table that keeps the strings alive, then the list. */
static const char **push_word_list(lua_State *lua, lua_Integer count) {
    if (count > MOST_WORDS) {
        raise_mistake(lua, "firmware takes at most %d files, folders or defines", MOST_WORDS);
    }
    lua_createtable(lua, (int)count, 0);
    const char **words = lua_newuserdatauv(lua, (size_t)(count + 1) * sizeof *words, 0);
    words[count] = NULL;
    return words;
}

static const char *const *read_paths_of(lua_State *lua, int holder, const char *key,
                                        const kind_t *kind) {
    if (!push_field(lua, holder, key)) {
        return push_word_list(lua, 0);
    }
    int value = lua_gettop(lua);
    const char *folder = holder == KIND && kind != NULL ? kind->folder : sources_folder(lua);
    lua_Integer count = lua_istable(lua, value) ? arg_list(lua, value, key) : 1;
    const char **paths = push_word_list(lua, count);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        if (lua_istable(lua, value)) {
            lua_rawgeti(lua, value, i);
        } else {
            lua_pushvalue(lua, value);
        }
        paths[i - 1] = sources_push_path(lua, folder, arg_text(lua, -1, key));
        lua_rawseti(lua, value + 1, i);
    }
    return paths;
}

static const char *const *read_paths(lua_State *lua, const char *key, const kind_t *kind) {
    return read_paths_of(lua, holder_of(lua, key), key, kind);
}

/* Pushes the kind's table of that name with the device's entries laid over it, then its keys. */
static lua_Integer push_merged(lua_State *lua, const char *key) {
    lua_newtable(lua);
    for (int holder = KIND; holder >= OPTIONS; holder--) {
        if (!push_field(lua, holder, key)) {
            continue;
        }
        arg_type(lua, -1, LUA_TTABLE, key);
        for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
            if (lua_type(lua, -2) != LUA_TSTRING) {
                raise_mistake(lua, "each of the %s needs a name, as in { name = ... }", key);
            }
            lua_setfield(lua, -4, lua_tostring(lua, -2));
        }
        lua_pop(lua, 1);
    }
    return stable_order_push_keys(lua, -1);
}

static const char *const *read_defines(lua_State *lua) {
    lua_Integer count = push_merged(lua, "defines");
    int keys = lua_gettop(lua);
    const char **defines = push_word_list(lua, count);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 3)) {
        lua_rawgeti(lua, keys, i);
        const char *name = lua_tostring(lua, -1);
        if (lua_getfield(lua, keys - 1, name) > LUA_TSTRING) {
            raise_mistake(lua, "the define %s must be a number, a string or a boolean", name);
        }
        const char *value = lua_isboolean(lua, -1)
                                ? lua_pushfstring(lua, "%d", lua_toboolean(lua, -1))
                                : sandbox_to_text(lua, -1, NULL);
        defines[i - 1] = lua_pushfstring(lua, "%s=%s", name, value);
        lua_rawseti(lua, keys + 1, i);
    }
    return defines;
}

/* NULL if none is named. */
static const board_t *named_board(lua_State *lua) {
    const char *names[BOARD_COUNT + 1] = {NULL};
    for (size_t i = 0; i < BOARD_COUNT; i++) {
        names[i] = BOARDS[i].name;
    }
    int number = field_choice(lua, holder_of(lua, "board"), "board", names, -1);
    return number >= 0 ? &BOARDS[number] : NULL;
}

static const board_t *read_board(lua_State *lua, const firmware_t *firmware) {
    const board_t *board = named_board(lua);
    library_t library = firmware->source.library;
    if (library == LIBRARY_NONE) {
        return board != NULL ? board : BOARDS;
    }
    const board_t *own = BOARDS;
    while (strcmp(own->name, board_of_library(library)) != 0) {
        own++;
    }
    if (board != own && holder_of(lua, "board") == OPTIONS) {
        raise_mistake(lua, "this sketch is built for the board %s, not %s", own->name, board->name);
    }
    return own;
}

static library_t read_library(lua_State *lua, const char *path) {
    int flavour =
        field_choice(lua, holder_of(lua, "blinklib"), "blinklib", NAMES("official", "fork"), -1);
    const board_t *board = named_board(lua);
    library_t library =
        shelf_guess_library(scenario_of(lua)->options.shelf, path, board == NULL && flavour < 0);
    if (library != LIBRARY_NONE && board != NULL) {
        library = library_of_board(board->name);
        if (library == LIBRARY_NONE) {
            raise_mistake(lua, "a sketch runs on an uno, esp8266, esp32 or blink, not a %s",
                          board->name);
        }
    }
    if (flavour >= 0 &&
        (library == LIBRARY_NONE || (board != NULL && !library_is_blinks(library)))) {
        raise_mistake(lua, "'blinklib' is for a sketch on a tile, and %s is none", path);
    }
    return flavour < 0 ? library : flavour == 1 ? LIBRARY_BLINKLIB_FORK : LIBRARY_BLINKLIB;
}

static firmware_t *read_firmware(lua_State *lua, const kind_t *kind) {
    firmware_source_t source = {.sources = read_paths(lua, "firmware", kind)};
    source.include_folders = read_paths(lua, "include", kind);
    source.defines = read_defines(lua);
    if (source.sources[0] == NULL) {
        raise_mistake(lua, "a device needs 'firmware', or a 'kind' that has some");
    }
    source.library_folders = read_paths(lua, "libraries", kind);
    source.library = read_library(lua, source.sources[0]);
    if (source.library_folders[0] != NULL && !library_is_arduino(source.library)) {
        raise_mistake(lua, "'libraries' is for an Arduino sketch, and %s is none",
                      source.sources[0]);
    }
    return shelf_find(scenario_of(lua)->options.shelf, &source);
}

/* Puts the kind's table in its place on the stack. */
static kind_t *use_kind(lua_State *lua, kind_t *kind) {
    lua_settop(lua, OPTIONS);
    if (kind != NULL) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, kind->table);
    } else {
        lua_newtable(lua);
    }
    luaL_checkstack(lua, 64, NULL);
    return kind;
}

static firmware_t *read_kind_and_firmware(lua_State *lua, kind_t **kind) {
    if (push_field(lua, OPTIONS, "like")) {
        const actor_t *model = arg_actor(lua, -1, "like");
        for (const char *const *key =
                 NAMES("kind", "firmware", "include", "defines", "blinklib", "libraries");
             *key != NULL; key++) {
            if (push_field(lua, OPTIONS, *key)) {
                raise_mistake(lua, "'like' gives the kind and the firmware, so not '%s' too", *key);
            }
        }
        *kind = use_kind(lua, model->kind);
        return model->firmware;
    }
    *kind = use_kind(lua, push_field(lua, OPTIONS, "kind") ? arg_kind(lua, -1) : NULL);
    firmware_t *firmware = read_firmware(lua, *kind);
    if (*kind != NULL) {
        *kind = use_kind(
            lua, kinds_vary(lua, *kind, OPTIONS, library_is_arduino(firmware->source.library)));
    }
    if (*kind == NULL && library_is_blinks(firmware->source.library)) {
        lua_pushliteral(lua, "tile");
        *kind = use_kind(lua, arg_kind(lua, -1));
    }
    return firmware;
}

static void read_clock(lua_State *lua, device_desc_t *desc) {
    uint64_t loop_time_us =
        field_duration(lua, holder_of(lua, "loop_time"), "loop_time", desc->board->loop_time_us);
    if (loop_time_us == 0 || loop_time_us > MOST_LOOP_TIME_US) {
        raise_mistake(lua, "loop_time must be from 1us to 1h");
    }
    desc->loop_time_us = (uint32_t)loop_time_us;
    desc->boot_time_us = field_duration(lua, holder_of(lua, "boot_time"), "boot_time", 0);
    desc->drift_ppm =
        (int32_t)field_integer(lua, holder_of(lua, "drift"), "drift", -DEVICE_MAX_DRIFT_PPM,
                               DEVICE_MAX_DRIFT_PPM, desc->drift_ppm);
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
    lua_Integer count = push_merged(lua, "parts");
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

static const char *add_file(GHashTable *files, const char *path, size_t *room) {
    GStatBuf status;
    char *bytes = NULL;
    gsize size = 0;
    if (g_stat(path, &status) == 0 && S_ISREG(status.st_mode) && (size_t)status.st_size > *room) {
        return "a device's files take at most 64 MB";
    }
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &bytes, &size, NULL)) {
        return "it is no file or folder that can be read";
    }
    *room -= MIN(size, *room);
    g_hash_table_insert(files, g_path_get_basename(path), g_bytes_new_take(bytes, size));
    return NULL;
}

static void note_paths(const scenario_t *scenario, const char *path, const GPtrArray *inside) {
    for (guint i = 0; i <= inside->len; i++) {
        g_ptr_array_add(
            scenario->file_paths,
            (char *)world_intern(scenario->world, i < inside->len ? inside->pdata[i] : path));
    }
}

static void add_files(lua_State *lua, GHashTable *files, const char *const *paths, size_t *room) {
    for (; *paths != NULL; paths++) {
        bool is_folder = g_file_test(*paths, G_FILE_TEST_IS_DIR);
        const char *trouble = is_folder ? NULL : add_file(files, *paths, room);
        GPtrArray *inside = files_in(*paths, "");
        note_paths(scenario_of(lua), *paths, inside);
        for (guint i = 0; i < inside->len && trouble == NULL; i++) {
            trouble = g_file_test(inside->pdata[i], G_FILE_TEST_IS_DIR)
                          ? NULL
                          : add_file(files, inside->pdata[i], room);
        }
        g_ptr_array_unref(inside);
        if (trouble != NULL) {
            raise_mistake(lua, "files: %s: %s", *paths, trouble);
        }
    }
}

/* The kind's, then the device's own. Each is known by its name, without its folder, and of two
 * alike the later counts. */
static GHashTable *read_files(lua_State *lua, const kind_t *kind) {
    const char *const *of_kind = read_paths_of(lua, KIND, "files", kind);
    const char *const *own = read_paths_of(lua, OPTIONS, "files", kind);
    if (*of_kind == NULL && *own == NULL) {
        return NULL;
    }
    GHashTable *files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_ptr_array_add(scenario_of(lua)->file_sets, files);
    size_t room = MOST_FILE_BYTES;
    add_files(lua, files, of_kind, &room);
    add_files(lua, files, own, &room);
    return files;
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
    firmware_t *firmware = read_kind_and_firmware(lua, &kind);
    device_desc_t desc = {.board = read_board(lua, firmware),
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
    GHashTable *files = read_files(lua, kind);
    const char *address = field_name(lua, OPTIONS, "address", NULL);
    sketch_keys_t keys = sketch_keys_read(lua, holder_of(lua, "mac"), holder_of(lua, "versions"),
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
