/* Reads what a scenario passes in. Each of these raises a mistake that names `what` or the key. */
#pragma once

#include "script.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    uint64_t least_us, most_us;
} span_t;

void arg_type(lua_State *lua, int index, int type, const char *what);
const char *arg_text(lua_State *lua, int index, const char *what);
/* Text that is printed often: 1 to 200 bytes on one line. Lives as long as the world. */
const char *arg_name(lua_State *lua, int index, const char *what);
double arg_number(lua_State *lua, int index, const char *what, double least, double most);
int64_t arg_integer(lua_State *lua, int index, const char *what, int64_t least, int64_t most);
uint64_t arg_duration(lua_State *lua, int index, const char *what);
/* The position in `names`, in either letter case. */
int arg_choice(lua_State *lua, int index, const char *what, const char *const *names);
/* { x, y } */
void arg_pair(lua_State *lua, int index, const char *what, double limit, double pair[2]);
/* A table with none but these keys, and at most `items` items without one. */
void arg_options(lua_State *lua, int index, const char *what, const char *const *keys,
                 lua_Integer items);
/* A table with items alone; returns how many. */
lua_Integer arg_list(lua_State *lua, int index, const char *what);

/* Pushes { x, y }. */
void push_pair(lua_State *lua, double x, double y);
/* Takes over the text, which then lives as long as the world, and so survives an error. */
const char *keep_text(lua_State *lua, char *text);
void require_top_level(lua_State *lua, const char *what);

/* Pushes the field and returns true, or returns false if it is nil. */
bool push_field(lua_State *lua, int table, const char *key);
void require_field(lua_State *lua, int table, const char *key, const char *what);

/* A field, or the last argument if it is nil. */
bool field_flag(lua_State *lua, int table, const char *key, bool absent);
const char *field_name(lua_State *lua, int table, const char *key, const char *absent);
double field_number(lua_State *lua, int table, const char *key, double least, double most,
                    double absent);
int64_t field_integer(lua_State *lua, int table, const char *key, int64_t least, int64_t most,
                      int64_t absent);
uint64_t field_duration(lua_State *lua, int table, const char *key, uint64_t absent);
/* One time, or { least, most }. */
span_t field_span(lua_State *lua, int table, const char *key, span_t absent);
int field_choice(lua_State *lua, int table, const char *key, const char *const *names, int absent);

/* A userdata of this type as `self`, with a hint about the colon if it is not. */
void *arg_self(lua_State *lua, const char *type, const char *example);
/* Makes the metatable `type`, which scenarios cannot reach. */
void define_type(lua_State *lua, const char *type, const luaL_Reg *metamethods);
/* A global whose fields all come from `index`, so that a misspelt one is an error. */
void define_global_object(lua_State *lua, const char *name, lua_CFunction index);
/* NULL if there is none. */
lua_CFunction find_function(const luaL_Reg *functions, const char *name);
/* Pushes the function of that name, or returns false. */
bool push_method(lua_State *lua, const luaL_Reg *methods, const char *name);
/* An __index: calls the field's function, or gives the method. */
int index_by_tables(lua_State *lua, const char *what, const luaL_Reg *fields,
                    const luaL_Reg *methods);

#define FUNCTIONS(...) ((const luaL_Reg[]){__VA_ARGS__, {NULL, NULL}})
#define NO_FUNCTIONS ((const luaL_Reg[]){{NULL, NULL}})

/* A growing list of names on the Lua stack, for raise_unknown(). */
typedef struct {
    const char **names;
    size_t count;
} name_list_t;
name_list_t name_list_push(lua_State *lua);
void name_list_add(name_list_t *list, const char *name);
void name_list_add_methods(name_list_t *list, const luaL_Reg *methods);
