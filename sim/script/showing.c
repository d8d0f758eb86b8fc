/* scoreboard{} and windows{}: what a scenario asks of the windows. Neither changes the run. */
#include "actors.h"
#include "args.h"

#include "base/text.h"

enum {
    MOST_ROWS = 1000,
    MOST_COLUMNS = 8,
    MOST_WINDOWS = 8,
};

static void append_row(lua_State *lua, GString *text) {
    lua_Integer count = arg_list(lua, -1, "a row");
    if (count > MOST_COLUMNS) {
        raise_mistake(lua, "a scoreboard has at most %d columns", MOST_COLUMNS);
    }
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 2)) {
        size_t size = 0;
        lua_rawgeti(lua, -1, i);
        const char *cell = sandbox_to_text(lua, -1, &size);
        text_append_line(g_string_append_c(text, i == 1 ? '\n' : '\t'), cell, MIN(size, 64));
    }
}

static int show_scores(lua_State *lua) {
    world_t *world = scenario_of(lua)->world;
    require_player(lua);
    arg_options(lua, 1, "scoreboard", NAMES("title"), MOST_ROWS);
    GString *text = g_string_truncate(scenario_of(lua)->scratch, 0);
    if (push_field(lua, 1, "title")) {
        const char *title = arg_text(lua, -1, "title");
        text_append_line(text, title, MIN(lua_rawlen(lua, -1), 200));
    }
    for (lua_Integer i = 1; lua_rawgeti(lua, 1, i) != LUA_TNIL; i++, lua_pop(lua, 1)) {
        append_row(lua, text);
    }
    TRACE(&world->trace, EVENT_SCORES, .time_us = world->now_us, .device = NO_DEVICE,
          .data = text->str, .size = (uint32_t)text->len);
    return 0;
}

static int choose_windows(lua_State *lua) {
    world_t *world = scenario_of(lua)->world;
    require_player(lua);
    arg_options(lua, 1, "windows", NAMES("arena"), LUA_MAXINTEGER);
    bool has_arena = field_flag(lua, 1, "arena", true);
    uint32_t devices[MOST_WINDOWS];
    uint32_t count = (uint32_t)MIN(lua_rawlen(lua, 1), UINT32_MAX);
    if (count > MOST_WINDOWS || (count == 0 && !has_arena)) {
        raise_mistake(lua, "windows takes up to %d devices, and without the arena at least one",
                      MOST_WINDOWS);
    }
    for (uint32_t i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, 1, i + 1);
        devices[i] = arg_actor(lua, -1, "a window")->device->index;
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (devices[earlier] == devices[i]) {
                raise_mistake(lua, "windows names %s twice", world_device(world, devices[i])->name);
            }
        }
    }
    TRACE(&world->trace, EVENT_WINDOWS, .time_us = world->now_us, .device = NO_DEVICE,
          .value = has_arena, .data = devices, .size = count * (uint32_t)sizeof *devices);
    return 0;
}

void showing_open(lua_State *lua) {
    lua_register(lua, "scoreboard", show_scores);
    lua_register(lua, "windows", choose_windows);
}
