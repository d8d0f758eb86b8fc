/* The lines that a device has logged, for tests to look at and wait for. Text is matched as it is,
 * not as a pattern. */
#include "actors.h"
#include "args.h"
#include "players.h"

#include <string.h>

enum {
    LINES_IN_ALL = 200000,
    MOST_LINES_EACH = 10000,
    FEWEST_LINES_EACH = 8,
};

void logs_hear(scenario_t *scenario, const event_t *event) {
    actor_t *actor = actor_of(scenario, event->device);
    g_queue_push_tail(&actor->log, g_strndup(event->data, event->size));
    actor->lines_logged++;
    guint kept = CLAMP(LINES_IN_ALL / scenario->actors->len, FEWEST_LINES_EACH, MOST_LINES_EACH);
    while (actor->log.length > kept) {
        g_free(g_queue_pop_head(&actor->log));
    }
}

static const actor_t *read_log(lua_State *lua) {
    actor_t *actor = arg_actor_self(lua);
    conditions_note_read(scenario_of(lua), actor, SIGNAL_LOG, 0);
    return actor;
}

int logs_logged(lua_State *lua) {
    const actor_t *actor = read_log(lua);
    const GList *line = actor->log.tail;
    const char *text = arg_text(lua, 2, "the text to look for");
    while (line != NULL && strstr(line->data, text) == NULL) {
        line = line->prev;
    }
    if (line == NULL && actor->lines_logged > actor->log.length &&
        scenario_of(lua)->judging == NULL) {
        raise_mistake(lua,
                      "only the latest %u of %s's lines are kept, so logged() cannot say no; watch "
                      "with always() instead",
                      actor->log.length, actor->device->name);
    }
    lua_pushboolean(lua, line != NULL);
    return 1;
}

int logs_list(lua_State *lua) {
    const GList *line = read_log(lua)->log.head;
    const char *text = lua_isnoneornil(lua, 2) ? "" : arg_text(lua, 2, "the text to look for");
    lua_newtable(lua);
    for (lua_Integer count = 0; line != NULL; line = line->next) {
        if (strstr(line->data, text) != NULL) {
            lua_pushstring(lua, line->data);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

/* Upvalues: the device, the text, and how many lines have been looked at. */
static int find_next_line(lua_State *lua) {
    actor_t *actor = actor_at(lua, lua_upvalueindex(1));
    conditions_note_read(scenario_of(lua), actor, SIGNAL_LOG, 0);
    uint64_t forgotten = actor->lines_logged - actor->log.length;
    uint64_t number = MAX((uint64_t)lua_tointeger(lua, lua_upvalueindex(3)), forgotten);
    const GList *line = g_queue_peek_nth_link(&actor->log, (guint)(number - forgotten));
    for (; line != NULL; line = line->next, number++) {
        if (strstr(line->data, lua_tostring(lua, lua_upvalueindex(2))) != NULL) {
            actor->lines_awaited = MAX(actor->lines_awaited, number + 1);
            lua_pushstring(lua, line->data);
            return 1;
        }
    }
    lua_pushinteger(lua, (lua_Integer)number);
    lua_replace(lua, lua_upvalueindex(3));
    return 0;
}

static int end_wait(lua_State *lua, int status, lua_KContext context) {
    (void)status;
    (void)context;
    if (!lua_toboolean(lua, -2)) {
        const actor_t *actor = arg_actor_self(lua);
        const GList *last = actor->log.tail;
        raise_as(lua, STATUS_FAILED, "expected %s to log \"%s\" within %s; %s%s%s",
                 actor->device->name, lua_tostring(lua, 2), lua_tostring(lua, 3),
                 last != NULL ? "its last line was \"" : "it has logged nothing",
                 last != NULL ? (const char *)last->data : "", last != NULL ? "\"" : "");
    }
    return 1;
}

int logs_wait(lua_State *lua) {
    const actor_t *actor = arg_actor_self(lua);
    arg_text(lua, 2, "the text to wait for");
    uint64_t limit_us = arg_duration(lua, 3, "how long to wait");
    lua_settop(lua, 3);
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, 2);
    lua_pushinteger(lua, (lua_Integer)actor->lines_awaited);
    lua_pushcclosure(lua, find_next_line, 3);
    return player_await(lua, "wait_log", AWAIT_TRUE, limit_us, end_wait);
}
