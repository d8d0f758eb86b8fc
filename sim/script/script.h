/* The inside of a scenario, shared by the files of this folder.
 *
 * A Lua error jumps out of C functions, so those that can raise one hold no memory of their own:
 * they use the world's, Lua's, or the scenario's `scratch`. */
#pragma once

#include "engines/process.h"
#include "links/real_radio.h"
#include "scenario.h"
#include "view/look.h"

#include <lauxlib.h>
#include <lua.h>
#include <signal.h>

typedef struct player player_t;
typedef struct condition condition_t;

typedef struct {
    const char *name;
    const char *folder; /* that its paths start from */
    int table;          /* in the registry */
    look_t look;
    bool is_checked; /* against its first device */
} kind_t;

/* A device as the scenario knows it. */
typedef struct {
    device_t *device;
    kind_t *kind; /* may be NULL */
    firmware_t *firmware;
    const chip_program_t *chip; /* NULL unless it runs on that engine */
    int object;                 /* its userdata, in the registry */
    GPtrArray *signals;         /* NULL until a condition reads it */
    GQueue log;
    uint64_t lines_logged, lines_awaited;
    player_t *controller; /* runs a person's key */
    GQueue controls;      /* keys that wait for it */
    guint variables_hash; /* as last traced */
} actor_t;

typedef struct {
    const char *path;
    char *text;
    bool is_kind; /* mistakes are reported where the scenario called it */
} source_t;

typedef struct {
    const char *name, *where;
    int function;
    uint64_t timeout_us;
    bool is_for_hunts;
} test_t;

/* A probe that was read before it had ever been published. */
typedef struct {
    actor_t *actor;
    const char *name, *where;
    bool excused; /* a check passed afterwards, so nil may have been the point */
} miss_t;

struct scenario {
    scenario_options_t options;
    world_t *world;
    radio_t *radio;
    real_radio_t *real_radio; /* or NULL */
    lua_State *lua;
    listener_t listener;
    outcome_t outcome;
    bool loaded, is_test, over;
    bool is_paused; /* what scenario_perform() has started has returned */
    status_t device_status;

    GString *scratch;

    GPtrArray *sources, *actors;
    GHashTable *actors_by_name;
    GArray *tests;
    const char *base_faults; /* the fault list that based_on{} names, or NULL */
    int plays, demo;
    int base_tests; /* by name, while based_on{} runs its file; else LUA_NOREF */
    const test_t *test;
    GPtrArray *timed_faults;
    GPtrArray *chance_faults; /* those of them that based_on{} lists; NULL without such a list */
    uint64_t random_key, random_draws;

    /* sandbox.c */
    size_t lua_bytes;
    uint64_t lua_objects;

    /* raise.c */
    char *raised;
    GString *raised_callers;
    status_t raised_status;
    bool blames_caller; /* of a kind's verb, for the next error */

    GArray *misses; /* misses.c */

    /* players.c */
    GQueue ready;
    GPtrArray *players;
    player_t *spare_players, *current, *lead, *performer;
    uint64_t waits;
    uint32_t checks_owed, awaiting;
    bool lead_done, owed_counted;
    wait_span_t lead_waits[2]; /* its latest, and the last before it that took time */

    /* varying.c */
    hunt_wishes_t hunt_wishes;
    GArray *variations; /* that based_on{} lists; may be NULL */
    uint32_t plain_waits;
    uint64_t latest_boot_us;

    /* conditions.c */
    GQueue changed, blind;
    GPtrArray *rules;
    condition_t *judging;

    struct clients *clients; /* clients.c; may be NULL */
    GPtrArray *file_sets;    /* of the devices' `files` */
    GPtrArray *file_paths;

    /* outside.c */
    GPtrArray *outsiders; /* the devices that have processes or boards */
    GArray *outsider_facts;
    uint64_t unfinished_us; /* the instant in which the world was last interrupted */
    bool is_live, has_boards, has_wires, has_gateway, is_all_native;
    const char *cannot; /* the first thing that the bench could not do, outside a test */
    gint64 wall_start_us, complained_us;

    /* watchdog.c */
    lua_State *volatile running;
    int64_t mesh_version; /* that it is varied to: from 1 in MESH_VERSIONS, or -1 for none; 0 until
                             asked */
    volatile sig_atomic_t timed_out;
};

static inline scenario_t *scenario_of(lua_State *lua) {
    return *(scenario_t **)lua_getextraspace(lua);
}

/* ---- places.c: where code stands */

/* NULL if the code is in no file. */
const source_t *places_running_file(lua_State *lua);
/* "file:line" of the running code, or with `past_kinds` of the scenario's call into a kind. Lives
 * as long as the world. */
const char *places_where(lua_State *lua, bool past_kinds);
/* The same, from that level of calls outwards. */
const char *places_where_from(lua_State *lua, int level, bool past_kinds);
/* Appends a line for each of the scenario's frames from the level `first` on, but `where`. */
void places_append_callers(lua_State *lua, int first, const char *where, GString *out);
/* Appends "\n  > " and the text of that line, if the message begins with a place. */
void places_quote(const scenario_t *scenario, const char *message, GString *out);
/* Lua cuts long paths short in its own messages. Returns whether the message has a place. */
bool places_mend(const scenario_t *scenario, GString *message);

/* ---- raise.c */

/* Puts the user's file and line first. */
G_GNUC_PRINTF(3, 4)
_Noreturn void raise_as(lua_State *lua, status_t status, const char *format, ...);
#define raise_mistake(lua, ...) raise_as((lua), STATUS_BAD_INPUT, __VA_ARGS__)
/* Frees the error. */
_Noreturn void raise_error(lua_State *lua, GError *error);
/* `valid` ends in NULL. */
_Noreturn void raise_unknown(lua_State *lua, const char *what, const char *name,
                             const char *const *valid);
/* Takes over `text`. The place is looked for from that level of calls outwards. */
_Noreturn void raise_text(lua_State *lua, int level, status_t status, char *text);

/* ---- sandbox.c: a Lua that does the same on every run */

#define LUA_MEMORY_LIMIT_MB 512
/* Standard Lua has these; here they read nil. */
extern const char *const WITHHELD_GLOBALS[];

lua_State *sandbox_new(scenario_t *scenario);
/* When a table or Lua function was made, as a count; 0 for anything else. */
uint64_t sandbox_birth(lua_State *lua, int index);
/* As tostring(), which never shows an address. Pushes the string. */
const char *sandbox_to_text(lua_State *lua, int index, size_t *size);

/* Begins math.random anew, from the world's seed. */
void sandbox_seed(scenario_t *scenario, uint64_t member);

/* ---- stable_order.c */

void stable_order_open(lua_State *lua);
/* Pushes an array of the table's keys in their fixed order, and returns its length. */
lua_Integer stable_order_push_keys(lua_State *lua, int index);

/* ---- sources.c: Lua files */

void sources_open(lua_State *lua);
/* Pushes the file as a function, or raises an error. */
void sources_load(lua_State *lua, const char *path, bool is_kind);
/* Pushes what the file returns. It runs once. */
void sources_require(lua_State *lua, const char *path, bool is_kind);
/* Of the file whose code is running. Lives as long as the world. */
const char *sources_folder(lua_State *lua);
/* Pushes the path, joined to the folder unless it is absolute. */
const char *sources_push_path(lua_State *lua, const char *folder, const char *path);

/* ---- failure.c */

/* Ends the scenario, unless it has failed already. */
G_GNUC_PRINTF(3, 4) void fail(scenario_t *scenario, status_t status, const char *format, ...);
/* Ends a test with no verdict, unless it has failed already. */
void skip(scenario_t *scenario, const char *reason);
/* With the error on top of the thread's stack. `code` is Lua's. */
void fail_from_error(lua_State *lua, int code);
/* As lua_pcall() on the main thread, under the watchdog. */
int call_protected(scenario_t *scenario, int arguments, int results);

/* ---- misses.c: probes that were read and never appeared */

void note_miss(lua_State *lua, actor_t *actor, const char *name);
void excuse_misses(scenario_t *scenario);
bool has_open_miss(const scenario_t *scenario);
/* Appends a line for each. Returns whether a misspelt name explains the failure. */
bool explain_misses(scenario_t *scenario, GString *message);
/* The message for a name that is plainly misspelt, even if all checks passed; or NULL. */
char *describe_misspelt_miss(const scenario_t *scenario);

/* ---- varying.c */

/* `name` is the device's, or NULL for a wait. */
int64_t varying_amount(const scenario_t *scenario, variation_t kind, uint32_t which,
                       const char *name, uint64_t most);
/* From the list on top of the stack. */
void varying_read_list(lua_State *lua);
void varying_open(lua_State *lua);

/* ---- outside.c */

void outside_attend(scenario_t *scenario);
/* Whether a remote device has yet to be joined for the first time. If so, it waits a little. */
bool outside_awaits_join(scenario_t *scenario);
/* A live device goes silent seconds before it is given up, and checks fail meanwhile. */
void outside_blame_the_bench(scenario_t *scenario);
/* How far the world may run now. It waits for the wall clock if it must. */
uint64_t outside_pace(scenario_t *scenario, uint64_t until_us);

/* ---- watchdog.c */

#define SCRIPT_WATCHDOG_SECONDS 3
#define LOOPING_TEST_SECONDS 20
#define LOOPING_TEST_WAITS 1000U
/* Watches this scenario, or none, from now. */
void watchdog_watch(scenario_t *scenario);
void watchdog_start_test(uint64_t timeout_us);

/* ---- The globals of a scenario, by file */

void players_open(lua_State *lua);
void checks_open(lua_State *lua);
void devices_open(lua_State *lua);
void actor_fields_open(lua_State *lua);
void parts_open(lua_State *lua);
void tiles_open(lua_State *lua);
void bases_open(lua_State *lua);
void controls_open(lua_State *lua);
void vars_open(lua_State *lua);
void showing_open(lua_State *lua);
void link_open(lua_State *lua);
void fault_open(lua_State *lua);
void globals_open(lua_State *lua);
