/* Which kind, firmware and board a device has. */
#include "actors.h"
#include "device_table.h"

#include "compile/sketch_board.h"

#include <string.h>

static const char *const *read_paths(lua_State *lua, const char *key, const kind_t *kind) {
    return device_table_paths(lua, device_table_holder(lua, key), key, kind);
}

/* NULL if none is named. */
static const board_t *named_board(lua_State *lua) {
    const char *names[BOARD_COUNT + 1] = {NULL};
    for (size_t i = 0; i < BOARD_COUNT; i++) {
        names[i] = BOARDS[i].name;
    }
    int number = field_choice(lua, device_table_holder(lua, "board"), "board", names, -1);
    return number >= 0 ? &BOARDS[number] : NULL;
}

const board_t *device_read_board(lua_State *lua, const firmware_t *firmware) {
    const board_t *board = named_board(lua);
    library_t library = firmware->source.library;
    if (library == LIBRARY_NONE) {
        return board != NULL ? board : BOARDS;
    }
    const board_t *own = BOARDS;
    while (strcmp(own->name, board_of_library(library)) != 0) {
        own++;
    }
    if (board != own && device_table_holder(lua, "board") == OPTIONS) {
        raise_mistake(lua, "this sketch is built for the board %s, not %s", own->name, board->name);
    }
    return own;
}

static library_t read_library(lua_State *lua, const char *path) {
    int flavour = field_choice(lua, device_table_holder(lua, "blinklib"), "blinklib",
                               NAMES("official", "fork"), -1);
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
    source.defines = device_table_defines(lua);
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

firmware_t *device_read_firmware(lua_State *lua, kind_t **kind) {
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
