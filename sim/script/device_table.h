/* The table that device{} is given, laid over the table of its kind. The lists of words here end in
 * NULL, and live on Lua's stack. */
#pragma once

#include "args.h"

/* Their places on the stack. */
enum {
    OPTIONS = 1,
    KIND = 2, /* the kind's table, or an empty one */
};

/* Which of the two to read the key from: the device's own table wins. */
int device_table_holder(lua_State *lua, const char *key);
/* Pushes the kind's table of that name with the device's entries laid over it, then its keys, and
 * returns how many those are. */
lua_Integer device_table_merge(lua_State *lua, const char *key);
/* One path or a list, each from the folder of the file that names it. */
const char *const *device_table_paths(lua_State *lua, int holder, const char *key,
                                      const kind_t *kind);
/* Each as NAME=VALUE. */
const char *const *device_table_defines(lua_State *lua);

/* ---- device_firmware.c */

/* Also finds the kind, which may be NULL, and puts its table at KIND. */
firmware_t *device_read_firmware(lua_State *lua, kind_t **kind);
const board_t *device_read_board(lua_State *lua, const firmware_t *firmware);

/* ---- device_files.c */

/* The kind's, then the device's own; NULL if there are none. Each is known by its name, without its
 * folder, and of two alike the later counts. */
GHashTable *device_read_files(lua_State *lua, const kind_t *kind);
